# The published unsupervised scores, and what these methods lack. config/README.md describes every key.
# Validation perplexity chooses weights and restarts. The scores are on the Penn sample's section 01.
# A pilot of the settings of the ON-LSTM, PRPN and the neural PCFG saw the trees of both its sections.
# The ON-LSTM's rate and its rise were then set by the training loss and by section 00's trees.
version: 1
preset: null
title: Parsing without trees, and what the ON-LSTM lacks
seeds: [0, 1, 2]

treebanks:
  penn-sample:
    source: penn-sample
    split: {train: ["wsj_00[0-7]*"], validation: ["wsj_00[89]*"], test: ["wsj_01*"]}
    text: {source: penn-text}
grammars:
  english: {file: grammars/english.pcfg}

corpus: {train: 4000, validation: 300, test: 1000, max_words: 30}
training: {checks: 5, megabytes: 3000, minutes: 60}
ceilings: {last_lookahead: 0, samples: 2000, derivations: 500}
claims: {theorems: false}

models:
  onlstm-lm: &onlstm
    encoder:
      <<: &stack
        embedding: 128
        hidden: 256
        layers: 3
        word_dropout: 0.05
        input_dropout: 0.25
        layer_dropout: 0.15
        output_dropout: 0.225
        dropconnect: 0.225
      name: onlstm
      chunk: 8
    head: &next-word {name: language-model, optimiser: adam, learning_rate: 8e-3, rise: 0.025, bptt: 35}
    grammars: []
    lookaheads: [0]
    steps: 1250  # one pass
    batch_size: 20
    precision: bfloat16
    readouts: &every-layer  # the default is layer 2 with Algorithm 1
      - {builder: right-leaning}
      - {layer: 1}
      - {layer: 1, builder: right-leaning}
      - {layer: 3}
      - {layer: 3, builder: right-leaning}
  # Each of these three differs from it in one thing.
  lstm-lm: {<<: *onlstm, encoder: {<<: *stack, name: plain-lstm}}
  onlstm-shuffled-lm: {<<: *onlstm, head: {<<: *next-word, order: shuffled}}
  onlstm-blocks-lm: {<<: *onlstm, head: {<<: *next-word, order: 20}}  # about as long as an article
  prpn-lm:
    encoder: {name: prpn, embedding: 128, hidden: 128, dropout: 0}
    head: {name: prpn, bptt: 35, learning_rate: 3e-3, outer_dropout: 0.1}
    grammars: []
    lookback: 5
    lookaheads: [0]
    steps: 1150  # nearly one pass
    batch_size: 20
    precision: bfloat16
    readouts: &both-builders [{builder: right-leaning}]
  neural-pcfg: &pcfg
    parser: chart
    head: &rules {name: neural-pcfg, learning_rate: 2e-3, decay: 0.25, length_cap: 30, length_growth: 0}
    grammars: []
    steps: 4000
    batch_size: 8
    restarts: 4
    checks: 4
    precision: bfloat16
    readouts: [{builder: minimum-risk}]
  compound-pcfg:
    <<: *pcfg
    head: {<<: *rules, name: compound-pcfg, latent: 16, embedding: 128, hidden: 128}
    steps: 5000
    restarts: 2
    checks: 3

  # Only `teaching` trains this. It has the same weights at every lookahead.
  student:
    encoder: {name: spelled, embedding: 64, hidden: 64, dropout: 0.2}
    head: {name: distance, learning_rate: 8e-3, pool: 30}
    grammars: []
    treebanks: []
    lookaheads: [0, 1, inf]
    steps: 1000
    checks: 4

  # On the toy grammar, whose true trees and entropy are known.
  toy-onlstm: &toy
    encoder:
      <<: &small-stack
        embedding: 32
        hidden: 64
        layers: 3
        word_dropout: 0
        input_dropout: 0.1
        layer_dropout: 0.1
        output_dropout: 0.1
        dropconnect: 0.1
      name: onlstm
      chunk: 4
    head:
      name: language-model
      optimiser: adam
      restart: 0.3
      learning_rate: 1e-2
      bptt: 15
      activation_penalty: 0
      slowness_penalty: 0
    treebanks: []
    lookaheads: [0]
    steps: 2000
    batch_size: 24
    readouts: *every-layer
  toy-lstm: {<<: *toy, encoder: {<<: *small-stack, name: plain-lstm}}
  toy-untrained: {<<: *toy, steps: 0}
  toy-prpn:
    encoder: {name: prpn, embedding: 32, hidden: 64, dropout: 0}
    head: {name: prpn, learning_rate: 1e-2, outer_dropout: 0}
    treebanks: []
    lookback: 5
    lookaheads: [0]
    steps: 330
    batch_size: 64
    readouts: *both-builders

# docs/guide/real-text.md has the rule that decides these, and the gate that comes before it.
hypotheses:
  onlstm-beats-right-branching:
    <<: &penn {treebanks: [penn-sample], metric: sentence_f1, margin: 1}
    claim: The ON-LSTM beats right branching, with its authors' layer and builder.
    higher: &published {model: onlstm-lm, lookahead: 0, readout: {builder: right-leaning}}
    lower: &right {model: right-branching}
  prpn-beats-right-branching:
    <<: *penn
    claim: PRPN beats right branching, with its authors' builder.
    higher: {<<: *published, model: prpn-lm}
    lower: *right
  neural-pcfg-beats-right-branching:
    <<: *penn
    claim: The neural PCFG beats right branching.
    higher: {model: neural-pcfg}
    lower: *right
  compound-pcfg-beats-right-branching:
    <<: *penn
    claim: The compound PCFG beats right branching.
    higher: {model: compound-pcfg}
    lower: *right

  # The order of the sentences. unsupervised_summary.csv has the perplexities.
  order-beats-shuffled-sentences:
    <<: *penn
    claim: The ON-LSTM finds better trees in a text in its order than in the same sentences drawn at random.
    higher: *published
    lower: &shuffled {<<: *published, model: onlstm-shuffled-lm}
  blocks-beat-shuffled-sentences:
    <<: *penn
    claim: It finds better trees in shuffled blocks of 20 consecutive sentences than in sentences drawn at random.
    higher: &blocks {<<: *published, model: onlstm-blocks-lm}
    lower: *shuffled
  order-beats-shuffled-blocks:
    <<: *penn
    claim: It finds better trees in the text in its order than in those shuffled blocks.
    higher: *published
    lower: *blocks

  # The builder and the gates, after Dyer, Melis and Blunsom 2019. The ON-LSTM's layer is the published
  # one. The plain LSTM has none, so each of its layers is tried.
  builder-helps-onlstm:
    <<: *penn
    claim: The ON-LSTM scores higher with its authors' builder than with Algorithm 1.
    higher: *published
    lower: &unbiased {model: onlstm-lm, lookahead: 0}
  builder-helps-lstm-layer-1:
    <<: *penn
    claim: Layer 1 of a plain LSTM scores higher with that builder than with Algorithm 1.
    higher: &leaning-1 {model: lstm-lm, lookahead: 0, readout: {layer: 1, builder: right-leaning}}
    lower: &unbiased-1 {model: lstm-lm, lookahead: 0, readout: {layer: 1}}
  builder-helps-lstm-layer-2:
    <<: *penn
    claim: Layer 2 of a plain LSTM scores higher with that builder than with Algorithm 1.
    higher: &leaning-2 {model: lstm-lm, lookahead: 0, readout: {builder: right-leaning}}
    lower: &unbiased-2 {model: lstm-lm, lookahead: 0}
  builder-helps-lstm-layer-3:
    <<: *penn
    claim: Layer 3 of a plain LSTM scores higher with that builder than with Algorithm 1.
    higher: &leaning-3 {model: lstm-lm, lookahead: 0, readout: {layer: 3, builder: right-leaning}}
    lower: &unbiased-3 {model: lstm-lm, lookahead: 0, readout: {layer: 3}}
  gates-beat-lstm-layer-1:
    <<: *penn
    claim: With its authors' builder for both, the ON-LSTM beats layer 1 of a plain LSTM.
    higher: *published
    lower: *leaning-1
  gates-beat-lstm-layer-2:
    <<: *penn
    claim: With its authors' builder for both, the ON-LSTM beats layer 2 of a plain LSTM.
    higher: *published
    lower: *leaning-2
  gates-beat-lstm-layer-3:
    <<: *penn
    claim: With its authors' builder for both, the ON-LSTM beats layer 3 of a plain LSTM.
    higher: *published
    lower: *leaning-3
  unbiased-gates-beat-lstm-layer-1:
    <<: *penn
    claim: With Algorithm 1 for both, the ON-LSTM beats layer 1 of a plain LSTM.
    higher: *unbiased
    lower: *unbiased-1
  unbiased-gates-beat-lstm-layer-2:
    <<: *penn
    claim: With Algorithm 1 for both, the ON-LSTM beats layer 2 of a plain LSTM.
    higher: *unbiased
    lower: *unbiased-2
  unbiased-gates-beat-lstm-layer-3:
    <<: *penn
    claim: With Algorithm 1 for both, the ON-LSTM beats layer 3 of a plain LSTM.
    higher: *unbiased
    lower: *unbiased-3

# Is it context that the ON-LSTM lacks? The same rule decides this section's claims.
teaching: {treebank: penn-sample, student: student, rival: onlstm-lm, sentences: 16000, max_words: 40, margin: 1}

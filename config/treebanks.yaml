# What limited context costs on real language. config/README.md describes every key.
# Sizes and steps were set on the validation documents, and the hypotheses before any test score.
version: 1
preset: null
seeds: [0, 1, 2]

treebanks:
  english: {source: penn-sample}
  japanese: {source: keyaki}
  # The same documents, for Henderson's ladder. Its slowest rungs need the length cap.
  english-short:
    source: penn-sample
    experiment: ladder
    max_words: 20
    test_max_words: 20
    models: [seq2seq, seq2seq-attention, feed-forward, flat-recurrent, structural, graph, graph-without-relations]

# With one check, a run keeps its last weights.
training: {lookaheads: [0, 1, 2, inf], steps: 1000, checks: 1, megabytes: 2500, minutes: 30}
claims: {theorems: false}

models:
  # One encoder under two heads, whose sizes give them about as many weights.
  distance: &distance
    encoder: &spelled {name: spelled, embedding: 96, hidden: 96, dropout: 0.2}
    head:
      <<: &descent {learning_rate: 8e-3, pool: 30}
      name: labelled-distance
      ranking: softmax
      size: 96
      dropout: 0
      weight_decay: 0
  top-down: &top-down
    parser: top-down
    encoder: *spelled
    head: &stack {<<: *descent, name: stack-features, size: 64, dropout: 0, max_opened: 12}
    readouts: [{beam: 4}]
  distance-backwards: {<<: *distance, direction: right-to-left, treebanks: [english]}
  top-down-backwards: {<<: *top-down, direction: right-to-left, treebanks: [english], readouts: []}
  in-order-large:
    parser: in-order
    encoder: {name: spelled, embedding: 128, hidden: 128, dropout: 0.3}
    head: {<<: *stack, size: 96, learning_rate: 6e-3}
    treebanks: [english]
    lookaheads: [inf]
    steps: 2200

  # Frozen pretrained models. They are left out if transformers is not installed.
  distilgpt2: &pretrained
    <<: *distance
    encoder: &frozen
      <<: *spelled
      name: pretrained
      model: distilbert/distilgpt2
      revision: 2290a62682d06624634c1f46a6ad5be0f47f38aa
      prefixes: true
    treebanks: [english]
    lookaheads: [0, inf]
    steps: 600
  distilbert-prefixes:
    <<: *pretrained
    encoder: &bert
      <<: *frozen
      model: distilbert/distilbert-base-uncased
      revision: &bert-revision 12040accade4e8a0f71eabdb258fecc2e7e948be
  distilbert: {<<: *pretrained, encoder: {<<: *bert, prefixes: false}, lookaheads: [inf]}

  # Trained on words alone. Each keeps the weights of its least validation loss.
  onlstm-lm:
    encoder:
      name: onlstm
      embedding: 64
      hidden: 128
      layers: 3
      chunk: 4
      word_dropout: 0.05
      input_dropout: 0.2
      layer_dropout: 0.2
      output_dropout: 0.3
      dropconnect: 0.2
    head:
      name: language-model
      optimiser: adam
      restart: 0.3
      learning_rate: 8e-3
      bptt: 20
      activation_penalty: 0
      slowness_penalty: 0
    <<: &unsupervised {treebanks: [english], checks: 4}
    lookaheads: [0]
    steps: 1400
    batch_size: 24
    readouts:  # the default is layer 2, as published
      - {builder: right-leaning}
      - {layer: 1}
      - {layer: 1, builder: right-leaning}
      - {layer: 3}
      - {layer: 3, builder: right-leaning}
  prpn-lm:
    <<: *unsupervised
    encoder: {name: prpn, embedding: 48, hidden: 96, dropout: 0.2}
    head: {name: prpn, learning_rate: 8e-3, outer_dropout: 0.3}
    lookback: 5
    lookaheads: [0]
    steps: 450
    readouts: [{builder: right-leaning}]
  neural-pcfg: &pcfg
    <<: *unsupervised
    parser: chart
    head: &rules {name: neural-pcfg, nonterminals: 20, preterminals: 40, size: 64, learning_rate: 5e-3}
    steps: 1200
    batch_size: 8
    readouts: [{builder: minimum-risk}]
  compound-pcfg:
    <<: *pcfg
    head: {<<: *rules, name: compound-pcfg, latent: 8, embedding: 32, hidden: 32}
    steps: 1000

  # Henderson's ladder, as in extended.yaml, and the Transformer that is probed.
  seq2seq: &sequence
    <<: &rung {treebanks: [english-short], lookaheads: [inf], steps: 400, checks: 1}
    steps: 1200  # they learn more slowly, and each step is cheap
    parser: top-down
    encoder: {name: lstm, embedding: 32, hidden: 40, layers: 1, dropout: 0.1}
    head: {<<: &fit {learning_rate: 1e-2, dropout: 0.1, pool: 30}, name: sequence, size: 43, attention: false}
  seq2seq-attention:
    <<: *sequence
    head: {<<: *fit, name: sequence, size: 38, attention: true}
  feed-forward: &in-order
    <<: *rung
    parser: in-order
    encoder: {name: local, embedding: 32, size: 64, layers: 1, reach: 4, dropout: 0.1}
    head: {<<: &choices {<<: *fit, max_opened: 12}, name: feed-forward, size: 76}
  flat-recurrent: {<<: *in-order, head: {<<: *choices, name: flat-actions, size: 52}}
  structural: {<<: *in-order, head: {<<: *choices, name: transition, size: 32, layers: 1}}
  graph: &graph
    <<: *in-order
    encoder: {name: transformer, size: 32, layers: 2, heads: 2, feed_forward: 64, dropout: 0.1, positions: relative}
    head: &told {<<: *choices, name: graph, size: 54, heads: 2}
  graph-without-relations: {<<: *graph, head: {<<: *told, relations: false}}
  transformer:
    <<: *distance
    encoder: {name: transformer, size: 64, layers: 3, heads: 4, feed_forward: 128, positions: absolute}
    treebanks: [english]
    lookaheads: [inf]
    steps: 800

# Each holds if the 95% interval of higher minus lower is above 0 on every treebank, fails if one
# that is not stays below the margin, and is otherwise inconclusive.
hypotheses:
  context-helps-distances:
    claim: On real text, a distance parser without lookahead is worse than with full context.
    treebanks: [english, japanese]
    higher: {model: distance}
    lower: {model: distance, lookahead: 0}
    margin: 1
  context-helps-transitions:
    claim: On real text, a top-down parser without lookahead is worse than with full context.
    treebanks: [english, japanese]
    higher: {model: top-down}
    lower: {model: top-down, lookahead: 0}
    margin: 1
  distances-need-more-than-two-words:
    claim: With two words of lookahead, a distance parser is still worse than with full context.
    treebanks: [english, japanese]
    higher: {model: distance}
    lower: {model: distance, lookahead: 2}
    margin: 1
  transitions-need-more-than-two-words:
    claim: With two words of lookahead, a top-down parser is still worse than with full context.
    treebanks: [english, japanese]
    higher: {model: top-down}
    lower: {model: top-down, lookahead: 2}
    margin: 1
  beam-helps-transitions:
    claim: Without lookahead, a top-down parser gains from keeping four histories, not one.
    treebanks: [english, japanese]
    higher: {model: top-down, lookahead: 0, readout: {beam: 4}}
    lower: {model: top-down, lookahead: 0}
    margin: 1
  context-helps-pretrained:
    claim: DistilBERT parses better from whole sentences than from prefixes without lookahead.
    treebanks: [english]
    higher: {model: distilbert}
    lower: {model: distilbert-prefixes, lookahead: 0}
    margin: 1
  attention-helps-sequences:
    <<: &ladder {paper: henderson-2020, treebanks: [english-short], metric: labelled_f1, margin: 1}
    claim: With little data, attention makes sequence-to-sequence parsing better.
    higher: {model: seq2seq-attention}
    lower: {model: seq2seq}
  structure-beats-attention-alone:
    <<: *ladder
    claim: Modelling the derivation's structure beats sequence-to-sequence with attention.
    higher: {model: structural}
    lower: {model: seq2seq-attention}
  recurrence-beats-feed-forward:
    <<: *ladder
    claim: A recurrent transition parser beats a feed-forward one.
    higher: {model: structural}
    lower: {model: feed-forward}
  structure-beats-flat-recurrence:
    <<: *ladder
    claim: Recurrence along the derivation's structure beats recurrence over the flat actions.
    higher: {model: structural}
    lower: {model: flat-recurrent}
  relations-help-attention:
    <<: *ladder
    claim: A Transformer parses better when its attention is given the partial tree's relations.
    higher: {model: graph}
    lower: {model: graph-without-relations}
  graph-tops-the-ladder:
    <<: *ladder
    claim: That Transformer beats the parser that is recurrent along the structure.
    higher: {model: graph}
    lower: {model: structural}

# The same rule decides this, against position alone and against the untrained encoder.
probe: {treebank: english, model: transformer, pretrained: distilbert/distilbert-base-uncased, revision: *bert-revision, margin: 1}

# The models of extended.yaml at their published sizes, for a cluster. It has not been run whole.
# A setting that is left out has its published value. Step counts are the published epochs over a
# corpus as large as the Penn Treebank's, or else our own; early stopping cuts them short.
version: 1
preset: null
title: Li & Risteski 2021, at the published sizes
seeds: [0, 1, 2, 3, 4]

grammars:
  g8: {family: right-influenced, m: 8, gap: 2}
  english: {file: grammars/english.pcfg}

# Sections 02 to 21, 22 and 23 of a licensed Penn Treebank, in NLTK_DATA or at the `file` that your
# config gives. Without one it is left out.
treebanks:
  penn:
    source: penn
    max_words: 100
    unsupervised_max_words: 40
    models:
      - spelled-distance
      - spelled-top-down
      - spelled-in-order
      - onlstm-lm
      - prpn-lm
      - neural-pcfg
      - compound-pcfg
  # The study of unsupervised.yaml, which needs no licence.
  penn-text:
    source: penn-sample
    split: {train: ["wsj_00[0-7]*"], validation: ["wsj_00[89]*"], test: ["wsj_01*"]}
    text: {source: penn-text}
    models: [onlstm-lm, lstm-lm, onlstm-shuffled-lm, onlstm-blocks-lm, prpn-lm, neural-pcfg, compound-pcfg]
  # The experiments of dependencies.yaml, on all the data that they can have.
  ewt:
    source: ud-english-ewt
    experiment: dependency-parsers
    models:
      - chen-manning
      - titov-henderson
      - yazdani-henderson
      - andor
      - dyer
      - dyer-without-composition
      - kiperwasser-goldberg
      - mohammadshahi
      - mohammadshahi-without-arcs
      - mohammadshahi-bert
      - dozat-manning
  english-12k: &order {source: ud-english-ewt, train_words: 12000, models: [arc-standard, arc-eager]}
  uyghur-12k: {<<: *order, source: ud-uyghur-udt}
  welsh-12k: {<<: *order, source: ud-welsh-ccg}
  latin-12k: {<<: *order, source: ud-latin-circse}

corpus: {train: 40000, validation: 1700, test: 2400, max_words: 40}
training:
  lookaheads: [0, 1, 2, inf]
  steps: 40000
  whole_language_steps: 2000
  checks: 100
  patience: 10
  megabytes: 6000
  minutes: 1440
ceilings: {last_lookahead: 2, samples: 20000, derivations: 2000}
claims: {theorems: false}

models:
  onlstm: {encoder: {name: onlstm}, head: {name: distance}}
  prpn: {encoder: {name: prpn}, head: {name: distance}, lookback: 5}
  distance-window: &shen
    encoder: {name: window}
    head: {name: labelled-distance}
    lookback: 5
    steps: 400000
    batch_size: 20
    checks: 200
  distance-lstm: {<<: *shen, encoder: {name: lstm}, lookback: inf}
  distance-transformer: {<<: *shen, encoder: {name: transformer}, lookback: inf}

  top-down: &transition {parser: top-down, encoder: {name: buffer}, head: {name: transition}}
  in-order: {<<: *transition, parser: in-order}
  shift-reduce: {<<: *transition, parser: shift-reduce}

  discriminative:
    <<: *transition
    parser: shift-reduce-unlabelled
    lookaheads: [0]
    readouts: &beams [{beam: 2}, {beam: 4}, {beam: 8}, {beam: 16}]
  rnng: {parser: top-down, head: {name: rnng}, lookaheads: [0], readouts: *beams}
  spans:
    parser: shift-reduce-unlabelled
    encoder: {name: lstm}
    head: {name: spans}
    lookaheads: [0]
    readouts: [{beam: 2}, {beam: 4}, {beam: 8}, {beam: 16}, {builder: viterbi}]

  onlstm-lm: &language-model
    encoder: {name: onlstm}
    head: {name: language-model}
    lookaheads: [0]
    steps: 680000
    batch_size: 20
    checks: 1000
    patience: 100
    readouts:
      - {builder: right-leaning}
      - {layer: 1}
      - {layer: 1, builder: right-leaning}
      - {layer: 3}
      - {layer: 3, builder: right-leaning}
  lstm-lm: {<<: *language-model, encoder: {name: plain-lstm}}
  onlstm-shuffled-lm: {<<: *language-model, head: {name: language-model, order: shuffled}, grammars: []}
  onlstm-blocks-lm: {<<: *language-model, head: {name: language-model, order: 20}, grammars: []}
  untrained: {<<: *language-model, steps: 0, readouts: &both-builders [{builder: right-leaning}]}
  prpn-lm:
    encoder: {name: prpn}
    head: {name: prpn}
    lookback: 5
    lookaheads: [0]
    steps: 77000
    batch_size: 64
    readouts: *both-builders
  neural-pcfg: &pcfg
    parser: chart
    head: {name: neural-pcfg}
    steps: 100000
    batch_size: 4
    checks: 10
    readouts: [{builder: minimum-risk}]
  compound-pcfg: {<<: *pcfg, head: {name: compound-pcfg}}

  # The parsers of treebanks.yaml, larger. These sizes are our own.
  spelled-distance: &real-text
    encoder: {name: spelled, embedding: 256, hidden: 400, buckets: 32768}
    head: {name: labelled-distance, ranking: softmax, size: 400, learning_rate: 2e-3, pool: 30}
    grammars: []
    steps: 60000
    checks: 20
  student:  # only `teaching` trains it
    <<: *real-text
    head: {name: distance, learning_rate: 2e-3, pool: 30}
    treebanks: []
    lookaheads: [0, 1, inf]
  spelled-top-down: &stack-features
    <<: *real-text
    parser: top-down
    head: {name: stack-features, size: 240, learning_rate: 2e-3, pool: 30, max_opened: 12}
    readouts: [{beam: 4}, {beam: 16}]
  spelled-in-order: {<<: *stack-features, parser: in-order}

  # The parsers of dependencies.yaml, larger. These sizes are our own too.
  chen-manning: &arcs
    parser: arc-standard
    encoder: {name: spelled-window, embedding: 200, size: 400, buckets: 32768, dropout: 0.35}
    head: &arc-head {name: arc-features, size: 200, dropout: 0.3, learning_rate: 2e-3, pool: 30}
    grammars: []
    treebanks: [ewt]
    lookaheads: [inf]
    steps: 20000
    checks: 4
    readouts: [{beam: 16}]
  titov-henderson: {<<: *arcs, parser: arc-eager, head: {<<: *arc-head, name: arc-latent}, readouts: [{beam: 40}]}
  yazdani-henderson: {<<: *arcs, parser: arc-eager, head: {<<: *arc-head, name: arc-correctness, search_beam: 16}}
  andor: {<<: *arcs, head: {<<: *arc-head, name: arc-global, search_beam: 16}}
  dyer: {<<: *arcs, head: {<<: *arc-head, name: arc-stack, buffer: true}}
  dyer-without-composition: {<<: *arcs, head: {<<: *arc-head, name: arc-stack, buffer: true, composition: false}}
  kiperwasser-goldberg: &arc-lstms
    <<: *arcs
    encoder: {name: spelled, embedding: 256, hidden: 400, buckets: 32768}
    head: {<<: *arc-head, dependents: false}
    readouts: []
  mohammadshahi: &arc-transformer
    <<: *arcs
    head: &transformer-head {<<: *arc-head, name: arc-transformer, layers: 6, learning_rate: 5e-4, layer_dropout: 0.1}
    batch_size: 16
    readouts: []
  mohammadshahi-without-arcs: {<<: *arc-transformer, head: {<<: *transformer-head, relations: false}}
  mohammadshahi-bert:
    <<: *arc-transformer
    encoder:
      name: pretrained
      model: distilbert/distilbert-base-uncased
      revision: 12040accade4e8a0f71eabdb258fecc2e7e948be
      embedding: 256
      readers: false
  dozat-manning: {<<: *arc-lstms, parser: spanning-tree, head: {<<: *arc-head, name: biaffine, size: 500}}
  arc-standard: &swept
    <<: *arc-lstms
    encoder: {name: spelled}
    head: {<<: *arc-head, size: 128}
    treebanks: [english-12k, uyghur-12k, welsh-12k, latin-12k]
    lookaheads: [0, 1, inf]
    steps: 1500
  arc-eager: {<<: *swept, parser: arc-eager, lookaheads: [0, 1, 2, inf]}

hypotheses:
  context-helps-distances:
    claim: On real text, a distance parser without lookahead is worse than with full context.
    treebanks: [penn]
    higher: {model: spelled-distance}
    lower: {model: spelled-distance, lookahead: 0}
  context-helps-transitions:
    claim: On real text, a top-down parser without lookahead is worse than with full context.
    treebanks: [penn]
    higher: {model: spelled-top-down}
    lower: {model: spelled-top-down, lookahead: 0}
  onlstm-beats-right-branching:
    <<: &on-text {treebanks: [penn-text], metric: sentence_f1}
    claim: The ON-LSTM beats right branching, with its authors' layer and builder.
    higher: &published {model: onlstm-lm, lookahead: 0, readout: {builder: right-leaning}}
    lower: {model: right-branching}
  order-beats-shuffled-sentences:
    <<: *on-text
    claim: The ON-LSTM finds better trees in a text in its order than in the same sentences drawn at random.
    higher: *published
    lower: {<<: *published, model: onlstm-shuffled-lm}
  order-beats-shuffled-blocks:
    <<: *on-text
    claim: It finds better trees in the text in its order than in shuffled blocks of 20 consecutive sentences.
    higher: *published
    lower: {<<: *published, model: onlstm-blocks-lm}
  # The 13 orderings of Henderson's Table 1. Each parser is read with a beam if its original was.
  # The margin is 1, or the published lead if that is less.
  generative-beats-feed-forward:
    <<: &table-1
      <<: &ours {treebanks: [ewt], metric: las, margin: 1}
      paper: henderson-2020
      section: "3"
    claim: A generative dependency parser with linked latent states beats a feed-forward one.
    higher: {model: titov-henderson, readout: {beam: 40}}
    lower: {model: chen-manning}
  generative-beats-discriminative:
    <<: *table-1
    margin: 0.51
    claim: A generative dependency parser with linked states beats a discriminative one.
    higher: {model: titov-henderson, readout: {beam: 40}}
    lower: {model: yazdani-henderson, readout: {beam: 16}}
  linked-states-beat-feed-forward:
    <<: *table-1
    claim: A dependency parser with linked states, trained for its search, beats a feed-forward one.
    higher: {model: yazdani-henderson, readout: {beam: 16}}
    lower: {model: chen-manning}
  stack-lstm-beats-feed-forward:
    <<: *table-1
    claim: A dependency parser with stack LSTMs beats a feed-forward one.
    higher: {model: dyer}
    lower: {model: chen-manning}
  global-beats-local:
    <<: *table-1
    claim: A globally normalised parser with a beam beats a greedy, locally normalised one.
    higher: {model: andor, readout: {beam: 16}}
    lower: {model: chen-manning}
  global-beats-stack-lstm:
    <<: *table-1
    claim: A globally normalised parser with a beam beats one with stack LSTMs.
    higher: {model: andor, readout: {beam: 16}}
    lower: {model: dyer}
  # These three are ours, since our BERT is frozen and theirs is fine-tuned.
  bert-beats-feed-forward:
    <<: *ours
    claim: A Transformer on BERT that is told the arcs beats a feed-forward parser.
    higher: {model: mohammadshahi-bert}
    lower: {model: chen-manning}
  bert-beats-stack-lstm:
    <<: *ours
    claim: A Transformer on BERT that is told the arcs beats a parser with stack LSTMs.
    higher: {model: mohammadshahi-bert}
    lower: {model: dyer}
  bert-beats-global:
    <<: *ours
    claim: A Transformer on BERT that is told the arcs beats a globally normalised parser.
    higher: {model: mohammadshahi-bert}
    lower: {model: andor, readout: {beam: 16}}
  # These four are ours, since our kiperwasser-goldberg is not arc-hybrid and has no dynamic oracle.
  bilstm-beats-features:
    <<: *ours
    claim: A few BiLSTM vectors make a better parser than the features of its configuration.
    higher: {model: kiperwasser-goldberg}
    lower: {model: chen-manning}
  bilstm-beats-stack-lstm:
    <<: *ours
    claim: A few BiLSTM vectors make a better parser than stack LSTMs do.
    higher: {model: kiperwasser-goldberg}
    lower: {model: dyer}
  global-beats-bilstm:
    <<: *ours
    margin: 0.89
    claim: A globally normalised parser with a beam beats a greedy one on BiLSTM vectors.
    higher: {model: andor, readout: {beam: 16}}
    lower: {model: kiperwasser-goldberg}
  bert-beats-bilstm:
    <<: *ours
    claim: A Transformer on BERT that is told the arcs beats a parser on BiLSTM vectors.
    higher: {model: mohammadshahi-bert}
    lower: {model: kiperwasser-goldberg}

  # What he says of single parts.
  composition-helps:
    <<: *table-1
    claim: Composed vectors of subtrees improve a parser with stack LSTMs.
    higher: {model: dyer}
    lower: {model: dyer-without-composition}
  arcs-help-attention:
    <<: *table-1
    section: "4.2"
    claim: A Transformer parses dependencies better when its attention is told the arcs so far.
    higher: {model: mohammadshahi}
    lower: {model: mohammadshahi-without-arcs}
  pretraining-helps:
    <<: *table-1
    section: "4.2"
    claim: That parser is much better on a pretrained encoder.
    higher: {model: mohammadshahi-bert}
    lower: {model: mohammadshahi}

  biaffine-beats-transitions:
    <<: *ours
    claim: On the same encoder, biaffine scores and a spanning tree beat greedy transitions.
    higher: {model: dozat-manning}
    lower: {model: kiperwasser-goldberg}

  context-helps-arc-standard:
    <<: &orders {treebanks: [english-12k, uyghur-12k, welsh-12k, latin-12k], metric: las, margin: 1}
    claim: In all four languages, an arc-standard parser without lookahead is worse than with full context.
    higher: {model: arc-standard}
    lower: {model: arc-standard, lookahead: 0}
  context-helps-arc-eager:
    <<: *orders
    claim: In all four languages, an arc-eager parser without lookahead is worse than with full context.
    higher: {model: arc-eager}
    lower: {model: arc-eager, lookahead: 0}
  word-after-the-arc-helps:
    <<: *orders
    claim: In all four languages, arc-eager is better if it sees one word after an arc before it draws it.
    higher: {model: arc-eager, lookahead: 1}
    lower: {model: arc-eager, lookahead: 0}
  waiting-for-dependents-helps:
    <<: *orders
    claim: In all four languages, arc-standard loses less than arc-eager when both see one word after an arc.
    higher: {model: arc-standard, lookahead: 0}
    lower: {model: arc-eager, lookahead: 1}
    net_of_full_context: true
  verb-final-needs-more-arc-standard: &verb-final
    <<: *orders
    claim: Without lookahead, arc-standard loses more in verb-final Uyghur than in English.
    treebanks: [uyghur-12k]
    net_of_treebank: english-12k
    higher: {model: arc-standard}
    lower: {model: arc-standard, lookahead: 0}
  verb-final-needs-more-arc-eager:
    <<: *verb-final
    claim: Without lookahead, arc-eager loses more in verb-final Uyghur than in English.
    higher: {model: arc-eager}
    lower: {model: arc-eager, lookahead: 0}
  verb-final-needs-over-two-words:
    <<: *verb-final
    claim: Seeing two words after an arc, arc-standard still loses more in Uyghur than in English.
    lower: {model: arc-standard, lookahead: 1}

teaching: {treebank: penn-text, student: student, rival: onlstm-lm, sentences: 38000}

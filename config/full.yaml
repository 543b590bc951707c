# The models of extended.yaml at their published sizes, for a cluster. It has not been run whole.
# A setting that is left out has its published value. Step counts are the published epochs over a
# corpus as large as the Penn Treebank's, or else our own; early stopping cuts them short.
version: 1
preset: null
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
    checks: 1
  spelled-top-down: &stack-features
    <<: *real-text
    parser: top-down
    head: {name: stack-features, size: 240, learning_rate: 2e-3, pool: 30, max_opened: 12}
    readouts: [{beam: 4}, {beam: 16}]
  spelled-in-order: {<<: *stack-features, parser: in-order}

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

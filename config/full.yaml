# The models of extended.yaml at their published sizes, for a cluster. It has not been run whole.
# A setting that is left out has its published value. Step counts are the published epochs over a
# corpus as large as the Penn Treebank's, or else our own; early stopping cuts them short.
version: 1
preset: null
seeds: [0, 1, 2, 3, 4]

grammars:
  g8: {family: right-influenced, m: 8, gap: 2}
  english: {file: grammars/english.pcfg}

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

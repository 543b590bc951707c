# `extended`, with the synthetic experiments on Henderson 2020: see docs/henderson.md.
version: 1
preset: extended

# Sampled trees, for the experiments on Henderson 2020. The ladder's three have one test set.
treebanks:
  ladder-50: &sampled
    grammar: english
    experiment: ladder
    train_trees: 50
    models: [seq2seq, seq2seq-attention, feed-forward, flat-recurrent, structural, graph, graph-without-relations]
  ladder-250: {<<: *sampled, train_trees: 250}
  ladder-2000: {<<: *sampled, train_trees: 2000}
  ordinary: &split
    grammar: english
    experiment: systematicity
    train_trees: 2000
    models: [lstm, transformer-absolute, transformer-relative]
  # These words are never in a subject in training.
  new-roles: {<<: *split, hold_out: {words: [guest, soup, Paris, you], role: [S, NP]}}
  deeper: {<<: *split, hold_out: {deeper_than: 7}}
  longer: {<<: *split, hold_out: {longer_than: 12}}

models:
  # For the figure that joins the two papers: the ON-LSTM's head on a Transformer.
  transformer:
    encoder: &attention {name: transformer, size: 48, layers: 2, heads: 4, feed_forward: 48, dropout: 0}
    head: {name: distance, learning_rate: 1e-2}
    grammars: [g4]

  # Henderson's ladder, with about as many weights on each rung: see docs/henderson.md.
  seq2seq: &sequence
    <<: &rung {grammars: [], lookaheads: [inf], steps: 400, checks: 1}
    steps: 800  # they learn more slowly, and each step is cheap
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

  # Systematicity: one head on three encoders of about as many weights.
  lstm: &systematic
    <<: *rung
    encoder: {name: lstm, embedding: 32, hidden: 38, layers: 1, dropout: 0}
    head: {name: labelled-distance, size: 64, dropout: 0, learning_rate: 1e-2, ranking: softmax, pool: 30}
  transformer-absolute: {<<: *systematic, encoder: *attention}
  transformer-relative: {<<: *systematic, encoder: {<<: *attention, positions: relative}}

# Written before any test score. Each holds if the 95% interval of higher minus lower is above 0 on
# every treebank, fails if one that is not stays below the margin, and is otherwise inconclusive.
hypotheses:
  attention-helps-sequences:
    <<: &ladder {paper: henderson-2020, treebanks: [ladder-50, ladder-250], metric: exact_match, margin: 1}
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
  transformers-generalise-to-roles:
    <<: &held-out {paper: henderson-2020, metric: labelled_f1, margin: 1}
    claim: A Transformer parses words in roles that they never had better than an LSTM does.
    treebanks: [new-roles]
    higher: {model: transformer-relative}
    lower: {model: lstm}
  transformers-generalise-to-depths:
    <<: *held-out
    claim: A Transformer parses trees deeper than any in training better than an LSTM does.
    treebanks: [deeper]
    higher: {model: transformer-relative}
    lower: {model: lstm}
  transformers-generalise-to-lengths:
    <<: *held-out
    claim: A Transformer parses sentences longer than any in training better than an LSTM does.
    treebanks: [longer]
    higher: {model: transformer-relative}
    lower: {model: lstm}
  relative-positions-help:
    <<: *held-out
    claim: Relative positions serve a Transformer better than absolute ones, on known and on new lengths.
    treebanks: [ordinary, longer]
    higher: {model: transformer-relative}
    lower: {model: transformer-absolute}

# The same rule decides this, at every size of vocabulary.
segmentation: {treebank: ladder-2000, vocabularies: [50, 75, 100, 200], sentences: 1000, margin: 1}

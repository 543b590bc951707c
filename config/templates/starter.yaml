# A gardenpath config. Run it with:  gardenpath replicate --config THIS_FILE
# Results go to results/<this file's name>/. Paths are relative to this file.
# Mappings merge with the preset's, lists replace its lists, and null removes an entry.
version: 1

# What to start from: paper, extended (every model), treebanks (real text) or smoke (tiny).
preset: paper

# Each model is trained once for each seed.
seeds: [0, 1, 2]

grammars:
  # G(m, L') of the paper's Definition 2.1. Its chains branch right, left or balanced.
  g3: {family: right-influenced, m: 3, gap: 1, branching: right}

  # Your own grammar, such as:  S -> NP VP [0.9] | 'hello' [0.1]
  # mine: {file: mine.pcfg}

  # Leave out one of the preset's:
  # english: null

# corpus:                       # for languages too large to use whole
#   train: 4000
#   test: 1000
#   max_words: 30

# training:
#   lookaheads: [0, 1, 2, inf]  # a small language instead runs from 0 until its ceiling is 1
#   steps: 400

# models:
#   onlstm:                     # change one of the preset's
#     head: {learning_rate: 1e-3}
#   in-order:                   # or add one
#     parser: in-order
#     encoder: {name: buffer, size: 32, layers: 1}
#     head: {name: transition, size: 32, layers: 1, learning_rate: 1e-2}

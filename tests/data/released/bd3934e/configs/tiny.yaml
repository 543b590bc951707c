# The least that trains, scores, draws and publishes: for tests that run the workflow many times.
preset: null
seeds: [0]
claims: {theorems: false}
grammars:
  g: {family: right-influenced, m: 2, gap: 1}
models:
  net:
    encoder: {name: window, embedding: 4, size: 8, dropout: 0.1}
    head: {name: distance, learning_rate: 1e-2}
    lookaheads: [0, 1]
    whole_language_steps: 600

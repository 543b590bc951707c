# Dependency parsers: those of Henderson's Table 1, and what context costs in four word orders.
# config/README.md describes every key. Sizes and steps were set on the development sentences.
version: 1
preset: null
title: Dependency parsers in four languages
seeds: [0, 1, 2]

treebanks:
  # Whole, for the roles.
  english: {source: ud-english-ewt, models: []}
  # A sample of English, for Table 1.
  english-small:
    source: ud-english-ewt
    experiment: dependency-parsers
    train_words: 30000
    validation_words: 4000
    models:
      - chen-manning
      - titov-henderson
      - yazdani-henderson
      - dyer-without-composition
      - dyer
      - andor
      - kiperwasser-goldberg
      - mohammadshahi-without-arcs
      - mohammadshahi
      - mohammadshahi-bert
      - dozat-manning
  # Samples of one size, which is about all that Latin has.
  english-12k: &order
    source: ud-english-ewt
    train_words: 12000
    validation_words: 2000
    models: [arc-standard, arc-eager]
  uyghur-12k: {<<: *order, source: ud-uyghur-udt}
  welsh-12k: {<<: *order, source: ud-welsh-ccg}
  latin-12k: {<<: *order, source: ud-latin-circse}
  penn: {source: penn-sample, models: []}

# Three more systems of Henderson's section 3.
language_model: {treebank: penn, margin: 2, vector_margin: 5}
reranking: {treebank: penn, margin: 1}
role_labelling: {treebank: english, parser_treebank: english-small, model: dozat-manning, margin: 1}

training: {lookaheads: [inf], steps: 600, checks: 4, megabytes: 2500, minutes: 30}
claims: {theorems: false}

models:
  # These eight have an encoder without recurrence, which stands in for a tagger.
  chen-manning: &feed-forward
    parser: arc-standard
    encoder: {name: spelled-window, dropout: 0.35}
    head: &head {name: arc-features, size: 96, dropout: 0.3, learning_rate: 5e-3, pool: 30}
    steps: 900
    readouts: [{beam: 4}]
  titov-henderson:
    <<: *feed-forward
    parser: arc-eager
    head: {<<: *head, name: arc-latent}
    readouts: [{beam: 20}]
  yazdani-henderson:
    <<: *feed-forward
    parser: arc-eager
    head: {<<: *head, name: arc-correctness, search_from: 0.85}
    steps: 1200
  andor: {<<: *feed-forward, head: {<<: *head, name: arc-global, search_from: 0.85}, steps: 1200}
  dyer: &stack
    <<: *feed-forward
    head: &stack-head {<<: *head, name: arc-stack, buffer: true}
    lookaheads: [inf]
    readouts: []
  dyer-without-composition: {<<: *stack, head: {<<: *stack-head, composition: false}}
  mohammadshahi: &transformer
    <<: *stack
    head: &transformer-head {<<: *head, name: arc-transformer, size: 64, dropout: 0.2, learning_rate: 3e-3}
    steps: 1200
    batch_size: 16
  mohammadshahi-without-arcs: {<<: *transformer, head: {<<: *transformer-head, relations: false}}

  mohammadshahi-bert:  # left out if transformers is not installed
    <<: *transformer
    head: {<<: *transformer-head, learning_rate: 2e-3}
    steps: 2000
    encoder:
      name: pretrained
      model: distilbert/distilbert-base-uncased
      revision: 12040accade4e8a0f71eabdb258fecc2e7e948be
      readers: false
      dropout: 0.25

  # The rest read three LSTMs.
  kiperwasser-goldberg:
    parser: arc-standard
    encoder: &lstms {name: spelled, embedding: 96, hidden: 96, dropout: 0.25}
    head: {<<: *head, dependents: false}
  dozat-manning: &biaffine
    parser: spanning-tree
    encoder: *lstms
    head: {<<: *head, name: biaffine}
  dozat-manning-large:  # not trained here; it is for `gardenpath train` on a whole treebank
    <<: *biaffine
    encoder: {name: spelled, embedding: 128, hidden: 128, dropout: 0.25}
    head: {<<: *head, name: biaffine, size: 128, dropout: 0.2}
    steps: 3000

  # One network in two systems. Arc-standard at lookahead k can draw an arc at the same word as
  # arc-eager at k + 1.
  arc-standard: &swept
    parser: arc-standard
    encoder: {name: spelled, embedding: 64, hidden: 64, dropout: 0.3}
    head: {<<: *head, size: 64, dropout: 0.2, learning_rate: 8e-3}
    lookaheads: [0, 1, inf]
    steps: 400
    batch_size: 24
  arc-eager: {<<: *swept, parser: arc-eager, lookaheads: [0, 1, 2, inf]}

# docs/guide/real-text.md has the rule that decides these, and the gate that comes before it.
hypotheses:
  # The 13 orderings of Henderson's Table 1. Each parser is read with a beam if its original was.
  # The margin is 1, or the published lead if that is less.
  generative-beats-feed-forward:
    <<: &table-1
      <<: &ours {treebanks: [english-small], metric: las, margin: 1}
      paper: henderson-2020
      section: "3"
    claim: A generative dependency parser with linked latent states beats a feed-forward one.
    higher: {model: titov-henderson, readout: {beam: 20}}
    lower: {model: chen-manning}
  generative-beats-discriminative:
    <<: *table-1
    margin: 0.51
    claim: A generative dependency parser with linked states beats a discriminative one.
    higher: {model: titov-henderson, readout: {beam: 20}}
    lower: {model: yazdani-henderson, readout: {beam: 4}}
  linked-states-beat-feed-forward:
    <<: *table-1
    claim: A dependency parser with linked states, trained for its search, beats a feed-forward one.
    higher: {model: yazdani-henderson, readout: {beam: 4}}
    lower: {model: chen-manning}
  stack-lstm-beats-feed-forward:
    <<: *table-1
    claim: A dependency parser with stack LSTMs beats a feed-forward one.
    higher: {model: dyer}
    lower: {model: chen-manning}
  global-beats-local:
    <<: *table-1
    claim: A globally normalised parser with a beam beats a greedy, locally normalised one.
    higher: {model: andor, readout: {beam: 4}}
    lower: {model: chen-manning}
  global-beats-stack-lstm:
    <<: *table-1
    claim: A globally normalised parser with a beam beats one with stack LSTMs.
    higher: {model: andor, readout: {beam: 4}}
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
    lower: {model: andor, readout: {beam: 4}}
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
    higher: {model: andor, readout: {beam: 4}}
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

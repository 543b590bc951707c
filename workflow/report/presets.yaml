# How each preset is presented: the claims and figures with which its pages open, and under `legends`
# what its figures call its models and data. Any other run opens with its first claims and figures,
# and keeps its own names.
paper:
  first_claims: [theorem-1, theorem-2, theorem-4, theorem-5, trained-meets-ceiling]
  first_figures: [headline, accuracy_by_m]
  legends: &papers-names
    g2: G(2, 2)
    g4: G(4, 2)
    g8: G(8, 2)
    g8-balanced: G(8, 2), balanced chains
    g4-left: G(4, 2), left chains
    g4-mirrored: G(4, 2), mirrored
    g4-joined: G(4, 2) joined to its mirror
    coffee: the paper's Figure 1
    random-0: random grammar 0
    random-1: random grammar 1
    onlstm: ON-LSTM
    onlstm-annealed: ON-LSTM, annealed loss
    onlstm-attainable: ON-LSTM, attainable loss
    onlstm-lm: ON-LSTM, from words alone
    prpn: PRPN
    prpn-lm: PRPN, from words alone
    transition: transition parser
extended:
  first_claims:
    - trained-under-ceiling
    - trained-readout-escapes
    - hinge-meets-ceiling
    - transformers-generalise-to-depths
    - transformers-outgeneralise-bilstms
  first_figures: [headline, systematicity]
  legends:
    <<:
      - *papers-names
      - &ladder
        seq2seq: sequence model
        seq2seq-attention: sequence model with attention
        flat-recurrent: flat recurrence
        structural: stack LSTM
        structural-on-lstm: stack LSTM on an LSTM
        structural-on-transformer: stack LSTM on a Transformer
        graph: graph attention
        graph-without-relations: graph attention, no relations
    ladder-50: 50 training trees
    ladder-250: 250 training trees
    ordinary: ordinary split
    new-roles: split by roles
    deeper: split by depth
    longer: split by length
    distance-window: distance on a window
    distance-lstm: distance on an LSTM
    distance-lstm-softmax: distance on an LSTM, softmax loss
    distance-transformer: distance on a Transformer
    transformer: Transformer, with the ON-LSTM's head
    discriminative: discriminative shift-reduce
    rnng: RNNG
    spans: span parser
    lstm-lm: plain LSTM, from words alone
    untrained: untrained ON-LSTM
    neural-pcfg: neural PCFG
    compound-pcfg: compound PCFG
    single-vector: single vector
    lstm: bidirectional LSTM
    transformer-absolute: Transformer, absolute positions
    transformer-relative: Transformer, relative positions
treebanks:
  first_claims:
    - context-helps-in-order
    - top-down-loses-more-than-in-order
    - later-top-down-loses-less-than-in-order
    - context-helps-pretrained
    - transitions-need-more-than-two-words
  first_figures: [accuracy_by_delay, context_cost]
  legends:
    <<: *ladder
    spans: span parser
    gpt2: in-order on GPT-2
    distilbert: distance on DistilBERT
    transformer: distance on a Transformer
treebank-grammars:
  first_figures: [f1_ceiling, system_ceilings]
  legends:
    tetra: tetra-tagging
    english-drawn: Penn sample, tags, any length
    japanese-drawn: Keyaki Treebank, tags, any length
dependencies:
  first_claims:
    - word-after-the-arc-helps
    - global-beats-local
    - composition-helps
    - stack-lstm-beats-feed-forward
    - generative-beats-feed-forward
  first_figures: [accuracy_by_delay, parser_orderings]
  legends:
    chen-manning: Chen & Manning
    titov-henderson: Titov & Henderson
    yazdani-henderson: Yazdani & Henderson
    andor: Andor et al.
    dyer: Dyer et al.
    dyer-without-composition: Dyer et al., no composition
    kiperwasser-goldberg: Kiperwasser & Goldberg
    mohammadshahi: Mohammadshahi & Henderson
    mohammadshahi-without-arcs: Mohammadshahi & Henderson, no arcs
    mohammadshahi-bert: Mohammadshahi & Henderson, with BERT
    dozat-manning: Dozat & Manning
unsupervised:
  first_claims:
    - onlstm-reaches-published-mean
    - neural-pcfg-reaches-published-mean
    - neural-pcfg-beats-right-branching
    - student-keeps-the-lead
    - learning-outweighs-context
  first_figures: [unsupervised, context_or_learning]
  legends:
    penn-sample: Penn sample
    toy-onlstm: ON-LSTM
    toy-lstm: plain LSTM
    toy-untrained: untrained ON-LSTM
    toy-prpn: PRPN
    onlstm-lm: ON-LSTM on text
    onlstm-shuffled-lm: ON-LSTM, sentences shuffled
    onlstm-blocks-lm: ON-LSTM, blocks shuffled
    lstm-lm: plain LSTM on text
    prpn-lm: PRPN on text
    neural-pcfg: neural PCFG
    compound-pcfg: compound PCFG
garden-paths:
  first_claims:
    - ambiguity-demotes-the-reading
    - surprisal-orders-constructions
    - share-orders-constructions
    - share-adds-to-surprisal
    - share-adds-within-constructions
  first_figures: [constructions, predictors]

"""Every figure, with its caption, in the order of the results page."""

from typing import NamedTuple

from gardenpath.claims.finding import HENDERSON, LI_RISTESKI


class FigureEntry(NamedTuple):
    title: str
    caption: str
    tables: tuple[str, ...]  # the arguments of figures.<name>.draw
    trained_on: str | None = None  # what the runs must include; see ReportPlan.figures
    optional_tables: tuple[str, ...] = ()
    paper: str = LI_RISTESKI


_STAIRCASE = ("trained_vs_ceiling", "ceilings", "grammars")

FIGURES = {
    "headline": FigureEntry(
        "Trained parsers against the ceiling",
        "Exact match on the whole language of G(m, L′) with right-branching chains; one marker a "
        "seed. The line is the best that any parser of that kind can do, and the grey area is out "
        "of reach. Any hollow marker is a language model. Next-word prediction on G says nothing "
        "about its trees, so only the supervised runs test the theorems. Giving an ON-LSTM "
        "or PRPN lookahead is our extension; as published they have lookahead 0.",
        _STAIRCASE,
        "right",
    ),
    "context_cost": FigureEntry(
        "What limited context costs on treebanks",
        "The labelled F1 that each model loses against itself with full context, on the same test "
        "documents and from the same seeds; bars are paired 95% intervals. Only the lookahead "
        "changes: the weights have the same shapes, and get the same training. At lookahead 0 a "
        "decision sees the word that is about to be read.",
        ("context_costs", "treebank_scores"),
        "lookaheads",
    ),
    "real_text": FigureEntry(
        "Scores on treebanks",
        "EVALB's scores on the test documents; means over seeds, with 95% intervals. The intervals "
        "are wide mostly because documents differ, which cancels in a paired difference. Parsers "
        "read words and their spelling, never gold tags. Under limited lookahead or on prefixes, a "
        "word's pretrained vector comes from the sentence cut after that word, and only the LSTMs "
        "above it look ahead.",
        ("treebank_scores",),
        "lookaheads",
    ),
    "where_the_loss_falls": FigureEntry(
        "Where the loss falls",
        "The labelled F1 lost at each model's least lookahead against full context, among the "
        "phrases with one label or with one length in words; bars are paired 95% intervals.",
        ("losses_by_part", "treebank_scores"),
        "lookaheads",
    ),
    "commitment": FigureEntry(
        "The cost of committing early",
        "Each row is one set of networks, read out as its name says instead of greedily; "
        "bars are paired 95% intervals. The encoder sees no more than before, but the final "
        "choice among the surviving histories may use the whole sentence.",
        ("readout_gains",),
    ),
    "treebank_ceiling": FigureEntry(
        "A treebank's own ceiling",
        "The line is the best exact match that any parser of that kind can get on all trees of the "
        "treebank, and the markers are trained parsers on its test documents, one a seed. Exact "
        "match here is that of the ceiling: with punctuation, and of binary shapes for distances. "
        "The hatched part is won on trees with a prefix that occurs only once, which a parser "
        "can memorise. So the ceiling says little about new text.",
        ("treebank_ceilings",),
        optional_tables=("trained_vs_ceiling", "treebank_scores"),
    ),
    "unsupervised": FigureEntry(
        "Parsing without trees",
        "Unlabelled sentence F1 without punctuation, on the test sentences within the length cap; "
        "means over seeds, with 95% intervals. The line is right branching. Short sentences raise "
        "every score, so any published score is context and not a target. A row that names no "
        "layer has the config's, which for the ON-LSTM is the second unless it says otherwise.",
        ("treebank_scores",),
        "unsupervised",
        ("published_scores",),
    ),
    "accuracy_by_m": FigureEntry(
        "Accuracy against m",
        "Mean and range, over seeds and lookaheads, of exact match on G(m, L′) with "
        "right-branching chains. Theorems 2, 4 and 5 bound the left panel by 1/m.",
        ("trained_vs_ceiling", "grammars"),
        "theorems",
    ),
    "readouts": FigureEntry(
        "What escapes the theorem",
        "Each panel is one set of networks, read out greedily (beam 1), by wider beams and, where "
        "the head has a chart, globally; one marker a seed. Only the read-out changes: the "
        "encoder sees no further than its stated lookahead, and only the final choice among the "
        "surviving histories uses the whole sentence. The line is the best that any parser with "
        "that beam can do on these sentences. A discriminative transition parser can gain little: "
        "its actions share probability 1 whatever the next word is, so a word that refutes a "
        "history need not lower its score.",
        ("trained_vs_ceiling",),
        "beams",
    ),
    "controls": FigureEntry(
        "Builders, layers and controls",
        "Each row is one set of networks under one way of building trees; one marker a seed. "
        "Hollow markers never saw a tree. A bar is that row's ceiling on exact match, and the "
        "lines are the F1 of trees that always branch one way. F1 is unlabelled, per sentence, "
        "between binary shapes. A row that names no layer has the model's own parsing layer.",
        ("trained_vs_ceiling", "grammars"),
        "builders",
    ),
    "balanced_chains": FigureEntry(
        "Balanced chains, where the loss matters",
        "One marker a seed. Under likelihood a network can settle on a compromise tree that is "
        "right for no sentence. The annealed loss moves from likelihood to expected exact match. "
        "The attainable loss fits only the sentences that an optimal parser gets right, so it "
        "uses the ceiling's solution: it shows what the network can represent, not what it "
        "would find alone.",
        _STAIRCASE,
        "balanced",
    ),
    "other_grammars": FigureEntry(
        "Other grammars",
        "Exact match with a most likely parse on the test sentences; one marker a seed, hollow "
        "for language models. The line is the ceiling of those very sentences. For a sample it "
        "is optimistic, since a parser could memorise any prefix that occurs once; so the gap "
        "below it is not all failure to learn.",
        _STAIRCASE,
        "other",
    ),
    "grammar_ceilings": FigureEntry(
        "The ceiling of each grammar",
        "The best exact match on a grammar's whole language: a line where it is exact, and a band "
        "where the language is infinite and it is bounded by sampling. Markers are trained "
        "models, one a seed. They are scored on a test sample of limited length, so noise can "
        "lift one above the band.",
        ("language_ceilings",),
        optional_tables=("trained_vs_ceiling",),
    ),
    "parser_kinds": FigureEntry(
        "Kinds of parser",
        "Up to lookahead L′ every kind gets one sentence right. After that, the later a parser "
        "has to commit to a bracket or a label, the sooner lookahead helps it.",
        ("ceilings_by_kind",),
    ),
    "beam_width": FigureEntry(
        "Beams",
        "The ceiling on G(m, 1) at lookahead 1 when several action histories may survive each "
        "word, and the final choice among them sees the whole sentence.",
        ("ceilings_by_beam",),
    ),
    "exact_match_and_f1": FigureEntry(
        "Exact match against F1",
        "Two ceilings of distance parsers on G(m, 1) at lookahead 1. F1 is unlabelled and per "
        "sentence, without single words or the whole sentence. The theorems bound only exact "
        "match.",
        ("ceilings_of_f1",),
    ),
    "frameworks": FigureEntry(
        "Distances against transitions",
        "Each point is a small random treebank at lookahead 0, 1 or 2. The distance ceiling is "
        "from z3, and the transition ceilings from the dynamic program.",
        ("ceilings_by_framework",),
    ),
    "builders": FigureEntry(
        "The released tree builder",
        "The distance ceiling under the paper's Algorithm 1, and under the right-leaning builder "
        "of the released PRPN and ON-LSTM code, which cannot make every binary tree.",
        ("ceilings_by_builder",),
    ),
    "gates": FigureEntry(
        "A trained ON-LSTM's gates",
        "The master forget gates of the parsing layer on two sentences, for the first seed. A "
        "network without lookahead must give both the same gates over their shared prefix "
        "(Theorem 4).",
        ("trained_gates",),
    ),
    "learning_curves": FigureEntry(
        "Learning curves",
        "Mean and range over seeds on the validation sentences, at each model's least and most "
        "lookahead. The loss is each head's own: as a rule the negative log-likelihood of the "
        "tree, or of the words for a language model.",
        ("validations",),
    ),
    "figure_1": FigureEntry(
        "The paper's Figure 1",
        "The two sentences of our grammar for the paper's example, with their most likely parses. "
        "The phrases in which they differ are in colour.",
        ("example_trees",),
    ),
    "figure_2": FigureEntry(
        "The paper's Figure 2",
        "The parses of G(3, 2), with the chains left flat. The sentences differ only in the last "
        "word, which decides where the coloured phrase splits.",
        ("example_trees",),
    ),
    "figure_3": FigureEntry(
        "The paper's Figure 3",
        "One parse as a tree, as blocks, and as the gates of Theorem 3 with D = n. The paper's "
        "figure is a sketch; this one is computed for a sentence of Figure 1.",
        ("example_gates",),
    ),
    "two_papers": FigureEntry(
        "The two papers in one figure",
        "Exact match on the whole language of G; one marker a seed. At lookahead 0 a Transformer "
        "is causal, and with full context it is bidirectional. The line is the ceiling of any "
        "distance parser: attention changes what a network can learn from its context, and not "
        "what that context holds.",
        ("experiments", *_STAIRCASE),
        "two papers",
        paper=HENDERSON,
    ),
    "ladder": FigureEntry(
        "The ladder of Table 1",
        "Parsers of matched size, of which the two sequence models train longer; means over "
        "seeds, with 95% intervals. A malformed output gets no phrase. A sampled sentence keeps "
        "the tree that it was drawn with, so the grammar's most likely parse is the best for "
        "exact match, and is not always right.",
        ("experiments", "treebank_scores", "treebanks"),
        "ladder",
        paper=HENDERSON,
    ),
    "systematicity": FigureEntry(
        "Systematicity",
        "One head on encoders of matched size; means over seeds, with 95% intervals. Each split "
        "but the ordinary one trains on no tree of the named kind, and tests on those only. Deep "
        "trees tend to be long, so those two splits overlap.",
        ("experiments", "treebank_scores"),
        "systematicity",
        paper=HENDERSON,
    ),
    "pair_probe": FigureEntry(
        "Relations in pairs of vectors",
        "A linear probe predicts, from two words' vectors, how many phrases hold one word and not "
        "the other. Means over test sentences and seeds, with 95% intervals. The trained encoder "
        "was trained to parse; the untrained one has its shape and random weights. The pretrained "
        "one is much larger, and never saw a tree.",
        ("probes",),
        paper=HENDERSON,
    ),
    "word_boundaries": FigureEntry(
        "Inducing entities",
        "The word boundaries that BPE and the unigram model find in text with its spaces removed; "
        "means over samples of training text, with 95% intervals. Room for more pieces than there "
        "are words lets both join frequent neighbours, which costs recall.",
        ("segmentation",),
        paper=HENDERSON,
    ),
}

# The figure that shows each claim best, if one does.
CLAIM_FIGURES = {
    "theorem-1": "figure_1",
    "theorem-2": "accuracy_by_m",
    "theorem-3": "figure_3",
    "theorem-4": "gates",
    "theorem-5": "parser_kinds",
    "corollary": "accuracy_by_m",
    "full-context-transitions": "accuracy_by_m",
    "definition-2-1": "figure_2",
    "figure-1": "figure_1",
    "s11-chain-shapes": "parser_kinds",
    "s3-connection": "frameworks",
    "s7-released-builder": "builders",
    "s17-f1": "exact_match_and_f1",
    "every-parser-kind": "parser_kinds",
    "beam-width": "beam_width",
    "f1-ceiling": "exact_match_and_f1",
    "distance-equals-shift-reduce": "frameworks",
    "right-leaning-ceiling": "builders",
    "trained-under-ceiling": "other_grammars",
    "trained-meets-ceiling": "headline",
    "trained-readout-escapes": "readouts",
    "context-helps-distances": "context_cost",
    "context-helps-transitions": "where_the_loss_falls",
    "distances-need-more-than-two-words": "context_cost",
    "transitions-need-more-than-two-words": "context_cost",
    "beam-helps-transitions": "commitment",
    "context-helps-pretrained": "real_text",
    "transformer-shares-the-ceiling": "two_papers",
    "attention-helps-sequences": "ladder",
    "structure-beats-attention-alone": "ladder",
    "recurrence-beats-feed-forward": "ladder",
    "structure-beats-flat-recurrence": "ladder",
    "relations-help-attention": "ladder",
    "graph-tops-the-ladder": "ladder",
    "transformers-generalise-to-roles": "systematicity",
    "transformers-generalise-to-depths": "systematicity",
    "transformers-generalise-to-lengths": "systematicity",
    "relative-positions-help": "systematicity",
    "trained-pairs-hold-relations": "pair_probe",
    "pretrained-pairs-hold-relations": "pair_probe",
    "bpe-finds-words": "word_boundaries",
    "unigram-finds-words": "word_boundaries",
}

"""Every figure and table, with its caption, in the order of the results page."""

from typing import NamedTuple


class FigureEntry(NamedTuple):
    title: str
    caption: str
    tables: tuple[str, ...]  # the arguments of figures.<name>.draw
    trained_on: str | None = None  # what the runs must include; see ReportPlan.figures
    optional_tables: tuple[str, ...] = ()


class TableEntry(NamedTuple):
    title: str
    caption: str
    typeset: bool = True  # as Markdown and LaTeX too
    shown: bool = False  # in full on the results page
    exact: bool = True  # no network has a part in it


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
        "read words and their spelling, never gold tags. With a pretrained model and limited "
        "lookahead, each word's vector comes from the sentence cut after that word.",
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
        "Each row is one set of networks, read out with a beam or globally instead of greedily; "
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
        optional_tables=("trained_vs_ceiling",),
    ),
    "unsupervised": FigureEntry(
        "Parsing without trees",
        "Unlabelled sentence F1 without punctuation, on the test sentences within the length cap; "
        "means over seeds, with 95% intervals. The line is right branching. Short sentences raise "
        "every score, so any published score is context and not a target.",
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
}

TABLES = {
    "claims": TableEntry(
        "Claims",
        "Each claim with its verdict, evidence and control.",
        exact=False,
    ),
    "table_1": TableEntry(
        "The paper's Table 1",
        "The stack machine on the paper's example. The printed table lacks the rows marked "
        '"added".',
        shown=True,
    ),
    "grammars": TableEntry(
        "Grammars",
        'What each model is evaluated on. "Sentences" counts distinct ones, and "tied" is the '
        "weight of those with several most likely parses. The last two columns are baselines.",
        shown=True,
    ),
    "treebanks": TableEntry(
        "Treebanks",
        "What the models on treebanks are given. No document is in two parts. Sentences above the "
        "length cap are left out; for unsupervised models the cap counts words after punctuation "
        "is removed, and one-word sentences are left out too.",
        shown=True,
    ),
    "treebank_scores": TableEntry(
        "Scores on treebanks",
        "Means over seeds on the test documents, in percent, with 95% intervals. Labelled F1 and "
        "exact match are EVALB's. Sentence F1 is unlabelled, as in Kim et al. 2019. "
        '"Undecided" is the percentage of sentences with a tie or a malformed output.',
        exact=False,
    ),
    "context_costs": TableEntry(
        "The cost of limited context",
        "The points that each model loses against itself with full context, with paired 95% "
        "intervals.",
        exact=False,
    ),
    "losses_by_part": TableEntry(
        "The cost by label and length",
        "The same, in the labelled F1 of the commonest labels and of each length in words.",
        exact=False,
    ),
    "readout_gains": TableEntry(
        "The cost of committing early",
        "The points that each network gains over its own greedy read-out, with paired 95% "
        "intervals.",
        exact=False,
    ),
    "treebank_ceilings": TableEntry(
        "Ceilings of treebanks",
        'Of all trees of each treebank. "Memorised" is the part won on trees with a prefix that no '
        'other tree has, and "unique views" the share of decisions whose prefix occurs once.',
    ),
    "published_scores": TableEntry(
        "Published unsupervised scores",
        "Context, not targets: these models had over ten times the data, and were scored on "
        "sentences of any length. Shen et al. 2019 is arXiv 1810.09536, and Kim et al. 2019 is "
        "arXiv 1906.10225.",
        shown=True,
    ),
    "cross_entropy": TableEntry(
        "Language models against the truth",
        "Cross-entropy on the test sentences in nats a token, the sentence's end included: the "
        "mean, lowest and highest over seeds. The true value is that of the grammar itself on the "
        "same sentences, given the corpus's limit on length. An upper bound comes from a beam or "
        "from a variational posterior, whose expectation is sampled.",
        shown=True,
        exact=False,
    ),
    "distance_counts": TableEntry(
        "Tied and saturated distances",
        "Over the gaps of the distinct test sentences. A distance is tied if another in its "
        "sentence equals it in single precision, and saturated if it is within 1% of an end of "
        "its range. A sentence is undecided if Algorithm 1 meets a tie for a span's maximum.",
        exact=False,
    ),
    "trained_summary": TableEntry(
        "Trained parsers",
        "Mean, lowest and highest exact match over seeds, and how many seeds are at the ceiling. "
        "F1 is unlabelled, per sentence, between binary shapes. All scores are fractions of 1.",
        exact=False,
    ),
    "trained_vs_ceiling": TableEntry(
        "Every run",
        "One row for each network and read-out.",
        exact=False,
    ),
    "ceilings": TableEntry(
        "Ceilings", "Of each grammar's test sentences, by parser and lookahead."
    ),
    "ceilings_right_influenced": TableEntry(
        "Ceilings of G(m, L′)", "For m to 5 and L′ to 2, in three chain shapes, at every lookahead."
    ),
    "language_ceilings": TableEntry(
        "Ceilings of whole languages", "Exact, or an interval with its confidence (1 is certain)."
    ),
    "ceilings_by_kind": TableEntry("Ceilings by kind of parser", "On G, by chain shape."),
    "ceilings_by_beam": TableEntry("Ceilings by beam width", "On G(m, 1) at lookahead 1."),
    "ceilings_of_f1": TableEntry("Ceilings on F1", "On G(m, 1), beside those on exact match."),
    "ceilings_by_framework": TableEntry("Ceilings by framework", "On random treebanks."),
    "ceilings_by_builder": TableEntry("Ceilings by tree builder", "On G, for distances."),
    "validations": TableEntry(
        "Validations",
        "Every validation of every run.",
        False,
        exact=False,
    ),
    "trained_gates": TableEntry(
        "Trained gates",
        "The data of the figure of gates.",
        False,
        exact=False,
    ),
    "example_trees": TableEntry("Example trees", "The data of Figures 1 and 2.", False),
    "example_gates": TableEntry("Example gates", "The data of Figure 3.", False),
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
    "global-readout-helps": "commitment",
    "context-helps-pretrained": "real_text",
}

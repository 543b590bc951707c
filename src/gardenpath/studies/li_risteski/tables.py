"""The tables of this study, with their captions."""

from functools import partial

from gardenpath.pipeline.pages.table_catalogue import TableEntry, trained_table

_ceilings = partial(TableEntry, rules="tabulate_ceilings")
_example = partial(TableEntry, typeset=False, rules="compute_examples")

TABLES = {
    "table_1": TableEntry(
        "The paper's Table 1",
        "The stack machine on the paper's example. The printed table lacks the rows marked "
        '"added".',
        shown=True,
        rules="compute_examples",
    ),
    "ceilings_right_influenced": TableEntry(
        "Ceilings of G(m, L′)",
        "For m to 5 and L′ to 2, in three chain shapes, at every lookahead.",
        rules="tabulate_right_influenced",
    ),
    "ceilings_by_kind": _ceilings("Ceilings by kind of parser", "On G, by chain shape."),
    "ceilings_by_beam": _ceilings("Ceilings by beam width", "On G(m, 1) at lookahead 1."),
    "ceilings_of_f1": _ceilings(
        "Ceilings on F1",
        "Of distance parsers on G(m, 1) at lookahead 1, beside those on exact match.",
    ),
    "ceilings_by_framework": _ceilings("Ceilings by framework", "On random treebanks."),
    "ceilings_by_builder": _ceilings("Ceilings by tree builder", "On G, for distances."),
    "trained_gates": trained_table(
        "Trained gates", "The data of the figure of gates.", False, rules="read_gates"
    ),
    "example_trees": _example("Example trees", "The data of Figures 1 and 2."),
    "example_gates": _example("Example gates", "The data of Figure 3."),
}

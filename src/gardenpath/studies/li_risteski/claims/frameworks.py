"""Our reduction from top-down transitions to distances."""

from fractions import Fraction

from gardenpath.parsing.actions import REDUCE
from gardenpath.parsing.distances import algorithm_1
from gardenpath.parsing.kinds import ParserKind
from gardenpath.pipeline.verdicts.catalogue import Check
from gardenpath.pipeline.verdicts.finding import Finding, both, judge, tally
from gardenpath.pipeline.verdicts.inputs import Inputs
from gardenpath.studies.li_risteski.cases import every_binary_tree
from gardenpath.support.csv_files import Row
from gardenpath.trees.tree import Tree

CHECK = Check(order=90, ids=("s3-connection",), tables=("ceilings_by_framework",))
TOP_DOWN = ParserKind("top-down-unlabelled")


def _open_counts_rebuild(tree: Tree) -> bool:
    """Whether d_t = -(non-terminals open after the REDUCEs that follow w_(t-1)) gives the tree."""
    opened, distances = 0, []
    for block in TOP_DOWN.transitions.derivation_blocks(tree)[:-1]:
        opened -= block.count(REDUCE)
        distances.append(-opened)
        opened += sum(action.kind == "NT" for action in block)
    return algorithm_1(tree.words(), distances[1:]) == (tree, True)


def check(inputs: Inputs, ceilings_by_framework: list[Row]) -> list[Finding]:
    leads = [
        Fraction(row["distance_exact"]) - Fraction(row["top_down_exact"])
        for row in ceilings_by_framework
    ]
    converted = tally(
        map(_open_counts_rebuild, every_binary_tree(inputs.tree_words)),
        "Counting open non-terminals turns a top-down derivation into distances, with no more "
        "lookahead, for {} binary trees.",
    )
    finding = judge(
        "s3-connection",
        "A top-down parser of binary trees that shifts each word as it reads it gives a distance "
        "with the same lookahead. So the bound on distances is one on such parsers too (S3).",
        stated=both(
            converted,
            tally(
                (lead >= 0 for lead in leads),
                "The top-down ceiling is at most z3's distance ceiling in {} random cases.",
            ),
        ),
        control=tally((lead <= 0 for lead in leads), "The converse is true in {}."),
    )
    return [finding]

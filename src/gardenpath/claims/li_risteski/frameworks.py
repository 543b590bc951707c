"""The remark that distances and transitions have no immediate connection."""

from gardenpath.ceilings.exact.trie import prefix_ceiling
from gardenpath.claims.cases import DISTANCE, every_binary_tree, random_treebank
from gardenpath.claims.catalogue import Check
from gardenpath.claims.finding import Finding, Outcome, judge, tally
from gardenpath.claims.inputs import Inputs
from gardenpath.claims.oracles import oracle_ceiling
from gardenpath.parsing.actions import REDUCE
from gardenpath.parsing.context import Context
from gardenpath.parsing.distances import algorithm_1
from gardenpath.parsing.kinds import ParserKind
from gardenpath.trees.tree import Tree

CHECK = Check(order=90, ids=("s3-connection",))
TOP_DOWN = ParserKind("top-down-unlabelled")


def _open_counts_rebuild(tree: Tree) -> bool:
    """Whether d_t = -(non-terminals open after the REDUCEs that follow w_(t-1)) gives the tree."""
    opened, distances = 0, []
    for block in TOP_DOWN.transitions.derivation_blocks(tree)[:-1]:
        opened -= block.count(REDUCE)
        distances.append(-opened)
        opened += sum(action.kind == "NT" for action in block)
    return algorithm_1(tree.words(), distances[1:]) == (tree, True)


def check(inputs: Inputs) -> list[Finding]:
    cases = [(random_treebank(seed), k) for seed in range(inputs.random_cases) for k in range(3)]
    distance = [oracle_ceiling(s, DISTANCE, Context(lookahead=k)) for s, k in cases]
    top_down = [prefix_ceiling(sentences, TOP_DOWN, k) for sentences, k in cases]
    pairs = list(zip(distance, top_down, strict=True))
    above, below = sum(t > d for d, t in pairs), sum(t < d for d, t in pairs)
    converted = tally(
        map(_open_counts_rebuild, every_binary_tree(inputs.tree_words)),
        "Counting open non-terminals turns a top-down derivation into distances, with no more "
        "lookahead, for {} binary trees.",
    )
    converse = f"The converse does fail: the distance ceiling is higher in {below} of {len(cases)}."
    finding = judge(
        "s3-connection",
        "The limit on distances does not directly imply the limit on transition parsers.",
        stated=Outcome(
            above > 0 or not converted.passed,
            f"{converted.detail} The top-down ceiling is above z3's distance ceiling in "
            f"{above} of {len(cases)} random cases.",
        ),
        positive_control=True,
        control=Outcome(below > 0, converse),
    )
    return [finding]

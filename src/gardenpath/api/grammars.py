"""What can be asked of a grammar, and making one from a treebank."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import islice
from typing import Any, Unpack

from gardenpath.api.inputs.file_options import GrammarOptions, TreebankOptions
from gardenpath.api.inputs.values import GrammarLike, TreesLike, as_grammar, as_trees, naming
from gardenpath.grammars import induction, mass, normal_form, ranking, sampling
from gardenpath.grammars.files import grammar_files
from gardenpath.grammars.pcfg import Grammar
from gardenpath.support.activity import activity
from gardenpath.support.files import PathName
from gardenpath.support.overwriting import check_outputs
from gardenpath.support.type_checks import type_checked
from gardenpath.trees.dependencies import require_phrases
from gardenpath.trees.tree import Tree
from gardenpath.trees.words import require_words


def total_probability(grammar: GrammarLike) -> Fraction:
    """The probability that a derivation ends."""
    return mass.total_probability(as_grammar(grammar))


def expected_length(grammar: GrammarLike) -> float:
    """The mean number of words of the derivations that end; it can be infinite."""
    return mass.expected_length(as_grammar(grammar))


def chomsky_normal_form(grammar: GrammarLike) -> Grammar:
    """A grammar in CNF that gives each string the same probability. Its best parse can differ."""
    return normal_form.chomsky_normal_form(as_grammar(grammar))


@type_checked
def write_grammar(path: PathName, grammar: GrammarLike) -> None:
    """Write NLTK's notation, with exact weights."""
    grammar_files.write_grammar(path, as_grammar(grammar))


def likeliest_trees(grammar: GrammarLike) -> Iterator[tuple[Tree, float]]:
    """Each tree with its log-probability. Endless for a recursive grammar."""
    return ranking.likeliest_trees(as_grammar(grammar))


def sample(
    grammar: GrammarLike, count: int, seed: int | str = 0, max_words: int | None = None
) -> Iterator[Tree]:
    """Independent derivations, given that they end and have at most `max_words` words."""
    return sampling.sample(as_grammar(grammar), count, seed, max_words)


def sample_file(
    grammar: PathName,
    *,
    count: int,
    seed: int,
    max_words: int | None,
    likeliest: bool,
    **options: Unpack[GrammarOptions],
) -> Iterator[tuple[Tree, float | None]]:
    """The command `sample`. Only the `likeliest` trees come with their log-probabilities."""
    rules = as_grammar(grammar, options)
    with naming(grammar):
        if likeliest:
            yield from islice(likeliest_trees(rules), count)
        else:
            yield from ((tree, None) for tree in sample(rules, count, seed, max_words))


@type_checked
def induce(
    trees: TreesLike,
    *,
    unknown: bool = False,
    tags: bool = False,
    horizontal: int | None = None,
    vertical: int = 1,
) -> Grammar:
    """Count each rule, with every tree under TOP. By default nothing is binarised or smoothed."""
    return induction.induce(
        as_trees(trees), unknown=unknown, tags=tags, horizontal=horizontal, vertical=vertical
    )


def induce_file(
    treebanks: Sequence[PathName],
    output: PathName,
    *,
    unknown: bool,
    tags: bool,
    horizontal: int | None,
    vertical: int,
    **options: Unpack[TreebankOptions],
) -> dict[str, Any]:
    """The command `induce`. It returns what `--json` prints."""
    check_outputs([output], treebanks)
    trees: list[Tree] = []
    for path in treebanks:
        found = as_trees(path, options)
        require_phrases(found, "induce", path)
        if not tags:
            require_words(found, path)
        trees += found
    with activity("counting the rules"), naming(", ".join(map(str, treebanks))):
        grammar = induce(
            trees, unknown=unknown, tags=tags, horizontal=horizontal, vertical=vertical
        )
        write_grammar(output, grammar)
    return {"file": str(output), "trees": len(trees), "rules": len(grammar.rules)}

"""One scorer for parsers and trivial trees, under any protocol."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain
from random import Random

from gardenpath.scoring import attachment, breakdown, statistics, timing
from gardenpath.scoring.attachment import Attachment, AttachmentScore, chain_tree
from gardenpath.scoring.breakdown import Aspect
from gardenpath.scoring.protocol import Comparison, Requested, ScoringProtocol, SentenceError
from gardenpath.scoring.statistics import Difference, Interval
from gardenpath.scoring.trivial_trees import TrivialShape, trivial_tree
from gardenpath.scoring.word_alignment import Text, score_other_tokens
from gardenpath.support.errors import InputError
from gardenpath.support.number_checks import whole_number
from gardenpath.treebanks.bracket_files import Entry, Treebank
from gardenpath.treebanks.conventions import TOP, WRAPPERS
from gardenpath.treebanks.step_files import StepsFile
from gardenpath.trees.dependencies import DependencyTree, require_phrases
from gardenpath.trees.transforms import UNLABELLED
from gardenpath.trees.tree import Tree
from gardenpath.trees.words import tags, with_tags

Trees = Treebank | StepsFile | Iterable[Tree | None]


@dataclass(frozen=True)
class Score(Requested):
    """Scores in percent. Precision, recall and `f1` pool all brackets; `sentence_f1` is a mean."""

    protocol: str
    sentences: int
    precision: float
    recall: float
    f1: float
    sentence_f1: float
    exact_match: float
    intervals: dict[str, Interval]  # at 95%
    details: dict[str, object]
    comparisons: list[Comparison | None] = field(repr=False)


def score(
    gold: Trees,
    predicted: Trees | TrivialShape,
    protocol: ScoringProtocol | Attachment,
    resamples: int,
    seed: int,
    by: Aspect | None = None,
) -> Score | AttachmentScore:
    """Score predictions, or the trivial trees of that shape. None stands for a missing parse."""
    whole_number("resamples", resamples)
    whole_number("seed", seed)
    result: Score | AttachmentScore
    if isinstance(protocol, Attachment):
        result = _score_dependencies(gold, predicted, resamples, seed, by)
    else:
        result = _score_phrases(gold, predicted, protocol, resamples, seed, by)
    if not isinstance(predicted, StepsFile):
        return result
    timings = [timing.timing(steps.steps) for steps, _ in predicted.lines if steps]
    if not any(row.items for row in timings):
        raise InputError("no last step holds an item, so there is no delay", predicted.file)
    (delay, overhead), intervals = timing.summary(timings, resamples, seed)
    intervals = result.intervals | intervals
    return replace(result, delay=delay, edit_overhead=overhead, intervals=intervals)


def _score_phrases(
    gold: Trees,
    predicted: Trees | TrivialShape,
    protocol: ScoringProtocol,
    resamples: int,
    seed: int,
    by: Aspect | None,
) -> Score:
    expected = _entries(gold)
    require_phrases((entry.tree for entry in expected), "scoring brackets", expected[0].file)
    if isinstance(predicted, str):
        random = Random(int(seed))
        shown = (entry.tree and protocol.visible(entry.tree) for entry in expected)
        trivial = (tree and trivial_tree(predicted, tree, random) for tree in shown)
        offered = _entries(tree and _without_tags(tree) for tree in trivial)
    else:
        offered = _one_for_each(expected, predicted)
        require_phrases((entry.tree for entry in offered), "scoring brackets", offered[0].file)
    pairs = [(g.tree, p) for g, p in zip(expected, offered, strict=True) if g.tree]
    try:
        comparisons, details = protocol.compare([g for g, _ in pairs], [p.tree for _, p in pairs])
    except SentenceError as error:
        _, file, line = pairs[error.index][1]
        raise InputError(f"sentence {error.index + 1}: {error}", file, line or None) from None
    scored = [comparison for comparison in comparisons if comparison]
    if not scored:
        cause = f"no sentence can be scored under: {protocol.description}"
        raise InputError(cause, offered[0].file)
    units = (unit for tree, parse in pairs for unit in protocol.units(tree, parse.tree))
    return Score(
        protocol.description,
        len(scored),
        **statistics.scores(scored),
        intervals=statistics.bootstrap(scored, resamples, seed) if resamples else {},
        details=details,
        comparisons=comparisons,
        parts=breakdown.parts(units, by, protocol.labelled) if by else None,
    )


def paired_test(
    first: Score | AttachmentScore, second: Score | AttachmentScore, resamples: int, seed: int
) -> dict[str, Difference]:
    """For each metric, `first` minus `second`. Both must be scores on the same gold trees."""
    whole_number("resamples", resamples)
    whole_number("seed", seed)
    if not resamples:
        raise InputError("a paired test needs resamples")
    paired = partial(statistics.paired, resamples=resamples, seed=seed)
    if isinstance(first, AttachmentScore) and isinstance(second, AttachmentScore):
        lengths = [[row.gold for row in side.comparisons["heads"]] for side in (first, second)]
        if lengths[0] == lengths[1]:
            return attachment.by_metric(paired, first.comparisons, second.comparisons)
    elif isinstance(first, Score) and isinstance(second, Score):
        ours, theirs = ([row for row in side.comparisons if row] for side in (first, second))
        if first.protocol == second.protocol and len(ours) == len(theirs):
            return paired(ours, theirs)
    raise InputError("a paired test needs the same gold trees and the same protocol")


def _score_dependencies(
    gold: Trees, predicted: Trees | TrivialShape, resamples: int, seed: int, by: Aspect | None
) -> AttachmentScore:
    expected = _entries(gold)
    offered = _chains(expected, predicted) if isinstance(predicted, str) else _entries(predicted)
    for tree, file, line in expected + offered:
        if tree and not isinstance(tree, DependencyTree):
            cause = "the protocol ud needs dependency trees, and these are constituency trees"
            raise InputError(cause, file, line or None)
    if not any(entry.tree for entry in expected):
        raise InputError("there are no trees to score", expected[0].file)
    if len(offered) == len(expected):  # a gold tree that was skipped takes its parse with it
        offered = [parse for entry, parse in zip(expected, offered, strict=True) if entry.tree]
    expected = [entry for entry in expected if entry.tree]
    golds = [tree for tree, _, _ in expected if isinstance(tree, DependencyTree)]
    parses = [tree if isinstance(tree, DependencyTree) else None for tree, _, _ in offered]
    if len(parses) == len(golds) and all(map(_has_no_other_words, parses, golds)):
        sentences = list(map(attachment.compare, golds, parses))
        result = attachment.scored(sentences, {}, resamples, seed)
        units = chain.from_iterable(map(attachment.units, golds, parses))
        return replace(result, parts=breakdown.parts(units, by, True) if by else None)
    if by:
        cause = f"scores by {by} need the gold tokens and sentences, and these differ"
        raise InputError(cause, offered[0].file)
    return score_other_tokens(Text(expected, gold), Text(offered, predicted), resamples, seed)


def _has_no_other_words(parse: Tree | None, gold: Tree) -> bool:
    return parse is None or parse.words() == gold.words()


def _chains(gold: Sequence[Entry], predicted: str) -> list[Entry]:
    if predicted not in ("left", "right"):
        cause = "the baseline is left or right, the side of each word's head"
        raise InputError(f"for dependency trees, {cause}; not {predicted}")
    return _entries(entry.tree and chain_tree(entry.tree.words(), predicted) for entry in gold)


def _without_tags(tree: Tree) -> Tree:
    return with_tags(tree, (UNLABELLED if tag else "" for tag in tags(tree)))


def _with_top(tree: Tree) -> Tree:
    """As in a file, every wrapper counts as TOP, so that ROOT is no free bracket."""
    is_wrapper = tree.label in WRAPPERS and not isinstance(tree, DependencyTree)
    return Tree(TOP, tree.children) if is_wrapper and not tree.is_preterminal else tree


def _entries(trees: Trees) -> list[Entry]:
    if isinstance(trees, Treebank | StepsFile):
        entries = trees.entries
    else:
        entries = [Entry(tree and _with_top(tree), "", 0) for tree in trees]
    if not entries:
        raise InputError("there are no trees to score")
    return entries


def _one_for_each(gold: Sequence[Entry], predicted: Trees) -> list[Entry]:
    """One prediction for each gold entry. As in EVALB, a blank line can be a missing parse."""
    offered = _entries(predicted)
    line_counts = []
    if isinstance(predicted, Treebank) and not predicted.has_dependencies:
        line_counts = [text.removesuffix("\n").count("\n") + 1 for text in predicted.files.values()]
    if line_counts == [len(gold)]:
        lines: list[list[Tree]] = [[] for _ in gold]
        for tree, _, line in offered:
            lines[line - 1] += [tree] if tree else []
        trees = (Tree(TOP, row) if len(row) > 1 else next(iter(row), None) for row in lines)
        return [Entry(tree, offered[0].file, line) for line, tree in enumerate(trees, 1)]
    if len(offered) == len(gold):
        return offered
    wanted = sum(entry.tree is not None for entry in gold)
    if len(offered) != wanted:
        cause = f"has {len(offered)} trees, but there are {wanted} gold ones"
        raise InputError(cause, offered[0].file)
    rest = iter(offered)
    return [next(rest) if entry.tree else entry for entry in gold]

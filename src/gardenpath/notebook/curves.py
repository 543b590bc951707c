"""The public functions that find ceilings. Their keywords are the flags of the command."""

from collections.abc import Iterable
from fractions import Fraction
from math import inf
from pathlib import Path
from time import monotonic
from typing import Any

from gardenpath.ceilings import curve
from gardenpath.ceilings.result import Effort
from gardenpath.deadline import DEFAULT_TIME_LIMIT
from gardenpath.displayed import Rows
from gardenpath.errors import InputError
from gardenpath.files import PathName
from gardenpath.grammars.files.file_kinds import is_treebank
from gardenpath.grammars.files.notations import Notation
from gardenpath.grammars.pcfg import Grammar
from gardenpath.parsing.kinds import Builder, Direction, ParserName
from gardenpath.plugins import allow_code_in
from gardenpath.runner import ceiling_answers
from gardenpath.runner.arguments import as_grammar, as_trees, existing, is_path, ours, wrong_type
from gardenpath.runner.ceiling_answers import AnsweredCurve, Questions
from gardenpath.treebanks.conventions import Leaves
from gardenpath.trees.transforms import Side
from gardenpath.trees.tree import Tree

Data = Grammar | Iterable[Tree] | PathName
Bound = int | float | str | None  # unbounded if None, math.inf or "inf"


def ceiling(
    data: Data,
    parser: ParserName = "distance",
    lookahead: Bound | Iterable[Bound] = 0,
    *,
    beam: int = 1,
    **options: Any,
) -> AnsweredCurve:
    """The best exact match that any such parser can reach, at each lookahead.

    It takes the further keywords of `ceiling_curves`.
    """
    if not isinstance(parser, str) or isinstance(beam, Iterable):
        raise TypeError("ceiling takes one parser and one beam; ceiling_curves takes several")
    return ceiling_curves(data, [parser], lookahead, beams=[beam], **options)[0]


def ceiling_curves(
    data: Data,
    parsers: Iterable[ParserName],
    lookahead: Bound | Iterable[Bound] = 0,
    *,
    beams: Iterable[int] = (1,),
    lookback: Bound = None,
    direction: Direction = "left-to-right",
    binarise: Side = "right",
    builder: Builder = "algorithm-1",
    tags: bool = False,
    max_words: int | None = None,
    code: PathName | None = None,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    samples: int = Effort.samples,
    continuations: int | None = None,
    derivations: int = Effort.derivations,
    confidence: float = Effort.confidence,
    cores: int | None = None,
    seed: int = Effort.seed,
    explain: bool = False,
    paths: int = Questions.paths,
    witness: PathName | None = None,
    plot: PathName | None = None,
    predictions: Iterable[Tree | None] | PathName | None = None,
    reach: float | Fraction | None = None,
    f1: bool = False,
    notation: Notation | None = None,
    start: str | None = None,
    glob: str | None = None,
    skip_malformed: bool = False,
    leaves: Leaves | None = None,
    encoding: str | None = None,
) -> Rows[AnsweredCurve]:
    """A curve for each parser with each beam. They share their samples and the time limit."""
    if reach is not None and not 0 <= reach <= 1:
        raise InputError(f"reach is a fraction of 1, such as 0.95; not {reach}")
    inputs: list[Any] = [source for source in (data, predictions) if is_path(source)]
    ceiling_answers.check_files(plot, witness, map(existing, inputs))
    allow_code_in(code)
    reading: dict[str, Any] = {"glob": glob, "skip_malformed": skip_malformed, "encoding": encoding}
    source = _source(data, notation, start, reading | {"leaves": leaves})
    if isinstance(source, Grammar):
        reading |= ceiling_answers.AS_WRITTEN
        leaves = leaves or "literal"
    if predictions is not None:
        predictions = as_trees(predictions, may_be_missing=True, leaves=leaves, **reading)
    deadline = monotonic() + (inf if time_limit is None else time_limit)
    is_several = isinstance(lookahead, Iterable) and not isinstance(lookahead, str)
    lookaheads: Any = lookahead if is_several else [lookahead]
    curves = curve.ceiling_curves(
        source,
        parsers,
        list(map(_bound, lookaheads)),
        beams=beams,
        lookback=_bound(lookback),
        direction=direction,
        binarise=binarise,
        builder=builder,
        tags=tags,
        time_limit=time_limit,
        max_words=max_words,
        **vars(Effort(samples, derivations, confidence, seed, continuations, cores)),
    )
    accuracy = None if reach is None else Fraction(str(reach))
    trees: Any = predictions
    questions = Questions(explain, paths, accuracy, f1, trees)
    answered = Rows(AnsweredCurve(each, questions, deadline) for each in curves)
    if witness:
        ceiling_answers.write_and_replay(answered, witness, code)
    if plot:
        ceiling_answers.plot_answers(answered, plot, Path(str(data)).name if is_path(data) else "")
    return answered


def _source(
    data: Any, notation: Notation | None, start: str | None, reading: dict[str, Any]
) -> Any:
    """The grammar or the trees."""
    if is_path(data) and (notation or not is_treebank(data, reading["encoding"])):
        return as_grammar(data, notation=notation, start=start, encoding=reading["encoding"])
    if isinstance(data := ours(data), Grammar):
        return data
    if not (is_path(data) or isinstance(data, Iterable | Tree)):
        raise wrong_type(data, "a Grammar or trees, or the path of either")
    return as_trees(data, **reading)


def _bound(value: Any) -> Any:
    return None if value in ("inf", inf) else value

"""Finding ceilings."""

from collections.abc import Iterable, Mapping, Sequence
from math import inf
from pathlib import Path
from time import monotonic
from typing import Any, Literal, Unpack, get_args, overload

from gardenpath.api.ceilings.answers import (
    AnsweredCurve,
    Questions,
    as_predictions,
    plot_answers,
    write_and_replay,
)
from gardenpath.api.ceilings.labelled_f1 import F1Curve
from gardenpath.api.ceilings.options import (
    Bound,
    CeilingOptions,
    refuse_for_labelled_f1,
    refuse_idle_options,
)
from gardenpath.api.inputs.values import (
    GrammarLike,
    TreesLike,
    as_grammar,
    as_trees,
    existing,
    holds_trees,
    is_path,
    naming,
    ours,
    wrong_type,
)
from gardenpath.ceilings import curve
from gardenpath.ceilings.metrics import Metric
from gardenpath.grammars.pcfg import Grammar
from gardenpath.parsing.kinds import ParserName, is_users_system
from gardenpath.support.activity import activity
from gardenpath.support.deadline import DEFAULT_TIME_LIMIT
from gardenpath.support.displayed import Rows
from gardenpath.support.errors import InputError
from gardenpath.support.number_checks import seconds, share, whole_number, whole_number_or_none
from gardenpath.support.overwriting import check_outputs
from gardenpath.support.plugins import allow_code_in
from gardenpath.support.type_checks import require_type, type_checked
from gardenpath.trees.dependencies import DependencyTree
from gardenpath.trees.tree import Tree

_USUAL_PATHS = 3
_NEEDS_A_GRAMMAR = (
    "the ceiling on labelled F1 needs a grammar, since a treebank's sentences could be learnt by "
    "heart; gardenpath induce counts one from phrase trees"
)


@overload
def ceiling(
    data: GrammarLike | TreesLike,
    parser: ParserName | None = None,
    lookahead: Bound | Iterable[Bound] = 0,
    *,
    beam: int = 1,
    metric: Literal["exact_match"] = "exact_match",
    **options: Unpack[CeilingOptions],
) -> AnsweredCurve: ...
@overload
def ceiling(
    data: GrammarLike,
    *,
    lookahead: Bound | Iterable[Bound] = 0,
    metric: Literal["labelled_f1"],
    **options: Unpack[CeilingOptions],
) -> F1Curve: ...
@type_checked
def ceiling(
    data: GrammarLike | TreesLike,
    parser: ParserName | None = None,
    lookahead: Bound | Iterable[Bound] = 0,
    *,
    beam: int = 1,
    metric: Metric = "exact_match",
    **options: Unpack[CeilingOptions],
) -> AnsweredCurve | F1Curve:
    """The best exact match, or labelled F1, that any such parser can reach at each lookahead.

    The parser is by default `distance`, or `arc-standard` for dependency trees. For several
    parsers or beams, there is `ceiling_curves`. The further keywords are the command's flags.
    """
    curve: AnsweredCurve | F1Curve = _curves(data, parser, lookahead, beam, metric, options)[0]
    return curve


@overload
def ceiling_curves(
    data: GrammarLike | TreesLike,
    parsers: ParserName | Iterable[ParserName] | None = None,
    lookahead: Bound | Iterable[Bound] = 0,
    *,
    beams: int | Iterable[int] = 1,
    metric: Literal["exact_match"] = "exact_match",
    **options: Unpack[CeilingOptions],
) -> Rows[AnsweredCurve]: ...
@overload
def ceiling_curves(
    data: GrammarLike,
    *,
    lookahead: Bound | Iterable[Bound] = 0,
    metric: Literal["labelled_f1"],
    **options: Unpack[CeilingOptions],
) -> Rows[F1Curve]: ...
@type_checked
def ceiling_curves(
    data: GrammarLike | TreesLike,
    parsers: ParserName | Iterable[ParserName] | None = None,
    lookahead: Bound | Iterable[Bound] = 0,
    *,
    beams: int | Iterable[int] = 1,
    metric: Metric = "exact_match",
    **options: Unpack[CeilingOptions],
) -> Rows[Any]:
    """A curve for each parser with each beam. They share their samples and the time limit."""
    return _curves(data, parsers, lookahead, beams, metric, options)


def _curves(
    data: Any,
    parsers: object,
    lookahead: object,
    beams: object,
    metric: Metric,
    options: CeilingOptions,
) -> Rows[Any]:
    if metric not in get_args(Metric):
        raise InputError(f"the metric must be {' or '.join(get_args(Metric))}, not {metric!r}")
    lookaheads = [_bound("lookahead", ahead) for ahead in _several(lookahead)]
    beams = [whole_number("the beam", beam, 1) for beam in _several(beams)]
    settings, questions = _settings(options), _questions(options)
    witness, plot = options.get("witness"), options.get("plot")
    predictions = options.get("predictions")
    check_outputs([plot, witness], [existing(f) for f in (data, predictions) if is_path(f)])
    if plot:
        from gardenpath.plots.style import checked_suffix  # matplotlib is slow to import

        checked_suffix(Path(plot))

    source = _grammar_or_trees(data, options)
    is_grammar, title = isinstance(source, Grammar), Path(data).name if is_path(data) else ""
    if metric == "labelled_f1":
        refuse_for_labelled_f1({**options, **settings, "parser": parsers, "beam": beams != [1]})
        if not is_grammar:
            raise InputError(_NEEDS_A_GRAMMAR, data if is_path(data) else None)
        refuse_idle_options(options, [], is_grammar, is_path(data))
        with naming(data):
            f1_curve = F1Curve(source, lookaheads, settings, options.get("explain", False))
        if plot:
            plot_answers([f1_curve], plot, title)
        return Rows([f1_curve])
    if parsers is None:
        has_arcs = not is_grammar and isinstance(next(iter(source), None), DependencyTree)
        parsers = "arc-standard" if has_arcs else "distance"
    names = _several(parsers)
    require_type("parsers", names, Sequence[str])
    code = (options.get("code") or ".") if any(map(is_users_system, names)) else None
    allow_code_in(code)
    refuse_idle_options(options, names, is_grammar, is_path(data))
    trees = None if predictions is None else as_predictions(predictions, is_grammar, options)

    deadline = monotonic() + settings["time_limit"]
    with naming(data):
        found = curve.ceiling_curves(source, names, lookaheads, beams=beams, **settings)
        curves = Rows(AnsweredCurve(each, questions, trees, deadline) for each in found)
    if witness:
        write_and_replay(curves, witness, code)
    if plot:
        with activity(f"drawing {plot}"):
            plot_answers(curves, plot, title)
    return curves


def _settings(options: Mapping[str, Any]) -> dict[str, Any]:
    """Those of the options that change the search. It has its own defaults for the others."""
    choices = "direction", "binarise", "builder", "tags"
    settings = {name: options[name] for name in choices if name in options}
    for name in "max_words", "samples", "continuations", "derivations", "seed", "cores":
        if options.get(name) is not None:
            settings[name] = whole_number(name, options[name], 1 if name == "cores" else 0)
    if "confidence" in options:
        settings["confidence"] = float(share("the confidence", options["confidence"]))
    time_limit = options.get("time_limit", DEFAULT_TIME_LIMIT)
    settings["time_limit"] = inf if time_limit is None else seconds("time_limit", time_limit)
    settings["lookback"] = _bound("lookback", options.get("lookback"))
    return settings


def _questions(options: CeilingOptions) -> Questions:
    """Asking for a number of garden paths is asking for the explanation."""
    paths, reach = whole_number_or_none("paths", options.get("paths"), 1), options.get("reach")
    return Questions(
        paths=paths or (_USUAL_PATHS if options.get("explain") else 0),
        reach=None if reach is None else share("reach", reach),
        f1=options.get("f1", False),
    )


def _grammar_or_trees(data: object, options: CeilingOptions) -> Any:
    if is_path(data):
        return as_trees(data, options) if holds_trees(data, options) else as_grammar(data, options)
    if not isinstance(data := ours(data), Grammar | Iterable | Tree):
        raise wrong_type(data, "a Grammar or trees, or the path of either")
    return data if isinstance(data, Grammar) else as_trees(data)


def _several(value: object) -> list[Any]:
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]


def _bound(name: str, value: object) -> int | None:
    is_unbounded = isinstance(value, str | float) and value in ("inf", inf)
    return None if is_unbounded else whole_number_or_none(name, value)

"""The command `score`."""

from argparse import Namespace
from typing import Any

from gardenpath.cli import flags
from gardenpath.cli.flags import Commands, FileName, add_command, at_least, keywords
from gardenpath.cli.output import emit
from gardenpath.scoring.trivial_trees import TRIVIAL_SHAPES
from gardenpath.support.errors import InputError
from gardenpath.treebanks.word_filters import WORD_FILTERS


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "score", _score, "score predicted trees or a baseline")
    add = parser.add_argument
    add("gold", metavar="GOLD", type=FileName)
    add("predicted", metavar="PREDICTED", nargs="?", type=FileName)
    add("--baseline", choices=TRIVIAL_SHAPES, help="in place of PREDICTED")
    add(
        "--protocol",
        choices=("evalb", "unsupervised", "ud"),
        help="default on CoNLL: ud; on other steps: evalb",
    )
    add("--params", metavar="FILE", help="evalb: a .prm file; default: as COLLINS.prm")
    add("--word-filter", choices=WORD_FILTERS, help="unsupervised: default penn")
    steps = "PREDICTED has steps, as from predict --incremental; adds delay and edit overhead"
    add("--incremental", action="store_true", help=steps)
    add("--by", choices=("label", "length"), help="also score the brackets or arcs of each")
    paired = "a paired test: predictions or a baseline"
    add("--against", metavar="OTHER", type=_baseline_or_file, help=paired)
    add("--resamples", metavar="N", type=at_least(0), default=1000, help="default: 1000")
    add("--seed", metavar="S", type=at_least(0), default=0, help="default: 0")
    flags.add_treebank_options(parser)
    flags.add_encoding_option(parser)


def _baseline_or_file(text: str) -> str:
    return text if text in TRIVIAL_SHAPES else FileName(text)


def _score(options: Namespace) -> None:
    from gardenpath.api.scores import score_files
    from gardenpath.scoring import attachment, statistics
    from gardenpath.scoring.statistics import title

    if (options.predicted is None) == (options.baseline is None):
        raise InputError("give either a file of predictions or --baseline")
    if options.baseline and options.incremental:
        raise InputError("--incremental needs a file of steps; a baseline has none")
    result, differences = score_files(
        predicted=options.baseline or options.predicted,
        **keywords(options, "predicted", "baseline"),
    )
    is_of_arcs = isinstance(result, attachment.AttachmentScore)
    metrics = attachment.METRICS if is_of_arcs else statistics.METRICS
    record = {
        key: value
        for key, value in vars(result).items()
        if key != "comparisons" and value is not None
    }
    lines = [f"{result.sentences} sentences; percent, with 95% bootstrap intervals"]
    for metric in metrics:
        own = result.details.get(metric, record[metric])
        beside = f"  (EVALB {own:.2f})" if f"{own:.2f}" != f"{record[metric]:.2f}" else ""
        score = _with_interval(result, metric)
        lines.append(f"{title(metric):12} {score}  {result.protocol}{beside}")
    if options.incremental:
        lines.append(
            f"{'delay':12} {_with_interval(result, 'delay')}  words, the mean of the items"
        )
        lines.append(f"edit overhead{_with_interval(result, 'edit_overhead')}")
    if left_out := _left_out_by_evalb(result.details):
        lines.append(f"EVALB leaves out {left_out} of the sentences; the rest is its own summary")
    if "aligned_words" in result.details:
        lines.append("the tokens or sentences are not the gold ones, so UAS and LAS are F1 scores")
    lines += _detail_lines({k: v for k, v in result.details.items() if k not in metrics})
    if result.parts:
        lines += _part_lines(result.parts)
    if differences:
        record["against"] = {metric: value._asdict() for metric, value in differences.items()}
        lines.append(f"minus {options.against}, paired; p is two-sided")
        lines += [
            f"{title(metric):12} {value:+6.2f}  [{low:+6.2f}, {high:+6.2f}]  p = {p_value:.3g}"
            for metric, (value, (low, high), p_value) in differences.items()
        ]
    emit(options, record, "\n".join(lines))


def _with_interval(result: Any, metric: str) -> str:
    value, ends = getattr(result, metric), result.intervals.get(metric)
    return f"{value:6.2f}  [{ends[0]:6.2f}, {ends[1]:6.2f}]" if ends else f"{value:6.2f}"


def _part_lines(parts: list[dict[str, Any]]) -> list[str]:
    def shown(value: Any) -> str:
        return f"{value:.2f}" if isinstance(value, float) else "-" if value is None else str(value)

    rows = [[key.replace("f1", "F1") for key in parts[0]]]
    rows += [list(map(shown, part.values())) for part in parts]
    width = max(len(row[0]) for row in rows)
    return [name.ljust(width) + "".join(f"{cell:>11}" for cell in cells) for name, *cells in rows]


def _left_out_by_evalb(details: dict[str, Any]) -> int:
    return int(details["errors"] + details["skipped"]) if "errors" in details else 0


def _detail_lines(details: dict[str, object]) -> list[str]:
    from gardenpath.scoring.statistics import title

    def shown(key: str, value: Any) -> str:
        if not isinstance(value, float):
            return str(value)
        return f"{value:.2f}%" if key == "words_removed" else f"{value:.2f}"

    def pairs(values: dict[str, Any]) -> str:
        plain = {key: value for key, value in values.items() if not isinstance(value, dict | None)}
        return ", ".join(f"{title(key)} {shown(key, value)}" for key, value in plain.items())

    nested = [f"{key}: {pairs(value)}" for key, value in details.items() if isinstance(value, dict)]
    return [pairs(details), *nested]

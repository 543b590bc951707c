"""`replicate`, `report`, `fetch`, `verify` and `init`."""

import os
import shlex
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from typing import TYPE_CHECKING

from gardenpath.cli import flags
from gardenpath.cli.flags import Commands, add_command, at_least, keywords
from gardenpath.cli.output import emit
from gardenpath.support.activity import activity, note

if TYPE_CHECKING:
    from gardenpath.pipeline.launching.time_estimates import RuleCost

_LONGER_PRESETS = "extended, treebanks, treebank-grammars, dependencies, unsupervised, garden-paths"


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "replicate", _replicate, "run the workflow into results/")
    parser.add_argument("targets", nargs="*", metavar="TARGET", help="only these figures or tables")
    presets = f"paper (default), smoke, {_LONGER_PRESETS} or full"
    parser.add_argument("--preset", metavar="NAME", help=presets)
    flags.add_config_option(parser, "a YAML file that overrides the preset")
    parser.add_argument("--directory", metavar="DIR", default=".", help="holds results/ and build/")
    parser.add_argument("--dry-run", "-n", action="store_true", help="say what would run, and why")
    _add_machine_options(parser)
    parser.set_defaults(snakemake_flags=[])
    parser.epilog = "Anything after -- goes to Snakemake."

    parser = add_command(commands, "report", _report, "redraw figures and pages from the tables")
    add, source = parser.add_argument, parser.add_mutually_exclusive_group()
    add("targets", nargs="*", metavar="FIGURE", help="only these figures or tables")
    source.add_argument("--preset", metavar="NAME", help="for results/NAME; default: paper")
    source.add_argument("--results", metavar="DIR", help="any folder of results")
    add("--article", action="store_true", help="build article.pdf from the results of all presets")
    add("--output", "-o", metavar="DIR", help="default: beside the tables")
    add("--width", metavar="INCHES", type=float, help="of each figure; needs -o")
    add("--font-size", metavar="POINTS", type=float, help="of its labels; needs -o")
    add(
        "--panel",
        dest="panels",
        metavar="N",
        type=at_least(1),
        action="append",
        default=[],
        help="keep only this panel of one figure, counted row by row; may be repeated; needs -o",
    )
    add("--cores", metavar="N", type=at_least(1), help="default: all")

    parser = add_command(commands, "fetch", _fetch, "download treebanks and models beforehand")
    parser.add_argument("--preset", metavar="NAME", help="default: treebanks, or the config's own")
    flags.add_config_option(parser, "a YAML file that overrides the preset")

    parser = add_command(commands, "verify", _verify, "compare a fresh run with the baseline")
    presets = f"paper (the default), {_LONGER_PRESETS} or smoke"
    parser.add_argument("--preset", metavar="NAME", help=presets)
    parser.add_argument("--exact", action="store_true", help="leave out all that is trained")
    place = parser.add_mutually_exclusive_group()
    place.add_argument("--directory", metavar="DIR", help="run here, not in a temporary folder")
    place.add_argument("--results", metavar="DIR", help="compare these results, and run nothing")
    _add_machine_options(parser)

    parser = add_command(commands, "init", _init, "write a small config for your own experiment")
    parser.add_argument("file", nargs="?", default="gardenpath.yaml", help="default: %(default)s")
    parser.add_argument("--grammar", metavar="FILE", help="to train and bound parsers on")
    parser.add_argument("--treebank", metavar="FILE", help="likewise; a folder or zip too")
    flags.add_file_options(parser)


def _add_machine_options(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("where the jobs run").add_argument
    add("--cores", metavar="N", type=at_least(1), help="default: all")
    add("--profile", metavar="NAME", help="slurm, or the folder of any Snakemake profile")
    add("--account", metavar="NAME", help="for SLURM")
    add("--partition", metavar="NAME", help="for SLURM")
    add("--gpu-partition", metavar="NAME", help="for the jobs that follow device: cuda")
    add("--scratch", metavar="DIR", help="keep build/ there")


def _replicate(options: Namespace) -> None:
    from gardenpath.api.workflow import replicate

    outcome = replicate(**keywords(options))
    if not outcome.jobs:
        lines = [] if options.snakemake_flags else [f"Nothing to do for {outcome.results}."]
    elif options.dry_run:
        lines = [*outcome.reasons, "", *_plan(outcome.rules, options)]
    else:
        lines = [f"{outcome.jobs} jobs ran. The results are in {outcome.results}."]
    record = vars(outcome) | {"results": str(outcome.results)}
    record["rules"] = {rule: cost._asdict() for rule, cost in outcome.rules.items()}
    emit(options, record, "\n".join(lines))


def _plan(rules: "dict[str, RuleCost]", options: Namespace) -> Iterator[str]:
    """The jobs by rule, and a rough time for all."""
    width = max(map(len, rules))
    yield f"{'rule':{width}}  jobs  processor time"
    for rule, (jobs, seconds) in rules.items():
        yield f"{rule:{width}}  {jobs:4}  {_duration(seconds) if seconds else ''}".rstrip()
    jobs, seconds = (sum(column) for column in zip(*rules.values(), strict=True))
    cores = options.cores or os.cpu_count() or 1
    # The slowest rule's jobs can use no more cores than there are of them.
    busy = min(cores, next(iter(rules.values())).jobs)
    time = f"{_duration(seconds / busy)} on {cores} core{'s' * (cores > 1)}"
    if options.profile not in (None, "default"):
        time = f"{_duration(seconds)} of processor time"
    yield f"\n{jobs} jobs would run, in roughly {time}."
    yield "A slow machine can take three times as long."


def _duration(seconds: float) -> str:
    for unit, length in ("day", 86400), ("hour", 3600), ("minute", 60):
        if seconds >= 2 * length:
            return f"{seconds / length:,.0f} {unit}s"
    return f"{seconds:.0f} second{'s' * (round(seconds) != 1)}"


def _report(options: Namespace) -> None:
    from gardenpath.api.workflow import report

    drawn = report(**keywords(options))
    paths = "\n".join(str(drawn.folder / file) for file in drawn.files)
    summary = f"{len(drawn.files)} files are drawn, in {drawn.folder}."
    text = paths if options.targets or options.article else summary
    emit(options, vars(drawn) | {"folder": str(drawn.folder)}, text)


def _fetch(options: Namespace) -> None:
    from gardenpath.api.workflow import fetch

    for item in (fetched := fetch(**keywords(options))):
        emit(options, item._asdict(), f"{item.name}: {item.location}\n  {item.licence}")
    if not fetched:
        note("This config downloads nothing.")


def _verify(options: Namespace) -> int:
    from gardenpath.api.workflow import verify

    outcome = verify(**keywords(options))
    count = len(outcome.differences)
    found = f"{count or 'No'} difference{'s' * (count != 1)}"
    verdict = f"{found} from the baseline of {outcome.preset}, in {len(outcome.tables)} tables."
    lines = [*outcome.differences, *(f"Note: {text}." for text in outcome.notes), verdict]
    emit(options, vars(outcome), "\n".join(lines))
    return 1 if count else 0


def _init(options: Namespace) -> None:
    from gardenpath.api.workflow import write_starter_config

    with activity("reading the data"):
        write_starter_config(**keywords(options))
    command = f"gardenpath replicate --config {shlex.quote(options.file)}"
    emit(options, {"file": options.file}, f"Wrote {options.file}. Run it with: {command}")

"""`replicate` and `init`."""

from argparse import Namespace

from gardenpath.cli.output import Commands, add_command, at_least, emit, note


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "replicate", _replicate, "run the workflow into results/")
    parser.add_argument("targets", nargs="*", metavar="TARGET", help="only these figures or tables")
    parser.add_argument(
        "--preset", metavar="NAME", help="paper (the default), smoke, extended or full"
    )
    parser.add_argument("--config", metavar="FILE", help="a YAML file that overrides the preset")
    parser.add_argument("--directory", metavar="DIR", default=".", help="holds results/ and build/")
    parser.add_argument("--cores", metavar="N", type=at_least(1), help="default: all")
    parser.add_argument("--profile", metavar="NAME", help="a Snakemake profile, by name or folder")
    parser.add_argument("--dry-run", "-n", action="store_true", help="say what would run, and why")
    parser.epilog = "Anything after -- goes to Snakemake."

    parser = add_command(commands, "init", _init, "write a commented config to start from")
    parser.add_argument("file", nargs="?", default="gardenpath.yaml", help="default: %(default)s")


def _replicate(options: Namespace) -> int:
    from gardenpath.pipeline.launcher import WorkflowError, replicate

    try:
        outcome = replicate(
            options.preset,
            options.config,
            directory=options.directory,
            cores=options.cores,
            profile=options.profile,
            dry_run=options.dry_run,
            targets=options.targets,
            snakemake_flags=options.snakemake_flags,
        )
    except WorkflowError as error:
        note(f"gardenpath: error: {error}")
        return 1
    if not outcome.jobs:
        lines = [] if options.snakemake_flags else [f"Nothing to do for {outcome.results}."]
    elif options.dry_run:
        lines = [*outcome.reasons, f"{outcome.jobs} jobs would run."]
    else:
        lines = [f"{outcome.jobs} jobs ran. The results are in {outcome.results}."]
    emit(options, vars(outcome) | {"results": str(outcome.results)}, "\n".join(lines))
    return 0


def _init(options: Namespace) -> None:
    from gardenpath.pipeline.starter import write_starter_config

    write_starter_config(options.file)
    text = f"Wrote {options.file}. Edit it, then pass it to gardenpath replicate --config."
    emit(options, {"file": options.file}, text)

"""Starts Snakemake on the bundled workflow, and reports what it does."""

import os
import re
import subprocess
import sys
from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from pathlib import Path

from tqdm import tqdm

from gardenpath.config.loading import load_config
from gardenpath.config.problems import nearest
from gardenpath.config.schema import Config
from gardenpath.config.user_grammars import entry_grammar
from gardenpath.errors import InputError
from gardenpath.files import PathName, write_text
from gardenpath.locations import STATE, WORKFLOW
from gardenpath.recovery.run_lock import VARIABLE, exclusive_run
from gardenpath.reporting.figure_catalogue import figures as all_figures
from gardenpath.reporting.table_catalogue import TABLES
from gardenpath.runner.failures import failure_message
from gardenpath.runner.site import variable
from gardenpath.tracking.fingerprints import digest
from gardenpath.treebanks.public import PUBLIC
from gardenpath.treebanks.splitting import KEYS, split_files

_JOB = re.compile(r"Job \d+: (.*)")
_TOTAL = re.compile(r"total\s+(\d+)")
_PROGRESS = re.compile(r"(\d+) of (\d+) steps \(")
_REFUSAL = "gardenpath: error: "  # from the Snakefile, before any job


class WorkflowError(RuntimeError):
    """Snakemake or one of its jobs failed."""


@dataclass
class Replication:
    results: Path
    jobs: int = 0  # that ran, or would run
    reasons: list[str] = field(default_factory=list)  # one line a job


def replicate(
    preset: str | None = None,
    config: PathName | None = None,
    *,
    directory: PathName = ".",
    cores: int | None = None,
    profile: str | None = None,
    dry_run: bool = False,
    targets: Sequence[str] = (),
    snakemake_flags: Sequence[str] = (),
    account: str | None = None,
    partition: str | None = None,
    gpu_partition: str | None = None,
    scratch: PathName | None = None,
) -> Replication:
    """Bring `directory`/results/<name>/ up to date, or only the figures and tables in `targets`."""
    folder = Path(directory).absolute()
    settings = load_config([config] if config else [], preset, folder)
    for entry in settings.grammars.values():
        if entry.file:
            entry_grammar(entry)  # so that its errors and warnings come before Snakemake starts
    _announce_treebanks(settings)
    command = [sys.executable, "-m", "snakemake", *map(_target, targets)]
    command += ["--snakefile", str(WORKFLOW / "Snakefile"), "--directory", str(folder)]
    command += ["--configfile", str(_frozen(settings, folder)), "--nocolor", "--nolock"]
    command += ["--rerun-incomplete", "--cores", str(cores or "all")]
    command += ["--local-cores", str(cores)] if cores else []
    command += ["--workflow-profile", str(_profile(profile or "default"))]
    command += [*(["--dry-run"] if dry_run else []), *snakemake_flags]
    site = {"account": account, "partition": partition, "gpu_partition": gpu_partition}
    site["scratch"] = str(Path(scratch).expanduser().absolute()) if scratch else None
    environment = os.environ | {variable(key): value for key, value in site.items() if value}
    outcome = Replication(Path(directory, "results", settings.name))
    with nullcontext("") if dry_run else exclusive_run(folder) as token:
        process = subprocess.Popen(
            command,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
            env=environment | {"PYTHONUNBUFFERED": "1", VARIABLE: token},
        )
        assert process.stdout
        try:
            lines = _follow(process.stdout, outcome, dry_run, echo=bool(snakemake_flags))
        except BaseException:  # Ctrl-C: leaving the block ends the jobs, and any can be redone
            process.kill()
            raise
        finally:
            process.stdout.close()
            process.wait()
    if refusal := next((line for line in lines if line.startswith(_REFUSAL)), None):
        raise InputError(refusal.removeprefix(_REFUSAL))
    if process.returncode:
        raise WorkflowError(failure_message(lines, folder, folder / "build" / settings.name))
    return outcome


def _announce_treebanks(settings: Config) -> None:
    """Licences, and the errors and warnings of a user's own files, come before Snakemake starts."""
    for name, entry in settings.treebanks.items():
        if entry.source:
            print(f"{name}: {PUBLIC[entry.source].notice}", file=sys.stderr)
        elif entry.file:
            split_files(entry.file, **entry.model_dump(include=KEYS))


def _target(target: str) -> str:
    """A figure or table, by its name or by its path in results/."""
    name, known = Path(target).stem, ["all", *all_figures(), *TABLES]
    if target.startswith("build/"):
        return target
    if name not in known:
        raise InputError(f"there is no figure or table {name!r}; {nearest(name, known)}")
    return name


def _profile(name: str) -> Path:
    for folder in Path(name), WORKFLOW / "profiles" / name:
        if any(folder.glob("*.yaml")):
            return folder.absolute()
    known = sorted(path.name for path in (WORKFLOW / "profiles").iterdir())
    raise InputError(f"there is no profile {name!r}; {nearest(name, known)}")


def _frozen(settings: Config, folder: Path) -> Path:
    """The resolved config as a file, so that an edit during the run cannot reach it."""
    text = settings.model_dump_json(exclude_unset=True, indent=1)
    path = folder / STATE / "configs" / f"{digest(text)}.json"
    write_text(path, text)
    return path


def _follow(output: Iterable[str], outcome: Replication, dry_run: bool, echo: bool) -> list[str]:
    lines = []
    with tqdm(unit="job", disable=True if dry_run or echo else None, leave=False) as bar:
        for line in output:
            lines.append(line.rstrip())
            if echo:
                sys.stderr.write(line)
            if total := _TOTAL.match(line):
                outcome.jobs = bar.total = int(total[1])
            elif (job := _JOB.match(line)) and job[1] not in outcome.reasons:  # not a retry
                outcome.reasons.append(job[1])
                if bar.disable and not dry_run and not echo:
                    print(f"[{len(outcome.reasons)}/{outcome.jobs}] {job[1]}", file=sys.stderr)
            elif done := _PROGRESS.match(line):
                bar.update(int(done[1]) - bar.n)
    return lines

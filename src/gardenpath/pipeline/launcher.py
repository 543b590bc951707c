"""Starts Snakemake on the bundled workflow, and reports what it does."""

import os
import re
import subprocess
import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from tqdm import tqdm

from gardenpath.errors import InputError
from gardenpath.files import PathName, write_text
from gardenpath.pipeline.config import load_config
from gardenpath.pipeline.fingerprints import digest
from gardenpath.pipeline.locations import STATE, WORKFLOW
from gardenpath.pipeline.problems import nearest
from gardenpath.pipeline.schema import Config
from gardenpath.pipeline.user_grammars import entry_grammar
from gardenpath.reporting.catalogue import FIGURES, TABLES

_JOB = re.compile(r"Job \d+: (.*)")
_TOTAL = re.compile(r"total\s+(\d+)")
_PROGRESS = re.compile(r"(\d+) of (\d+) steps \(")
_LOG = re.compile(r"\s*log: (.*?) \(check log")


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
) -> Replication:
    """Bring `directory`/results/<name>/ up to date, or only the figures and tables in `targets`."""
    folder = Path(directory).absolute()
    settings = load_config([config] if config else [], preset, folder)
    for entry in settings.grammars.values():
        if entry.file:
            entry_grammar(entry)  # so that its errors and warnings come before Snakemake starts
    command = [sys.executable, "-m", "snakemake", *map(_target, targets)]
    command += ["--snakefile", str(WORKFLOW / "Snakefile"), "--directory", str(folder)]
    command += ["--configfile", str(_frozen(settings, folder)), "--nocolor"]
    command += ["--cores", str(cores or "all")]
    command += ["--workflow-profile", str(_profile(profile or "default"))]
    command += [*(["--dry-run"] if dry_run else []), *snakemake_flags]
    outcome = Replication(Path(directory, "results", settings.name))
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
        env=os.environ | {"PYTHONUNBUFFERED": "1"},
    ) as process:
        assert process.stdout
        lines = _follow(process.stdout, outcome, dry_run, echo=bool(snakemake_flags))
    if process.returncode:
        raise WorkflowError(_failure(lines, folder))
    return outcome


def _target(target: str) -> str:
    """A figure or table, by its name or by its path in results/."""
    name, known = Path(target).stem, ["all", *FIGURES, *TABLES]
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
            elif job := _JOB.match(line):
                outcome.reasons.append(job[1])
                if bar.disable and not dry_run and not echo:
                    print(f"[{len(outcome.reasons)}/{outcome.jobs}] {job[1]}", file=sys.stderr)
            elif done := _PROGRESS.match(line):
                bar.update(int(done[1]) - bar.n)
    return lines


def _failure(lines: list[str], folder: Path) -> str:
    logs = dict.fromkeys(folder / match[1] for match in map(_LOG.match, lines) if match)
    reports = [
        "\n".join(
            [f"a job failed; its log {log} ends:", *log.read_text("utf-8").splitlines()[-12:]]
        )
        for log in logs
        if log.is_file()
    ]
    return "\n".join(reports or ["Snakemake failed:", *lines[-20:]])

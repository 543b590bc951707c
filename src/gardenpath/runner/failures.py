"""From Snakemake's output to a message that names the failed job's log and shows the cause."""

import re
import shutil
from collections.abc import Iterator
from pathlib import Path

from gardenpath.tracking.records import FINISHED

_LOGS = re.compile(r"\s*log: (.*?) \(check log")
_SLURM = re.compile(r"SLURM-job '\w+' failed.*?status is: '\w+'|SLURM sbatch failed.*")
_LINES_SHOWN = 12
_NEARLY_FULL = 20 * 2**20  # bytes; Snakemake frees a little when it clears up after a failure


def failure_message(lines: list[str], folder: Path, build: Path) -> str:
    names = [name for match in map(_LOGS.match, lines) if match for name in match[1].split(", ")]
    logs = [folder / name for name in dict.fromkeys(names) if name.startswith("build/")]
    reports = [report for log in logs for report in _report(log)]
    reports += dict.fromkeys(match[0] for match in map(_SLURM.search, lines) if match)
    reports = reports or ["Snakemake failed:", *lines[-20:]]
    for place in dict.fromkeys(path.resolve() for path in (folder, build) if path.exists()):
        if (free := shutil.disk_usage(place).free) < _NEARLY_FULL:
            reports.append(
                f"The disk is full: {place} has {free // 1024} kB free. "
                "Make room, and run the same command again."
            )
            break
    return "\n".join(reports)


def _report(log: Path) -> Iterator[str]:
    ending = log.read_text("utf-8", "replace").splitlines()[-_LINES_SHOWN:] if log.is_file() else []
    if not ending:
        yield f"a job failed and its log {log} is empty: it was killed, or could not start or write"
    elif not ending[-1].startswith(FINISHED):  # else a retry succeeded
        yield "\n".join([f"a job failed; its log {log} ends:", *ending])

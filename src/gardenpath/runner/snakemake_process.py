"""Runs Snakemake, and follows its jobs through the events that our logger plugin sends."""

import json
import os
import shlex
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from tqdm import tqdm

from gardenpath.activity import note
from gardenpath.errors import InputError, WorkflowError
from gardenpath.runner.failures import Event, failure_message
from gardenpath.tracking.records import changes, job_record, read_job_record


def run_snakemake(
    arguments: Sequence[object],
    folder: Path,
    environment: Mapping[str, str],
    *,
    dry_run: bool = False,
    echo: bool = False,
) -> list[str]:
    """Run it in `folder`, and say of each job why it ran. `echo` shows Snakemake's own output."""
    command = [sys.executable, "-m", "snakemake", *map(str, arguments), "--directory", str(folder)]
    command += ["--logger", "gardenpath", "--nocolor", *(["--dry-run"] if dry_run else [])]
    reading, writing = os.pipe()
    with os.fdopen(reading) as lines, tempfile.TemporaryFile("w+", errors="replace") as console:
        process = subprocess.Popen(
            command,
            stdout=2 if echo else console,
            stderr=subprocess.STDOUT,
            pass_fds=[writing],
            env={**os.environ, **environment, "GARDENPATH_EVENTS": str(writing)},
        )
        os.close(writing)
        try:
            reasons, errors = _follow(map(json.loads, lines), folder, quiet=dry_run or echo)
            process.wait()
        finally:  # after Ctrl-C the caller ends the jobs, and any can be redone
            process.kill()
            process.wait()
        if refusal := next((error["refusal"] for error in errors if error.get("refusal")), None):
            raise InputError(refusal)
        if process.returncode:
            console.seek(0)
            raise WorkflowError(failure_message(errors, console.read(), folder))
    return reasons


@contextmanager
def unwinding_on_signals() -> Iterator[None]:
    """Let SIGTERM and SIGHUP leave through the enclosed blocks, as Ctrl-C does."""

    def leave(number: int, frame: Any) -> None:
        raise SystemExit(128 + number)

    is_main = threading.current_thread() is threading.main_thread()
    numbers = [signal.SIGTERM, signal.SIGHUP] if is_main else []
    unhandled = [number for number in numbers if signal.getsignal(number) == signal.SIG_DFL]
    for number in unhandled:
        signal.signal(number, leave)
    try:
        yield
    finally:
        for number in unhandled:
            signal.signal(number, signal.SIG_DFL)


def _follow(events: Iterable[Event], folder: Path, quiet: bool) -> tuple[list[str], list[Event]]:
    reasons: dict[int, str] = {}
    errors = []
    with tqdm(unit="job", disable=True if quiet else None, leave=False) as bar:
        for event in events:
            if event["level"] == "ERROR":
                errors.append(event)
            elif event["event"] == "run_info":
                bar.total = event["stats"]["total"]
            elif event["event"] == "progress":
                bar.update(event["done"] - bar.n)
            elif event["event"] == "job_info" and event["jobid"] not in reasons:  # not a retry
                reasons[event["jobid"]] = reason = _reason(event, folder)
                if bar.disable and not quiet:
                    note(f"[{len(reasons)}/{bar.total}] {reason}")
    return list(reasons.values()), errors


def _reason(job: Event, folder: Path) -> str:
    """Name a job and say why it has to run, more exactly than Snakemake can."""
    if not job["output"]:
        return f"{job['rule_name']}: it was asked for"
    name, words = f"{job['rule_name']} {job['output'][0]}", shlex.split(job["shellcmd"])
    if not (last := read_job_record(job["output"][0], folder)):
        return f"{name}: it has not run before"
    code = words[words.index("--code") + 1]
    settings = words[words.index("--settings") + 1] if "--settings" in words else "{}"
    record = job_record(folder / code, settings, [file for file in job["input"] if file != code])
    return f"{name}: {'; '.join(changes(last, record)) or job['reason'].partition(':')[0].lower()}"

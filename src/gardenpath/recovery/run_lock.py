"""One run at a time in a folder, without file locks, which cluster file systems may lack.

A run owns an empty file whose name says which process it is, and touches it as a heartbeat. The
file's name is in the environment of all its jobs. A killed run leaves its file behind; the next
run sees that its owner is gone, removes it and ends the jobs that survive.
"""

import hashlib
import os
import random
import re
import secrets
import socket
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from gardenpath.errors import InputError
from gardenpath.locations import STATE

VARIABLE = "GARDENPATH_RUN"
RUNS = STATE / "runs"
HEARTBEAT, SILENCE = 1.0, 20.0  # seconds; a run on another machine is dead after this silence

_TOKEN = re.compile(r"(?P<machine>\w+)-(?P<pid>\d+)-(?P<started>\d+)-\w+@(?P<host>.*)")


@contextmanager
def exclusive_run(folder: Path) -> Iterator[str]:
    """Yields the run's token. When the block ends, so does every job that carries it."""
    from gardenpath.recovery.survivors import end_jobs

    (folder / RUNS).mkdir(parents=True, exist_ok=True)
    record = _claim(folder / RUNS)
    stopped = threading.Event()
    threading.Thread(target=_beat, args=(record, stopped), daemon=True).start()
    try:
        if dead := [other for other in _records(record.parent) if other != record]:
            _bury(folder, dead)
        yield record.name
    finally:
        stopped.set()
        end_jobs(folder, {record.name})
        record.unlink(missing_ok=True)


def current_run() -> Path | None:
    """The record of the run that this process belongs to, if any."""
    token = os.environ.get(VARIABLE)
    return RUNS.absolute() / token if token else None


def exit_with_the_run() -> None:
    """A job that cannot be reached from the next run's machine ends itself."""

    def check(record: Path) -> None:
        if not record.exists():
            with suppress(OSError):
                print("error: the run that started this job has ended", file=sys.stderr, flush=True)
            os._exit(3)

    def watch(record: Path) -> None:
        while True:
            time.sleep(HEARTBEAT)
            check(record)

    if record := current_run():
        check(record)
        threading.Thread(target=watch, args=(record,), daemon=True).start()


def _claim(runs: Path) -> Path:
    """Announce, then look for rivals: of two runs that start together, at least one sees both."""
    import psutil

    process = f"{_machine()}-{os.getpid()}-{psutil.Process().create_time():.0f}"
    record = runs / f"{process}-{secrets.token_hex(4)}@{socket.gethostname()}"
    for _ in range(3):
        record.touch(exist_ok=False)
        others = [other for other in _records(runs) if other != record]
        rival = next((other for other in others if _is_alive(other, record)), None)
        if rival is None:
            return record
        record.unlink()
        time.sleep(random.uniform(0, 0.3))
    owner = _TOKEN.fullmatch(rival.name) if rival else None
    assert owner
    cause = f"another run is using this folder (process {owner['pid']} on {owner['host']})"
    folder = runs.parents[len(RUNS.parts) - 1]
    raise InputError(f"{cause}; wait for it, stop it, or choose another --directory", folder)


def _bury(folder: Path, records: list[Path]) -> None:
    """The records of this machine go last, so that a kill now leaves the work for the next run."""
    from gardenpath.recovery.survivors import end_jobs

    records = [record for record in records if not _is_starting(record)]
    if distant := [record for record in records if not record.name.startswith(_machine())]:
        for record in distant:
            record.unlink(missing_ok=True)
        time.sleep(3 * HEARTBEAT)  # for their jobs to notice
    end_jobs(folder, {record.name for record in records})
    for record in records:
        record.unlink(missing_ok=True)


def _is_starting(record: Path) -> bool:
    """A rival that came after our claim, and is about to withdraw."""
    return _is_running_here(record) is True


def _records(runs: Path) -> list[Path]:
    return [path for path in runs.iterdir() if _TOKEN.fullmatch(path.name)]


def _machine() -> str:
    """Process ids mean the same within one boot and one container."""
    parts = [socket.gethostname()]
    with suppress(OSError):
        parts.append(Path("/proc/sys/kernel/random/boot_id").read_text("ascii"))
        parts.append(str(Path("/proc/self/ns/pid").readlink()))
    return hashlib.sha256(" ".join(parts).encode()).hexdigest()[:12]


def _is_running_here(record: Path) -> bool | None:
    """None if the process table cannot tell."""
    import psutil

    owner = _TOKEN.fullmatch(record.name)
    if not owner or owner["machine"] != _machine():
        return None
    try:
        process = psutil.Process(int(owner["pid"]))
        if process.status() == psutil.STATUS_ZOMBIE:
            return False
        return abs(process.create_time() - int(owner["started"])) < 2 or None
    except psutil.NoSuchProcess:
        return False
    except psutil.AccessDenied:
        return None


def _is_alive(record: Path, own: Path) -> bool:
    if (known := _is_running_here(record)) is not None:
        return known
    # Only a change is looked for, so the two machines' clocks need not agree.
    deadline = time.monotonic() + SILENCE
    with suppress(FileNotFoundError):
        first = _last_beat(record)
        while time.monotonic() < deadline:
            time.sleep(HEARTBEAT / 4)
            os.utime(own)
            if _last_beat(record) != first:
                return True
    return False


def _last_beat(record: Path) -> int:
    with record.open() as file:  # opening makes NFS ask the server
        return os.fstat(file.fileno()).st_mtime_ns


def _beat(record: Path, stopped: threading.Event) -> None:
    while not stopped.wait(HEARTBEAT):
        with suppress(OSError):
            os.utime(record)

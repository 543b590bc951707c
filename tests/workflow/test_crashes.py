"""Whatever stops a run, the same command finishes it with the same bytes."""

import os
import shutil
import signal
import subprocess
import time
from contextlib import suppress
from random import Random

import psutil
import pytest
from support.checkouts import SOURCE, Checkout, finish_tiny, new_code, start_tiny, wait_until

from gardenpath.pipeline.launching.site import needs, prepare_build_folder
from gardenpath.pipeline.recovery import run_lock
from gardenpath.pipeline.recovery.run_token import VARIABLE
from gardenpath.support.errors import InputError

TRAINING_LOG = "build/tiny/logs/training/g/net/seed-0.log"


@pytest.fixture(scope="module")
def undisturbed(tmp_path_factory):
    """The results, and how long they took: a kill falls somewhere within that time."""
    started = time.monotonic()
    results = finish_tiny(tmp_path_factory.mktemp("undisturbed"), "--cores", "1")
    return results, time.monotonic() - started


def training_says(folder, text):
    with suppress(FileNotFoundError):
        return text in (folder / TRAINING_LOG).read_text()


def descendants(process):
    return psutil.Process(process.pid).children(recursive=True)


def alive(processes):
    def is_alive(process):
        with suppress(psutil.NoSuchProcess):
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE

    return list(filter(is_alive, processes))


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(seed, marks=pytest.mark.release) for seed in range(1, 22))]
)
def test_a_kill_at_a_random_moment(undisturbed, tmp_path, seed):
    """Odd seeds use plain Snakemake. Half kill the first process alone, so that its jobs live."""
    expected, seconds = undisturbed
    options, delay = {"launcher": seed % 2 == 0}, Random(seed).uniform(0, seconds)
    while True:
        process = start_tiny(tmp_path / "run", "--cores", "1", **options)
        with suppress(subprocess.TimeoutExpired):
            process.communicate(timeout=delay)
        if process.poll() is None:
            break
        shutil.rmtree(tmp_path / "run")  # it was quicker this time, and finished first
        delay *= 0.8
    (os.killpg if seed % 4 in (1, 2) else os.kill)(process.pid, signal.SIGKILL)
    process.wait()
    process.stdout.close()
    assert finish_tiny(tmp_path / "run", **options) == expected


def test_a_second_run_is_refused_and_ctrl_c_loses_no_finished_training(undisturbed, tmp_path):
    first = start_tiny(tmp_path)
    wait_until(lambda: training_says(tmp_path, "lookahead 1"))
    jobs = descendants(first)
    for process in jobs:
        process.suspend()  # so that the run cannot finish meanwhile
    for launcher in True, False:
        second = start_tiny(tmp_path, launcher=launcher)
        assert f"another run is using this folder (process {first.pid}" in second.communicate()[0]
        assert second.returncode == 2
    os.killpg(first.pid, signal.SIGINT)
    assert "Traceback" not in first.communicate()[0]
    assert (first.returncode, alive(jobs)) == (130, [])
    assert finish_tiny(tmp_path) == undisturbed[0]
    assert training_says(tmp_path, "lookahead 1")
    assert not training_says(tmp_path, "lookahead 0")


@pytest.mark.parametrize(
    "number", [signal.SIGTERM, pytest.param(signal.SIGHUP, marks=pytest.mark.release)]
)
def test_a_signal_to_the_launcher_alone_ends_snakemake_and_its_jobs(tmp_path, number):
    process = start_tiny(tmp_path, "build/tiny/runs/g/net/seed-0")
    wait_until(lambda: (tmp_path / TRAINING_LOG).exists())
    jobs = descendants(process)
    for job in jobs:
        job.suspend()  # so that none can end by itself
    process.send_signal(number)
    assert "Traceback" not in process.communicate()[0]
    assert (process.returncode, alive(jobs)) == (128 + number, [])
    assert list((tmp_path / run_lock.RUNS).iterdir()) == []


@pytest.mark.release
def test_a_training_that_outlives_its_run_is_not_repeated(undisturbed, tmp_path):
    first = start_tiny(tmp_path, launcher=False)
    wait_until(lambda: training_says(tmp_path, "lookahead 0"))
    first.kill()
    wait_until(lambda: training_says(tmp_path, "processor seconds"))
    first.communicate()
    assert finish_tiny(tmp_path, launcher=False) == undisturbed[0]
    assert training_says(tmp_path, "an earlier job had finished this")
    assert not list(tmp_path.glob("build/tiny/unfinished/**/*.json"))


@pytest.fixture
def small_disk(tmp_path):
    mount = ["mount", "-t", "tmpfs", "-o", "size=8m", "tmpfs", tmp_path]
    if not shutil.which("mount") or subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("needs the right to mount a small file system")
    yield tmp_path
    subprocess.run(["umount", tmp_path], check=True)


@pytest.mark.release
@pytest.mark.parametrize("free", [0, 100, 200, 400, 700])  # kilobytes
def test_a_full_disk(undisturbed, small_disk, free):
    filler = small_disk / "filler"
    filler.write_bytes(b"x" * (shutil.disk_usage(small_disk).free - free * 1024))
    process = start_tiny(small_disk)
    output, _ = process.communicate()
    assert process.returncode in (1, 2)
    assert "The disk is full" in output or "No space left" in output
    filler.unlink()
    assert finish_tiny(small_disk) == undisturbed[0]


def test_code_that_is_edited_during_a_job_yields_no_result(tmp_path):
    checkout, target = Checkout(tmp_path), "build/tiny/runs/g/net/seed-0"
    process = start_tiny(tmp_path, target, environment=checkout.environment)
    wait_until(lambda: training_says(tmp_path, "lookahead 0"))
    checkout.edit(f"{SOURCE}/models/encoders/window.py", new_code)
    output, _ = process.communicate()
    assert process.returncode == 1
    assert f"its log {tmp_path / TRAINING_LOG} ends" in output
    assert "gardenpath.models.encoders.window changed since this run started" in output
    assert not (tmp_path / target).exists()


def test_a_restart_ends_its_own_jobs_and_no_others(tmp_path, monkeypatch):
    monkeypatch.setattr(run_lock, "SECONDS_BETWEEN_CHECKS", 0)
    token = "77-ab-here"
    (tmp_path / run_lock.RUNS).mkdir(parents=True)
    (tmp_path / run_lock.RUNS / token).touch()
    ours, other = (
        subprocess.Popen(["sleep", "100"], env=os.environ | {VARIABLE: name})
        for name in (token, "another")
    )
    with run_lock.exclusive_run(tmp_path) as new:
        assert (ours.wait(5), other.poll()) == (-signal.SIGKILL, None)
        assert [record.name for record in (tmp_path / run_lock.RUNS).iterdir()] == [new]
    other.kill()
    other.wait()


def test_resources_grow_on_retry_and_follow_the_users_settings(monkeypatch):
    monkeypatch.setenv("GARDENPATH_ACCOUNT", "lab")
    monkeypatch.setenv("GARDENPATH_PARTITION", "short")
    monkeypatch.setenv("GARDENPATH_GPU_PARTITION", "cards")
    plain, on_gpu = needs(100, lambda _: 600), needs(100, 5, gpu=True)
    assert [plain["mem_mb"](None, attempt) for attempt in (1, 2, 3)] == [100, 200, 300]
    assert [plain["runtime"](None, attempt) for attempt in (1, 2, 3)] == [600, 1200, 1440]
    assert (plain["slurm_account"], plain["slurm_partition"], "gpu" in plain) == ("lab", "short", 0)
    assert (on_gpu["slurm_partition"], on_gpu["gpu"]) == ("cards", 1)


def test_the_build_folder_can_be_in_scratch_space_but_never_the_users(tmp_path, write, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("build/lib/mine.py", "")
    with pytest.raises(InputError, match="not gardenpath's"):
        prepare_build_folder(tmp_path / "build/lib")
    monkeypatch.setenv("GARDENPATH_SCRATCH", str(tmp_path / "scratch"))
    for _ in "at first", "after a purge":
        prepare_build_folder(tmp_path / "build/run")
        assert (tmp_path / "build/run/logs").resolve(True).is_relative_to(tmp_path / "scratch")
        shutil.rmtree(tmp_path / "scratch")

"""No command destroys a file, and none goes on after Ctrl-C."""

import json
import os
import signal
import subprocess
import sys
from functools import partial

import pytest
from filelock import FileLock
from support import ROOT

TREES = "(S (A (N a) (N b)) (N c))\n(S (N a) (A (N b) (N d)))\n"
PROGRAM = sys.executable, "-m", "gardenpath"


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("induce bank -o bank/a.mrg", "a file of the input bank"),
        ("induce bank -o bank/../bank/notes.txt", "a file of the input bank"),
        ("induce bank -o hard.svg", "a file of the input bank"),
        ("draw bank/a.mrg -o soft.svg", "also the input"),
        ("induce bank -o protected.svg", "write-protected"),
        ("draw bank -o protected.svg", "write-protected"),
        ("ceiling bank --witness new.svg --plot ./new.svg", "two outputs"),
        ("ceiling bank/a.mrg --predictions s.txt --witness s.txt", "also the input"),
        ("predict model s.txt -o model/weights.safetensors", "also the input"),
        ("predict model bank -o bank/a.mrg", "a file of the input bank"),
        ("predict model s.txt --code . -o mine.py", "also the input"),
        ("export model -o model/model.json", "also the input"),
    ],
)
def test_an_output_replaces_nothing_of_value(cli, write, tmp_path, command, cause):
    for name in "bank/a.mrg bank/notes.txt s.txt mine.py model/model.json".split():  # noqa: SIM905
        write(name, TREES)
    write("model/weights.safetensors", "weights")
    write("protected.svg", "mine").chmod(0o444)
    (tmp_path / "hard.svg").hardlink_to("bank/a.mrg")
    (tmp_path / "soft.svg").symlink_to("bank/a.mrg")
    before = contents(tmp_path)
    status, _, errors = cli(*command.split())
    assert (status, contents(tmp_path)) == (2, before)
    assert cause in errors


def test_a_new_file_may_go_into_an_input_folder(cli, write):
    write("bank/a.mrg", TREES)
    assert cli("induce", "bank", "-o", "bank/g.pcfg")[0] == 0


def test_a_second_training_into_one_folder_is_refused(cli, write, tmp_path):
    command = "train", write("t.mrg", TREES), "-o", "m", "--steps", 1
    with FileLock(write("m/.lock", "")):
        status, _, errors = cli(*command)
    assert (status, "another training is writing here" in errors) == (2, True)
    assert cli(*command)[0] == 0
    assert not (tmp_path / "m/.lock").exists()
    status, _, errors = cli("predict", "m", write("s", "a " * 20_000))
    assert (status, "line 1: has 20000 words, and this model takes at most" in errors) == (2, True)


def test_a_closed_pipe_cancels_no_file(write, tmp_path):
    reading, writing = os.pipe()
    os.close(reading)
    files = "--witness", tmp_path / "w.json", "--plot", tmp_path / "p.svg"
    command = *PROGRAM, "ceiling", write("$x^$.mrg", TREES), "--lookahead", "0..300", *files
    done = subprocess.run(command, stdout=writing, stderr=writing, check=False)
    os.close(writing)
    assert done.returncode == 0
    assert json.loads(files[1].read_text())
    assert "$x^$.mrg" in files[3].read_text()


def test_a_long_parse_shows_progress_and_ends_at_ctrl_c(write):
    """This sentence would take minutes."""
    grammar = write("g", "S -> S S | S S S | S S S S | a")
    command = *PROGRAM, "parse", grammar, write("s", "a " * 2000), "--count"
    # A test run in the background would pass on its deafness to Ctrl-C.
    listen = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    options = {"stderr": subprocess.PIPE, "text": True, "cwd": ROOT, "preexec_fn": listen}
    with subprocess.Popen(command, **options) as process:
        assert any("working on sentence 1 of 1" in line for line in process.stderr)
        process.send_signal(signal.SIGINT)
        assert process.wait() == 130


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("predict m s --beam 1000000", "over the limit of 1,000"),
        ("draw deep.mrg", "too deep to draw as text"),
    ],
)
def test_a_limit_is_stated(cli, write, command, cause):
    write("deep.mrg", "(A " * 50_000 + "a" + ")" * 50_000)
    status, _, errors = cli(*command.split())
    assert (status, cause in errors) == (2, True)

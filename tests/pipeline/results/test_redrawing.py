"""`report`: the second stage alone, on copies of finished results."""

import json
import shutil
import sys

import pytest
from support import ROOT
from support.checkouts import files_in
from support.presets import COMMITTED

from gardenpath import report, verify
from gardenpath.pipeline.results.redrawing import retired_files
from gardenpath.pipeline.results.results_folder import altered_files, read_manifest

pytestmark = pytest.mark.filterwarnings("ignore::gardenpath.InputWarning")

PAPER = ROOT / "results/paper"


@pytest.fixture
def released(tmp_path):
    """The tables and the manifest of a small run of bd3934e, under a name that is hard to quote."""
    source = ROOT / "tests/data/released/bd3934e/results"
    return shutil.copytree(source, tmp_path / "my {results} $x")


# tests/plots/test_committed_figures.py checks every preset's figures, without the workflow.
@pytest.mark.parametrize(
    "preset",
    [
        pytest.param(name, marks=() if name == "paper" else pytest.mark.release)
        for name in COMMITTED
    ],
)
def test_the_committed_tables_give_every_committed_file(preset, tmp_path):
    committed = ROOT / "results" / preset
    ignored = shutil.ignore_patterns("figures", "*.md", "*.tex", "*.html", "redrawn.json")
    report(results=shutil.copytree(committed, tmp_path / preset, ignore=ignored))
    drawn, expected = files_in(tmp_path / preset), files_in(committed)
    names = (drawn.keys() | expected.keys()) - set(retired_files(read_manifest(committed)))
    different = sorted(name for name in names if drawn.get(name) != expected.get(name))
    assert different == [], "run `make figures`, and commit what it changes"


def test_the_committed_results_stay_small():
    folders = (files_in(ROOT / "results" / preset) for preset in COMMITTED)
    size = sum(len(data) for files in folders for data in files.values())
    assert size + (ROOT / "results/article.pdf").stat().st_size < 20_000_000


def test_released_results_are_drawn_and_their_tables_and_manifest_stay(released, cli, tmp_path):
    before = files_in(released)
    (released / "README.md").write_text("my notes")
    status, out, err = cli("report", "--results", released, "--json")
    assert status == 0
    # The released manifest's hashes of code are those of Python 3.11.
    verdict = "has changed" if sys.version_info[:2] == (3, 11) else "cannot be compared"
    assert f"the code behind the tables {verdict}" in err
    assert before.items() < files_in(released).items()
    listed = json.loads(before["manifest.json"])["artifacts"]
    assert set(json.loads(out)["files"]) == {name for name in listed if ".csv" not in name}
    assert altered_files(released) == []
    assert "no table of their models' settings" in (released / "README.md").read_text()
    assert [path.read_text() for path in released.glob("edited/*/README.md")] == ["my notes"]
    assert list(tmp_path.iterdir()) == [released], "it leaves nothing elsewhere"


def test_a_copy_of_the_second_releases_results_has_its_tables_as_they_were_stored(tmp_path):
    source = ROOT / "tests/data/released/5a2ba46/results"
    report(results=source, output=tmp_path / "copy")
    assert files_in(source).items() < files_in(tmp_path / "copy").items()
    page = (tmp_path / "copy/README.md").read_text()
    assert "trained-under-ceiling" in page and "Keyaki Treebank selection" in page
    assert "Do not cite" not in page and "Split by" not in page


def test_a_copy_keeps_a_table_that_is_no_longer_made(tmp_path):
    source = shutil.copytree(ROOT / "tests/data/released/5a2ba46/results", tmp_path / "old")
    manifest = read_manifest(source)
    (source / "tables/gone.csv").write_text("score\n1\n")
    manifest["artifacts"] |= {"tables/gone.csv": "its hash", "../outside.csv": "another"}
    (source / "manifest.json").write_text(json.dumps(manifest))
    (tmp_path / "outside.csv").write_text("not a result")
    copied = report(results=source, output=tmp_path / "a/copy").files
    assert (tmp_path / "a/copy/tables/gone.csv").read_text() == "score\n1\n"
    assert "../outside.csv" not in copied


def test_one_figure_at_another_size_goes_into_another_folder(cli, tmp_path):
    before = files_in(PAPER)
    flags = "--results", PAPER, "-o", "column", "--font-size", 8
    assert cli("report", *flags, "--width", 3.3, "figures/builders.pdf")[0] == 0
    assert 'width="237.6pt"' in (tmp_path / "column/figures/builders.svg").read_text()
    names = {f"figures/builders.{suffix}" for suffix in ("pdf", "svg", "png")}
    assert files_in(tmp_path / "column").keys() == {*names, "redrawn.json"}
    assert files_in(PAPER) == before


def test_an_edited_table_is_named_and_a_users_file_is_not_replaced(cli, write, tmp_path):
    results = shutil.copytree(PAPER, tmp_path / "paper")
    table = results / "tables/grammars.csv"
    table.write_text(table.read_text().replace("g2", "mine"))
    notes = write("out/tables/grammars.md", "my notes")
    status, _, err = cli("report", "--results", results, "-o", "out", "grammars")
    assert (status, notes.read_text()) == (2, "my notes")
    assert "tables/grammars.csv was edited" in err
    assert "grammars.md: is in the way" in err
    assert (
        "tables/grammars.csv is not what the manifest lists" in verify(results=results).differences
    )


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--width", 3.3], "name one with -o"),
        (["-o", "x", "--width", 0.5], "width must be from 2.5 to 20 inches"),
        (["-o", "x", "--font-size", "nan"], "font size must be from 5 to 20 points"),
        (["headlin"], "did you mean headline?"),
        (["ladder"], "which ladder shows"),
        (["-o", ROOT / "results/extended", "grammars"], "holds the results of another run"),
    ],
)
def test_what_cannot_be_drawn_is_refused(cli, flags, message):
    status, _, err = cli("report", "--results", PAPER, *flags)
    assert (status, message in err) == (2, True)


def test_missing_results_are_named(cli, released):
    assert "results/paper/manifest.json: cannot be read" in cli("report")[2]
    (released / "tables/grammars.csv").unlink()
    assert "grammars.csv: is missing" in cli("report", "--results", released)[2]

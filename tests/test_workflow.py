"""The smoke preset on a copy of the real workflow, then what each kind of change reruns."""

import copy
import csv
import json
import os
import shutil
import subprocess
import sys
from contextlib import contextmanager

import pytest
from support import ROOT

SOURCE = "src/gardenpath"


class Checkout:
    def __init__(self, folder):
        self.folder, self.results = folder, folder / "results/smoke"
        for name in "src", "workflow", "config", "profiles":
            shutil.copytree(ROOT / name, folder / name)
        for name in "Snakefile", "environment.yml":
            shutil.copy2(ROOT / name, folder)

    def call(self, module, *arguments):
        environment = os.environ | {"PYTHONPATH": str(self.folder / "src")}
        command = [sys.executable, "-m", module, *arguments]
        return subprocess.run(
            command, cwd=self.folder, env=environment, capture_output=True, text=True
        )

    def replicate(self, *arguments):
        """Why each job ran, by its rule and output."""
        done = self.call("gardenpath", "replicate", "--preset", "smoke", "--json", *arguments)
        assert done.returncode == 0, done.stderr
        report = json.loads(done.stdout)
        assert report["jobs"] == len(report["reasons"])
        return dict(
            reason.replace("build/smoke/", "").split(": ", 1) for reason in report["reasons"]
        )

    @contextmanager
    def edited(self, name, change):
        path = self.folder / name
        original = path.read_text()
        assert change(original) != original
        path.write_text(change(original))
        try:
            yield path
        finally:
            path.write_text(original)

    def published(self):
        files = (path for path in self.results.rglob("*") if path.is_file())
        return {str(path.relative_to(self.results)): path.read_bytes() for path in files}

    def rows(self, name):
        with (self.results / name).open() as file:
            return list(csv.DictReader(file))


def new_code(text):
    return text + "\nCHANGED = True\n"


def trained(jobs):
    return {job.removeprefix("train runs/") for job in jobs if job.startswith("train ")}


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    checkout = Checkout(tmp_path_factory.mktemp("a checkout"))
    checkout.first_jobs = checkout.replicate("--cores", "2")
    checkout.first_results = checkout.published()
    return checkout


@pytest.fixture
def checkout(finished, tmp_path):
    """A moved copy of the finished run, which a test may change."""
    moved = copy.copy(finished)
    moved.folder, moved.results = tmp_path / "moved", tmp_path / "moved/results/smoke"
    shutil.copytree(finished.folder, moved.folder)
    return moved


def test_smoke_runs_every_rule_and_publishes_everything(finished):
    rules = {
        line.split()[4]
        for file in (ROOT / "workflow/rules").glob("*.smk")
        for line in file.read_text().splitlines()
        if line.startswith("use rule")
    }
    assert {job.split()[0] for job in finished.first_jobs} == rules | {"all"}
    page = finished.first_results["README.md"].decode()
    for name in finished.first_results.keys() - {"README.md", "manifest.json"}:
        assert f"({name})" in page
    assert not any(
        str(finished.folder).encode() in data for data in finished.first_results.values()
    )
    claims = finished.rows("claims.csv")
    assert list(claims[0]) == ["id", "paper", "claim", "kind", "status", "evidence", "control"]
    assert "inconclusive" not in {row["status"] for row in claims if row["kind"] == "exact"}
    runs = finished.rows("tables/trained_vs_ceiling.csv")
    assert {row["model"] for row in runs} == {"onlstm", "onlstm-lm", "transition"}
    assert all(float(row["exact_match"]) <= float(row["ceiling"]) for row in runs)


def test_plain_snakemake_on_one_core_gives_the_same_bytes(finished, tmp_path):
    other = Checkout(tmp_path / "elsewhere")
    done = other.call("snakemake", "--cores", "1", "--config", "preset=smoke")
    assert done.returncode == 0, done.stderr
    assert other.published() == finished.first_results
    assert other.replicate() == {}


def test_a_second_run_a_comment_or_a_touch_reruns_nothing(checkout):
    assert checkout.replicate() == {}
    for folder in "src", "workflow", "config":
        for path in (checkout.folder / folder).rglob("*"):
            if path.suffix in (".py", ".smk", ".yaml", ".pcfg"):
                path.write_text(
                    path.read_text().replace('"""The', '"""Just the') + "\n# A remark.\n"
                )
    os.utime(checkout.folder / "build/smoke/corpora/english.json")
    assert checkout.replicate() == {}


def test_editing_a_figure_redraws_only_that_figure(checkout):
    with checkout.edited(f"{SOURCE}/reporting/figures/headline.py", new_code):
        jobs = checkout.replicate()
    assert set(jobs) == {
        "draw_figure report/figures/headline.pdf",
        "publish published/everything.json",
        "all",
    }
    assert "code changed: gardenpath.reporting.figures.headline" in jobs.values()


def test_editing_the_onlstm_retrains_no_transition_parser(checkout):
    with checkout.edited(f"{SOURCE}/models/encoders/onlstm.py", new_code):
        jobs = checkout.replicate("--dry-run")
    assert trained(jobs) == trained(checkout.first_jobs) - {"g2/transition/seed-0"}
    assert checkout.replicate() == {}, "a dry run leaves no trace"


def test_editing_an_imported_module_retrains_its_users(checkout):
    with checkout.edited(f"{SOURCE}/models/stack_lstm.py", new_code):
        assert trained(checkout.replicate("--dry-run")) == {"g2/transition/seed-0"}


def test_a_new_library_version_reruns_its_users(checkout):
    metadata = checkout.folder / "src/seaborn-9.9.dist-info/METADATA"
    metadata.parent.mkdir()
    metadata.write_text("Name: seaborn\nVersion: 9.9\n")
    jobs = checkout.replicate("--dry-run")
    assert {job.split()[0] for job in jobs} == {"draw_figure", "publish", "all"}


def test_a_setting_reruns_only_its_model(checkout):
    with checkout.edited("config/smoke.yaml", lambda text: text.replace("3e-2", "4e-2")):
        jobs = checkout.replicate("--dry-run")
    assert trained(jobs) == {"g2/transition/seed-0"}
    assert jobs["train runs/g2/transition/seed-0"] == "setting changed: spec.head.learning_rate"


def test_a_readout_retrains_nothing(checkout):
    with checkout.edited("config/smoke.yaml", lambda text: text.replace("beam: 2", "beam: 3")):
        jobs = checkout.replicate("--dry-run")
    assert trained(jobs) == set()
    assert jobs["read_out readouts/g2/transition/seed-0"] == "setting changed: readouts"


def test_adding_a_seed_trains_only_that_seed(checkout):
    with checkout.edited(
        "config/smoke.yaml", lambda text: text.replace("seeds: [0]", "seeds: [0, 1]")
    ):
        jobs = checkout.replicate("--dry-run")
    assert trained(jobs) == {
        run.replace("seed-0", "seed-1") for run in trained(checkout.first_jobs)
    }


def test_an_older_grammar_file_with_other_content_reruns_what_depends_on_it(checkout):
    own = "S -> '$x$' S '=1' [0.3] | S S [0.1] | A [0.6]\nA -> 'b' [0.9] | [0.1]\n"
    with checkout.edited("config/grammars/english.pcfg", lambda _: own) as path:
        os.utime(path, (0, 0))
        jobs = checkout.replicate()
    assert trained(jobs) == {"english/onlstm/seed-0"}
    assert "make_corpus corpora/g2.json" not in jobs
    assert checkout.rows("tables/grammars.csv")[-1]["rules"] == "5"


def test_deleted_and_overwritten_results_come_back(checkout):
    (checkout.results / "figures/headline.png").unlink()
    assert set(checkout.replicate()) == {"publish published/everything.json", "all"}
    (checkout.results / "claims.csv").write_text("overwritten")
    assert checkout.call("snakemake", "--config", "preset=smoke").returncode == 0
    assert checkout.published() == checkout.first_results
    assert checkout.replicate() == {}


def test_a_result_that_the_config_no_longer_produces_goes_away(checkout):
    (checkout.results / "notes.txt").write_text("mine")
    with checkout.edited("config/smoke.yaml", lambda text: text.replace("  g3-balanced", "#")):
        assert trained(checkout.replicate()) == set()
    gone = checkout.first_results.keys() - checkout.published().keys()
    assert gone == {f"figures/balanced_chains.{suffix}" for suffix in ("pdf", "svg", "png")}
    assert (checkout.results / "notes.txt").exists()


def test_one_figure_by_name(tmp_path):
    fresh = Checkout(tmp_path)
    assert trained(fresh.replicate("figure_1")) == set()
    assert set(fresh.published()) == {
        "manifest.json",
        *(f"figures/figure_1.{s}" for s in ("pdf", "svg", "png")),
    }
    assert "did you mean headline?" in fresh.call("gardenpath", "replicate", "headlin").stderr


def test_a_leaking_model_fails_the_run_and_publishes_nothing(checkout):
    def leak(text):
        return text.replace("windows(words, 0, lookahead)", "windows(words, 0, 9)")

    with checkout.edited(f"{SOURCE}/models/encoders/buffer.py", leak):
        done = checkout.call("gardenpath", "replicate", "--preset", "smoke")
    assert done.returncode == 1
    assert "its context leaks" in done.stderr
    assert checkout.published() == checkout.first_results

"""A finished run of one tiny network in a copy of the project, and what really reruns after edits.

test_job_hashes.py has the other kinds of change.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support import ROOT
from support.checkouts import SOURCE, Checkout, files_in, new_code, trained

from gardenpath.pipeline.pages.figure_catalogue import figures
from gardenpath.support.csv_files import read_rows

GRAMMAR = "S -> A 'c' [0.6] | 'a' B [0.4]\nA -> 'a' 'b' [1]\nB -> 'b' 'd' [1]\n"
CONFIG = """
preset: null
seeds: [0]
claims: {theorems: false}
grammars: {g: g.pcfg}
corpus: {train: 20, validation: 5, test: 5}
training: {lookaheads: [0], steps: 2, whole_language_steps: 2, checks: 1}
models:
  net:
    encoder: {name: window, embedding: 4, size: 8}
    head: {name: distance, learning_rate: 1e-2}
"""
RUN, ENCODER = "build/own/runs/g/net/seed-0", f"{SOURCE}/models/encoders/window.py"
PUBLISHING = {"publish published/everything.json", "all"}


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    checkout = Checkout(tmp_path_factory.mktemp("a checkout"))
    (checkout.folder / "g.pcfg").write_text(GRAMMAR)
    (checkout.folder / "own.yaml").write_text(CONFIG)
    assert trained(checkout.replicate()) == {"g/net/seed-0"}
    return checkout


@pytest.fixture
def checkout(finished, tmp_path):
    """A moved copy of the finished run, which a test may change."""
    return Checkout(tmp_path / "moved", copy_of=finished)


def test_a_move_a_comment_a_message_or_a_touch_reruns_nothing(checkout):
    for folder in "src", "workflow", "config":
        for path in (checkout.folder / folder).rglob("*"):
            if path.suffix in (".py", ".smk", ".yaml", ".pcfg"):
                text = path.read_text().replace('"""The', '"""Just the')
                path.write_text(text.replace('InputError("', 'InputError("sorry: ') + "\n# So.\n")
    checkout.edit("g.pcfg", lambda text: f"# A remark.\n{text}")
    os.utime(checkout.folder / "build/own/corpora/g.json")
    assert checkout.replicate() == {}


def test_a_dry_run_says_why_and_leaves_no_trace(checkout, finished):
    checkout.edit(ENCODER, new_code)
    checkout.edit("own.yaml", lambda text: text.replace("1e-2", "2e-2"))
    assert checkout.replicate("--dry-run")["train runs/g/net/seed-0"] == (
        "code changed: gardenpath.models.encoders.window; setting changed: spec.head.learning_rate"
    )
    for name in ENCODER, "own.yaml":
        shutil.copy(finished.folder / name, checkout.folder / name)
    assert checkout.replicate() == {}


def test_a_figure_and_the_rules_of_a_study_rerun_only_that_figure(checkout):
    checkout.edit(f"{SOURCE}/pipeline/pages/figures/learning_curves.py", new_code)
    checkout.edit("workflow/studies/henderson.smk", lambda text: text.replace("&>", "2>&1 >"))
    drawing = {"draw_figure report/figures/learning_curves.pdf", "write_report report/report.html"}
    assert checkout.replicate().keys() == drawing | PUBLISHING


def test_changed_readers_that_give_the_same_corpora_train_nothing(checkout):
    treebank = f"treebanks: {{bank: {{file: {ROOT}/config/toy.conllu, train_words: 50}}}}\n"
    model = "  arcs: {parser: arc-standard, encoder: {name: window, embedding: 4, size: 8}, "
    model += "head: {name: arc-features, size: 8}, grammars: []}\n"
    checkout.edit("own.yaml", lambda text: f"{text}    treebanks: []\n{model}{treebank}")
    targets = RUN, "build/own/runs/bank/arcs/seed-0"
    assert trained(checkout.replicate(*targets)) == {"bank/arcs/seed-0"}
    for reader in "grammars/files/rule_text.py", "treebanks/splitting.py":
        checkout.edit(f"{SOURCE}/{reader}", new_code)
    rules = {job.split()[0] for job in checkout.replicate(*targets)}
    assert rules == {"make_grammar", "make_corpus", "split_treebank", "prepare_treebank"}
    assert checkout.replicate("--dry-run", *targets) == {}


@pytest.mark.release
def test_a_text_retrains_only_if_it_comes_out_differently(checkout):
    nouns = "cart", "spade", "rake", "hoe", "pot", "shed"
    tree = "(S (NP (DT The) (NN {})) (VP (VBD fell) (RB {})) (. .))\n"
    for part, adverb in ("train", "down"), ("dev", "over"), ("test", "apart"):
        trees = "".join(tree.format(noun, adverb) for noun in nouns)
        (checkout.folder / f"own-{part}.mrg").write_text(trees)
    text = "".join(f"The {one} fell on the {other}.\n" for one in nouns for other in nouns)
    (checkout.folder / "own.txt").write_text(text)
    treebank = "treebanks: {bank: {file: ., glob: own-*.mrg, text: {file: own.txt}}}\n"
    model = "  lm: {encoder: {name: onlstm, embedding: 4, hidden: 4, chunk: 2}, "
    model += "head: {name: language-model}, lookaheads: [0], restarts: 2, grammars: []}\n"
    checkout.edit("own.yaml", lambda text: f"{text}    treebanks: []\n{model}{treebank}")
    table = "build/own/data/text_validations/bank/lm.csv"
    assert trained(checkout.replicate(table)) == {"bank/lm/seed-0"}
    rows = read_rows(checkout.folder / table)
    assert [row["restart"] for row in rows] == ["1", "2"]
    assert min(rows, key=lambda row: float(row["perplexity"]))["kept"] == "1"

    checkout.edit(f"{SOURCE}/treebanks/text_views.py", new_code)
    checkout.edit("own.txt", lambda text: f"The rake fell apart!\n{text}")
    rules = {job.split()[0] for job in checkout.replicate(table)}
    assert "prepare_text" in rules
    assert "train" not in rules
    checkout.edit("own.txt", lambda text: f"The rake fell.\n{text}")
    assert trained(checkout.replicate(table)) == {"bank/lm/seed-0"}


def test_an_older_grammar_file_with_other_rules_retrains(checkout):
    own = "S -> '$x$' S '=1' [0.3] | S S [0.1] | A [0.6]\nA -> 'b' [0.9] | [0.1]\n"
    checkout.edit("g.pcfg", lambda _: own)
    os.utime(checkout.folder / "g.pcfg", (0, 0))
    jobs = checkout.replicate("build/own/data/scores/g/net.csv", "grammars")
    assert trained(jobs) == {"g/net/seed-0"}
    assert read_rows(checkout.results / "tables/grammars.csv")[-1]["rules"] == "5"


def test_code_that_a_rule_fails_to_hash_fails_its_job(checkout):
    rules = "workflow/rules/present/figures.smk"
    checkout.edit(rules, lambda text: text.replace(", figures()[wildcards.figure].module)", ")"))
    done = checkout.call("gardenpath", "replicate", "--config", "own.yaml", "learning_curves")
    assert done.returncode == 1
    assert "gardenpath.pipeline.pages.figures.learning_curves" in done.stderr
    assert "the rule's code(...) leaves it out" in done.stderr


def test_a_leaking_model_fails_the_run_and_publishes_nothing(checkout, finished):
    checkout.edit(ENCODER, lambda text: text.replace("windows(words,", "windows(words.flip(1),"))
    done = checkout.call("gardenpath", "replicate", "--config", "own.yaml")
    assert done.returncode == 1
    assert "sees outside its context" in done.stderr
    assert checkout.published() == finished.published()


def test_a_rules_command_can_be_pasted_into_a_shell(checkout):
    flags = "--dry-run", "--printshellcmds", "--force", "--configfile", "own.yaml"
    shown = checkout.call("snakemake", RUN, *flags)
    [command] = re.findall(r"python -m gardenpath.*", shown.stdout + shown.stderr)
    (checkout.folder / RUN / ".snakemake_timestamp").unlink()
    expected = files_in(checkout.folder / RUN)
    shutil.rmtree(checkout.folder / RUN)
    environment = checkout.environment | {"PATH": str(Path(sys.executable).parent)}
    subprocess.run(["/bin/bash", "-c", command], cwd=checkout.folder, env=environment, check=True)
    assert files_in(checkout.folder / RUN) == expected


def test_deleted_and_overwritten_results_come_back(checkout, finished):
    (checkout.results / "figures/learning_curves.png").unlink()
    assert checkout.replicate().keys() == PUBLISHING
    (checkout.results / "tables/grammars.csv").write_text("overwritten")
    assert checkout.call("snakemake", "--configfile", "own.yaml").returncode == 0
    assert checkout.published() == finished.published()
    assert checkout.replicate() == {}


@pytest.mark.release
def test_a_result_that_the_config_no_longer_produces_goes_away(checkout):
    (checkout.results / "notes.txt").write_text("mine")
    checkout.edit("own.yaml", lambda text: text.partition("models:")[0])
    checkout.replicate()
    assert [name for name in checkout.published() if "learning_curves" in name] == []
    assert {"notes.txt", "tables/grammars.csv"} <= checkout.published().keys()


def test_one_figure_by_name(checkout, cli):
    shutil.rmtree(checkout.results)
    checkout.replicate("learning_curves")
    figure = {f"figures/learning_curves.{suffix}" for suffix in ("pdf", "svg", "png")}
    assert checkout.published().keys() == {"manifest.json", *figure}
    assert (
        "did you mean headline?"
        in cli("replicate", "--config", checkout.folder / "own.yaml", "headlin")[2]
    )


def test_snakemakes_own_report_has_our_captions(checkout):
    done = checkout.call("snakemake", "--configfile", "own.yaml", "--report", "own.html")
    assert done.returncode == 0, done.stderr
    page = (checkout.folder / "own.html").read_text()
    assert "Every validation of every run" in page
    assert figures()["learning_curves"].caption[:25] in page

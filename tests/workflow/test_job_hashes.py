"""What each kind of change reruns in the smoke preset, read from its jobs' hashes and settings.

test_reruns.py shows that Snakemake acts on them.
"""

import re
import shutil
from collections import Counter

import pytest
from support import ROOT
from support.checkouts import trained
from support.planning import planned

from gardenpath.pipeline.pages.table_catalogue import table_entries
from gardenpath.pipeline.tracking.fingerprints import fingerprint, module_digest
from gardenpath.pipeline.verdicts.catalogue import checks
from gardenpath.support.locations import PACKAGE, STUDIES, module_name, preset_names

READERS = [
    "support.user_text",
    "support.tokenizing",
    "support.sentence_lines",
    "treebanks.sources",
    "treebanks.bracket_files",
    "treebanks.conll",
    "treebanks.splitting",
    "grammars.files",
]
PUBLISH = "publish published/everything.json"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("plans")


@pytest.fixture(scope="module")
def smoke(folder):
    return planned(folder, ROOT / "config/smoke.yaml")


@pytest.fixture
def edited(smoke, folder, tmp_path):
    """The jobs after one replacement in a moved copy of config/, and those of them that changed."""

    def plan_with(name, old, new):
        file = shutil.copytree(ROOT / "config", tmp_path / "config") / name
        assert old in file.read_text()
        file.write_text(file.read_text().replace(old, new))
        (tmp_path / "config/smoke.yaml").write_text(
            (tmp_path / "config/smoke.yaml").read_text() + "name: smoke\n"
        )
        jobs = planned(folder, tmp_path / "config/smoke.yaml")
        return jobs, jobs.changed_since(smoke)

    return plan_with


def within(*names):
    """Tells these modules of ours, and those of these packages."""
    prefixes = tuple(f"gardenpath.{name}." for name in names)
    assert all(module_digest(prefix[:-1]) for prefix in prefixes), "one has moved"
    return lambda module: f"{module}.".startswith(prefixes)


def rerun(jobs, *modules):
    return jobs.with_all_behind(jobs.hashing(within(*modules)))


def runs(*names):
    return {f"{name}/seed-0" for name in names}


@pytest.mark.parametrize("reader", READERS)
def test_a_reader_reaches_a_training_only_through_the_content_of_its_corpus(smoke, reader):
    stale = rerun(smoke, reader)
    assert trained(smoke.hashing(within(reader))) == set()
    for run in trained(smoke):
        assert all(smoke[job].is_checkpoint for job in smoke[f"train runs/{run}"].needs & stale)


def test_how_text_is_cut_into_words_reruns_only_the_seeds_on_a_plain_text(smoke):
    stale = rerun(smoke, "support.tokenizing", "support.sentence_lines")
    on_text = smoke.with_all_behind([name for name in smoke if name.startswith("prepare_text ")])
    assert [name for name in stale - on_text if smoke[name].has_seed] == []
    assert trained(stale) == runs("sampled/onlstm-lm", "sampled/pcfg")


def test_no_model_of_ours_hashes_a_reader():
    models = map(
        module_name, [*PACKAGE.glob("models/encoders/*.py"), *PACKAGE.glob("models/heads/*.py")]
    )
    steps = "gardenpath.pipeline.steps.train", "gardenpath.pipeline.steps.features"
    assert list(filter(within(*READERS), fingerprint(*steps, *models)["code"])) == []


def test_no_checkpoint_lies_behind_another(smoke):
    """If the first spared the second, the trainings behind that would not be looked at again."""
    checkpoints = {name for name, job in smoke.items() if job.is_checkpoint}
    rules = {name.split()[0] for name in checkpoints}
    assert rules == {"make_corpus", "prepare_treebank", "prepare_text"}
    assert all(smoke.with_all_behind([name]) & checkpoints == {name} for name in checkpoints)


def test_a_claim_reruns_no_seed_of_any_study(smoke):
    stale = rerun(smoke, *(check.module.removeprefix("gardenpath.") for check in checks().values()))
    assert "gather_table report/tables/claims.csv" in stale
    assert [name for name in stale if smoke[name].has_seed] == []


@pytest.mark.parametrize("study", sorted(file.parent.name for file in STUDIES.glob("*/plan.py")))
def test_a_study_reruns_no_training_but_its_own(smoke, study):
    stale = rerun(smoke, f"studies.{study}")
    # The students learn from their study's own corpus, but by the pipeline's step.
    seeds = [name for name in stale if smoke[name].has_seed]
    seeds = [n for n in seeds if not (study == "unsupervised" and n.startswith("train_student"))]
    steps = [smoke[name].record["roots"][0] for name in seeds]
    assert PUBLISH in stale
    assert all(map(within(f"studies.{study}"), steps)), steps


def test_the_text_of_the_rules_counts_only_for_the_manifest(smoke, folder, monkeypatch):
    monkeypatch.setattr("gardenpath.pipeline.tracking.provenance.planner_digest", lambda: "other")
    changed = planned(folder, ROOT / "config/smoke.yaml").changed_since(smoke)
    assert changed == {PUBLISH: "setting changed: planner"}


def test_the_onlstm_retrains_its_own_runs_and_no_others(smoke):
    expected = {run for run in trained(smoke) if "onlstm" in run}
    assert trained(rerun(smoke, "models.encoders.onlstm")) == expected != set()


def test_a_module_that_a_model_imports_retrains_it(smoke):
    assert trained(rerun(smoke, "models.layers.stack_lstm")) == runs("g2/transition")
    assert trained(rerun(smoke, "models.training.loop")) == trained(smoke)


def test_a_transition_system_retrains_only_its_parsers(smoke):
    stale = rerun(smoke, "parsing.systems.top_down")
    assert trained(stale) == runs("g2/transition", "sampled/stack", "longer/stack", "whole/stack")
    assert "check_claim data/claims/theorem_5.csv" in stale


def test_each_table_names_the_rules_that_compute_it(smoke):
    for name, job in smoke.items():
        if table := re.fullmatch(r"gather_table report/tables/(\w+)\.csv", name):
            named = set(table_entries()[table[1]].rules.split())
            assert named == {needed.split()[0] for needed in job.needs}, name


def test_a_figure_redraws_only_itself(smoke):
    assert rerun(smoke, "studies.li_risteski.figures.headline") == {
        "draw_figure report/figures/headline.pdf",
        "write_report report/report.html",
        PUBLISH,
    }


def test_a_library_reruns_only_its_users(smoke):
    users = [name for name, job in smoke.items() if "seaborn" in job.record["libraries"]]
    rules = {name.split()[0] for name in smoke.with_all_behind(users)}
    assert rules == {"draw_figure", "write_report", "publish"}


def test_a_setting_reruns_only_its_model(edited):
    jobs, changed = edited("smoke.yaml", "3e-2", "4e-2")
    assert trained(jobs.with_all_behind(changed)) == runs("g2/transition")
    assert changed["train runs/g2/transition/seed-0"] == "setting changed: spec.head.learning_rate"


def test_a_readout_retrains_nothing(edited):
    jobs, changed = edited("smoke.yaml", "beam: 2", "beam: 3")
    assert trained(jobs.with_all_behind(changed)) == set()
    assert changed["read_out readouts/g2/transition/seed-0"] == "setting changed: readouts"


def test_the_margins_of_experiments_rerun_only_their_claims(edited):
    text = (ROOT / "config/smoke.yaml").read_text()
    sections = "teaching|probe|segmentation|language_model|reranking|role_labelling"
    _, changed = edited(
        "smoke.yaml", text, re.sub(rf"\n({sections}): {{", r"\g<0>margin: 3, ", text)
    )
    assert Counter(name.split()[0] for name in changed) == {"check_trained": 6, "publish": 1}


def test_rewording_a_papers_claim_reruns_only_its_verdict(edited):
    _, changed = edited("smoke.yaml", "with stack LSTMs beats", "with stack LSTMs is better than")
    assert set(changed) == {"check_trained data/claims/hypotheses.csv", PUBLISH}


def test_a_retrial_is_the_same_training_with_twice_the_steps(smoke):
    first, again = (
        smoke[f"{rule}/arcs/dyer/seed-0"].record["settings"]
        for rule in ("train runs", "retrain retrials")
    )
    assert again == first | {"steps": 2 * first["steps"], "scratch": again["scratch"]}
    assert "/unfinished/" not in again["scratch"]  # a finished run would clear it


def test_a_new_seed_trains_only_that_seed(smoke, edited):
    jobs, changed = edited("smoke.yaml", "seeds: [0]", "seeds: [0, 1]")
    expected = {name.replace("seed-0", "seed-1") for name, job in smoke.items() if job.has_seed}
    expected.add("train_student teaching/student-of-pcfg/seed-0")  # the best PCFG may be a new one
    # These are asked again whether they are needed, and find their earlier work if they are.
    expected |= {name for name in smoke if name.startswith("retrain ")}
    assert {name for name in jobs.with_all_behind(changed) if jobs[name].has_seed} == expected


def test_the_rules_of_a_grammar_retrain_on_it_and_on_its_samples(edited):
    jobs, changed = edited("grammars/english.pcfg", "'cook'", "'chef'")
    on_samples = runs("longer/stack", "sampled/stack", "sampled/labelled", "sampled/onlstm-lm")
    on_samples |= runs("sampled/pcfg", "whole/stack")
    stale = jobs.with_all_behind(changed)
    assert trained(stale) == runs("english/onlstm") | on_samples
    assert "make_corpus corpora/g2.json" not in stale


def test_committed_results_can_satisfy_no_job(smoke):
    files = [file for job in smoke.values() for file in (*job.record["inputs"], *job.outputs)]
    assert {file.split("/")[0] for file in files} == {"build", ".snakemake"}


def test_a_figure_of_the_paper_needs_no_training(folder):
    jobs = planned(folder, ROOT / "config/smoke.yaml", "figure_1")
    assert "draw_figure report/figures/figure_1.pdf" in jobs
    assert trained(jobs) == set()


@pytest.mark.parametrize(
    "preset",
    [
        *sorted(set(preset_names()) - {"smoke", "full"}),
        pytest.param("full", marks=pytest.mark.release),
    ],
)
def test_every_preset_plans(folder, preset):
    assert PUBLISH in planned(folder, ROOT / f"config/{preset}.yaml")

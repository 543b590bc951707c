"""What an earlier release stored opens whole. The files in released/ are never regenerated."""

import json

import pytest
from support import ROOT

import gardenpath as gp
from gardenpath.models.neural_parser import NeuralParser
from gardenpath.models.runs.records import read_runs

RELEASED = ROOT / "tests/data/released"
MODELS = sorted(path.parent for path in RELEASED.rglob("runs.json"))
WITNESS_PARSES = json.loads((RELEASED / "bd3934e/witness_parses.json").read_text())


@pytest.mark.parametrize("folder", MODELS, ids=lambda folder: folder.name)
def test_a_released_model_predicts_what_it_did(folder):
    for run in read_runs(folder):
        model = NeuralParser.load(run.checkpoint(folder))
        words = [prediction.tree.words() for prediction in run.predictions]
        assert model.predict(words, run.readout) == run.predictions


@pytest.mark.parametrize("name", WITNESS_PARSES)
def test_a_released_witness_parses_as_it_did_and_is_written_back_unchanged(name, tmp_path):
    path = RELEASED / f"bd3934e/witnesses/{name}.json"
    witnesses = gp.read_witnesses(path)
    for witness, parses in zip(witnesses, WITNESS_PARSES[name], strict=True):
        trees = {sentence: witness.parse(sentence.split()) for sentence in parses}
        assert {sentence: tree and str(tree) for sentence, tree in trees.items()} == parses
    gp.write_witnesses(tmp_path / "again.json", witnesses)
    assert (tmp_path / "again.json").read_bytes() == path.read_bytes()

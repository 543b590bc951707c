"""What an earlier release stored opens whole. The files in released/ are never regenerated."""

import pytest
from support import ROOT

from gardenpath.models.neural_parser import NeuralParser
from gardenpath.models.runs.records import read_runs


@pytest.mark.parametrize("head", ["distance", "language-model", "transition", "labelled-distance"])
def test_a_released_model_predicts_what_it_did(head):
    folder = ROOT / "tests/data/released" / head
    [run] = read_runs(folder)
    words = [prediction.tree.words() for prediction in run.predictions]
    assert NeuralParser.load(run.checkpoint(folder)).predict(words) == run.predictions

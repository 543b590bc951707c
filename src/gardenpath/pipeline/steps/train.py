"""Train one model with one seed at each of its lookaheads, and parse the test sentences."""

from pathlib import Path
from typing import Any

import torch

from gardenpath.ceilings.trie import staircase
from gardenpath.models.interface import Budget
from gardenpath.models.spec import ModelSpec
from gardenpath.models.training import train
from gardenpath.parsing.context import Context
from gardenpath.pipeline.runs import Run, write_runs
from gardenpath.trees.corpus import read_corpus


def run(
    folder: Path,
    *,
    corpus: str,
    spec: dict[str, Any],
    seed: int,
    lookback: int | str,
    lookaheads: list[int | str],
    follow_ceiling: bool,
    steps: int,
    whole_language_steps: int,
    batch_size: int,
    checks: int,
) -> None:
    torch.set_flush_denormal(True)  # vanishing gradients would slow the processor by a third
    model, sentences = ModelSpec(**spec), read_corpus(corpus)
    if sentences.whole_language and follow_ceiling:
        lookaheads = [*range(len(staircase(sentences.test, model.kind))), "inf"]
    budget = Budget(whole_language_steps if sentences.whole_language else steps, batch_size)
    runs = []
    for lookahead in lookaheads:
        context = Context(*(None if b == "inf" else int(b) for b in (lookback, lookahead)))
        parser, curve = train(model, context, sentences, budget, seed, checks)
        print(f"lookahead {lookahead}: {curve[-1]}", flush=True)
        predictions = parser.predict([sentence.words for sentence in sentences.test])
        points = [point._asdict() for point in curve]
        runs.append(Run(model.kind, context, seed, parser.network.supervised, predictions, points))
        parser.save(runs[-1].checkpoint(folder))
    write_runs(folder, runs)

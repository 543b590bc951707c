"""What the jobs that train, read out and score networks read and are told."""

import os
from functools import cached_property
from pathlib import Path
from typing import Any

from gardenpath.pipeline.model_checks import checked_traits
from gardenpath.pipeline.plan import Plan
from gardenpath.pipeline.recipes import JobInputs, job


class TrainingPlan:
    def __init__(self, plan: Plan) -> None:
        self.plan, self.config = plan, plan.config
        models = self.config.models.items()
        self.traits = {name: checked_traits(name, entry, Path()) for name, entry in models}

    def folder(self, stage: str, grammar: str, model: str, seed: int | str) -> str:
        return f"{self.plan.build}/{stage}/{grammar}/{model}/seed-{seed}"

    def _job_on(self, step: str, names: tuple[str, str, int], /, **settings: Any) -> JobInputs:
        """A job that loads the model's code, and reads its runs unless it makes them."""
        model, files = self.config.models[names[1]], {"corpus": self.plan.corpus_file(names[0])}
        if step != "train":
            files["runs"] = self.folder("runs", *names)
        code = model.code and os.path.relpath(model.code)  # so that a moved project reruns nothing
        return job(step, files, model.spec.modules, code=code, **settings)

    def megabytes(self, wildcards: Any) -> int:
        return self.config.models[wildcards.model].megabytes or self.config.training.megabytes

    def minutes(self, wildcards: Any) -> int:
        return self.config.models[wildcards.model].minutes or self.config.training.minutes

    def train(self, wildcards: Any) -> JobInputs:
        names = wildcards.grammar, wildcards.model, int(wildcards.seed)
        model, defaults = self.config.models[wildcards.model], self.config.training
        listed = model.own_lookaheads or self.config.grammars[wildcards.grammar].lookaheads
        lookaheads = listed or defaults.lookaheads
        if not self.traits[wildcards.model].reads_to_the_end:
            lookaheads = [lookahead for lookahead in lookaheads if lookahead != "inf"] or [0]
        return self._job_on(
            "train",
            names,
            scratch=self.folder("unfinished", *names),
            spec=model.spec.model_dump(),
            seed=names[2],
            lookback=model.lookback,
            lookaheads=lookaheads,
            follow_ceiling=not listed,
            threads=defaults.threads,
            device=defaults.device,
            **model.budget(defaults),
        )

    def read_out(self, wildcards: Any) -> JobInputs:
        names = wildcards.grammar, wildcards.model, int(wildcards.seed)
        readouts = [vars(readout) for readout in self.config.models[wildcards.model].readouts]
        return self._job_on("read_out", names, readouts=readouts)

    def score(self, wildcards: Any) -> JobInputs:
        grammar, model = wildcards.grammar, wildcards.model
        stages = ["runs", "readouts"] if self.config.models[model].readouts else ["runs"]
        seeds = sorted(self.config.seeds)
        runs = [self.folder(stage, grammar, model, seed) for stage in stages for seed in seeds]
        files = {"rules": self.plan.grammar_file(grammar), "corpus": self.plan.corpus_file(grammar)}
        limit = self.config.corpus.max_words
        return job("score", {**files, "runs": runs}, grammar=grammar, model=model, max_words=limit)

    @cached_property
    def gates_source(self) -> tuple[str, str] | None:
        """The first supervised ON-LSTM on the largest plain G, or else on any grammar."""

        def rank(pair: tuple[str, str]) -> tuple[bool, int]:
            entry, head = self.config.grammars[pair[0]], self.config.models[pair[1]].head
            size = entry.m if entry.family == "right-influenced" else 0
            return head.name == "distance", size * (entry.branching == "right")

        pairs = [
            p for p in self.config.pairs() if self.config.models[p[1]].encoder.name == "onlstm"
        ]
        return max(pairs, key=rank, default=None)

    def read_gates(self, wildcards: Any) -> JobInputs:
        assert self.gates_source
        (grammar, model), seed = self.gates_source, min(self.config.seeds)
        return self._job_on(
            "gates", (grammar, model, seed), grammar=grammar, model=model, seed=seed
        )

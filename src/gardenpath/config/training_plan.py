"""What the jobs that train, read out and score networks read and are told."""

import os
from functools import cached_property
from pathlib import Path
from typing import Any

from gardenpath.config.model_checks import checked_traits
from gardenpath.config.plan import Plan
from gardenpath.config.sections import Bound
from gardenpath.config.treebank_plan import TreebankPlan
from gardenpath.models.pretrained.defaults import LAYERS
from gardenpath.tracking.fingerprints import digest
from gardenpath.tracking.locators import content_hash
from gardenpath.tracking.records import Files, JobInputs, job


class TrainingPlan:
    """Where a method takes a grammar, it takes a treebank too."""

    def __init__(self, plan: Plan) -> None:
        self.plan, self.config, self.treebanks = plan, plan.config, TreebankPlan(plan)
        models = self.config.models.items()
        self.traits = {name: checked_traits(name, entry, Path()) for name, entry in models}

    def folder(self, stage: str, grammar: str, model: str, seed: int | str) -> str:
        return f"{self.plan.build}/{stage}/{grammar}/{model}/seed-{seed}"

    def run_folders(self, grammar: str, model: str) -> list[str]:
        stages = ["runs", "readouts"] if self.config.models[model].readouts else ["runs"]
        seeds = sorted(self.config.seeds)
        return [self.folder(stage, grammar, model, seed) for stage in stages for seed in seeds]

    def objective(self, model: str) -> str:
        return "supervised" if self.traits[model].supervised else "unsupervised"

    def _corpus_file(self, grammar: str, model: str) -> str:
        if grammar in self.config.treebanks:
            return self.treebanks.corpus_file(grammar, self.objective(model))
        return self.plan.corpus_file(grammar)

    def _listed_lookaheads(self, grammar: str, model: str) -> list[Bound] | None:
        data = self.config.treebanks.get(grammar) or self.config.grammars[grammar]
        return self.config.models[model].own_lookaheads or data.lookaheads

    def lookaheads(self, grammar: str, model: str) -> list[Bound]:
        found = self._listed_lookaheads(grammar, model) or self.config.training.lookaheads
        if self.traits[model].reads_to_the_end:
            return found
        return [lookahead for lookahead in found if lookahead != "inf"] or [0]

    def _job_on(self, step: str, names: tuple[str, str, int], /, **settings: Any) -> JobInputs:
        """A job that loads the model's code, and reads its runs unless it makes them."""
        model = self.config.models[names[1]]
        files: dict[str, Files] = {"corpus": self._corpus_file(*names[:2])}
        if step != "train":
            files["runs"] = self.folder("runs", *names)
        # Relative, so that a moved project reruns nothing.
        settings["code"] = model.code and os.path.relpath(model.code)
        if not (features := self._features(*names[:2])):
            return job(step, files, model.spec.modules, **settings)
        files["features"] = [self.features_folder(names[0], name) for name in features]
        module = f"gardenpath.steps.{step}"
        return job("with_features", files, [module, *model.spec.modules], module=module, **settings)

    def features_folder(self, grammar: str, features: str) -> str:
        return f"{self.plan.build}/features/{grammar}/{features}"

    def _features(self, grammar: str, model: str) -> dict[str, dict[str, Any]]:
        """The vectors that a pretrained encoder reads, by a name that its likes share."""
        entry, found = self.config.models[model], {}
        for lookahead in self.lookaheads(grammar, model) * (entry.encoder.name == "pretrained"):
            given = entry.encoder.settings
            prefixes = given.get("prefixes", False) or lookahead != "inf"
            source = {"model": given["model"], "layers": given.get("layers", LAYERS)}
            source |= {"prefixes": prefixes, "backwards": entry.direction == "right-to-left"}
            found[f"{'prefixes' if prefixes else 'sentences'}-{digest(source)[:8]}"] = source
        return found

    def extract_features(self, wildcards: Any) -> JobInputs:
        grammar, name = wildcards.grammar, wildcards.features
        model = next(m for m in self.config.models if name in self._features(grammar, m))
        source = self._features(grammar, model)[name]
        folder = Path(source["model"])
        return job(
            "features",
            {"corpus": self._corpus_file(grammar, model)},
            scratch=f"{self.plan.build}/unfinished/{grammar}/features/{name}",
            weights=content_hash(folder) if folder.is_absolute() else None,
            threads=self.config.training.threads,
            **source,
        )

    def megabytes(self, wildcards: Any) -> int:
        return self.config.models[wildcards.model].megabytes or self.config.training.megabytes

    def minutes(self, wildcards: Any) -> int:
        return self.config.models[wildcards.model].minutes or self.config.training.minutes

    def train(self, wildcards: Any) -> JobInputs:
        names = wildcards.grammar, wildcards.model, int(wildcards.seed)
        model, defaults = self.config.models[wildcards.model], self.config.training
        return self._job_on(
            "train",
            names,
            scratch=self.folder("unfinished", *names),
            spec=model.spec.model_dump(),
            seed=names[2],
            lookback=model.lookback,
            lookaheads=self.lookaheads(*names[:2]),
            follow_ceiling=not self._listed_lookaheads(*names[:2]),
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
        runs = self.run_folders(grammar, model)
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

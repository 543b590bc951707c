"""What the jobs that score and compare parsers on treebanks read and are told."""

from collections import defaultdict
from functools import cached_property
from typing import Any

from gardenpath.config.training_plan import TrainingPlan
from gardenpath.config.treebank_schema import System
from gardenpath.locations import PRESETS
from gardenpath.tracking.records import JobInputs, job, snapshot

Pair = tuple[str, str]


class StudyPlan:
    def __init__(self, training: TrainingPlan) -> None:
        self.training, self.plan, self.config = training, training.plan, training.config
        self.treebanks, self.pairs = training.treebanks, self.config.pairs("treebanks")

    def tallies_file(self, treebank: str, model: str) -> str:
        return self.treebanks.file(treebank, f"tallies/{model}")

    def baselines_file(self, treebank: str, objective: str) -> str:
        return self.treebanks.file(treebank, f"{objective}/baselines")

    @cached_property
    def _views(self) -> list[Pair]:
        """Each treebank with each objective that is trained on it."""
        trained = {(name, self.training.objective(model)) for name, model in self.pairs}
        return [
            (name, objective)
            for name in self.config.treebanks
            for objective in ("supervised", "unsupervised")
            if (name, objective) in trained
            or (objective == "supervised" and (name, "unsupervised") not in trained)
        ]

    @cached_property
    def _tallies(self) -> list[str]:
        return [self.tallies_file(*pair) for pair in self.pairs] + [
            self.baselines_file(name, objective)
            for name, objective in self._views
            if objective == "unsupervised" or self.config.treebanks[name].grammar
        ]

    @cached_property
    def _supervised(self) -> list[Pair]:
        return [pair for pair in self.pairs if self.training.traits[pair[1]].supervised]

    @cached_property
    def swept(self) -> list[Pair]:
        """The supervised runs with both limited and full context."""
        lookaheads = {pair: self.training.lookaheads(*pair) for pair in self._supervised}
        return [pair for pair, found in lookaheads.items() if "inf" in found and len(found) > 1]

    @cached_property
    def parts(self) -> dict[str, list[str]]:
        """The files whose rows make up each table."""
        data, models, traits = self.plan.data_file, self.config.models, self.training.traits
        has_rows = {
            "treebank_scores": bool(self.pairs),
            "context_costs": bool(self.swept),
            "losses_by_part": any(traits[model].labelled for _, model in self.swept),
            "readout_gains": any(models[model].readouts for _, model in self._supervised),
        }
        return {table: [data("studies", table)] for table in has_rows if has_rows[table]} | {
            "claims": [data("claims", "hypotheses")] if self.config.hypotheses else [],
            "treebanks": [data("treebanks", *view) for view in self._views],
            "trained_vs_ceiling": [data("treebank_runs", *pair) for pair in self.pairs],
            "treebank_ceilings": [
                data("treebank_ceilings", name)
                for name in self.config.treebanks
                if self._kinds(name)
            ],
            "published_scores": self._published_scores(),
        }

    def _published_scores(self) -> list[str]:
        """For each unsupervised study of the Penn Treebank, under its name in the config."""
        header, *rows = (PRESETS / "published_scores.csv").read_text("utf-8").splitlines(True)
        return [
            snapshot("".join([f"treebank,{header}", *(f"{name},{row}" for row in rows)]), ".csv")
            for name, objective in self._views
            if objective == "unsupervised"
            and self.config.treebanks[name].source in ("penn", "penn-sample")
        ]

    @property
    def subjects(self) -> set[str]:
        """What the runs include, which decides the figures."""
        has = {
            "lookaheads": any(self.training.traits[model].labelled for _, model in self.swept),
            "unsupervised": len(self._supervised) < len(self.pairs),
        }
        return {subject for subject in has if has[subject]}

    def tally(self, wildcards: Any) -> JobInputs:
        treebank, model = wildcards.treebank, wildcards.model
        documents = self.treebanks.documents_file(treebank, self.training.objective(model))
        files = {"documents": documents, "runs": self.training.run_folders(treebank, model)}
        entry = self.config.models[model]
        components = {"encoder": entry.encoder.name, "head": entry.head.name}
        return job("tally", files, treebank=treebank, model=model, components=components)

    def tally_baselines(self, wildcards: Any) -> JobInputs:
        name, objective = wildcards.treebank, wildcards.objective
        files = {"documents": self.treebanks.documents_file(name, objective)}
        if objective == "supervised" and (grammar := self.config.treebanks[name].grammar):
            files["grammar"] = self.plan.grammar_file(grammar)
        seeds = sorted(self.config.seeds)
        return job("baselines", files, treebank=name, objective=objective, seeds=seeds)

    def _kinds(self, treebank: str) -> list[dict[str, Any]]:
        """Those trained on it with limited lookahead; with no models, the paper's two."""
        lookaheads: dict[tuple[str, ...], set[int]] = defaultdict(set)
        for name, model in self.swept:
            if name == treebank:
                kind, found = self.config.models[model].kind, self.training.lookaheads(name, model)
                lookaheads[tuple(vars(kind).values())] |= {k for k in found if k != "inf"}
        if all(name != treebank for name, _ in self.pairs):
            for parser in "distance", "top-down":
                last = self.config.ceilings.last_lookahead
                lookaheads[parser, "left-to-right", "right"] = set(range(last + 1))
        return [
            {"parser": parser, "direction": direction, "binarise": side, "lookaheads": sorted(own)}
            for (parser, direction, side), own in lookaheads.items()
        ]

    def compute_treebank_ceiling(self, wildcards: Any) -> JobInputs:
        name = wildcards.treebank
        files = {"split": self.treebanks.file(name, "split")}
        return job("treebank_ceiling", files, treebank=name, kinds=self._kinds(name))

    def compare_systems(self, wildcards: Any) -> JobInputs:
        return job("compare", {"tallies": self._tallies}, table=wildcards.table)

    def check_hypotheses(self, wildcards: Any) -> JobInputs:
        hypotheses = [
            own.model_dump() | {"id": name, "higher": _key(own.higher), "lower": _key(own.lower)}
            for name, own in self.config.hypotheses.items()
        ]
        return job("hypotheses", {"tallies": self._tallies}, hypotheses=hypotheses)


def _key(system: System) -> list[str]:
    return [system.model, str(system.lookahead), str(system.readout)]

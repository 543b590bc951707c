"""What the jobs of the experiments on Henderson 2020 read and are told."""

import os
from pathlib import Path
from typing import Any

from gardenpath.config.training_plan import TrainingPlan
from gardenpath.tracking.locators import content_hash
from gardenpath.tracking.records import JobInputs, job, snapshot

_ROLES = {"onlstm": "ON-LSTM", "transformer": "Transformer"}


class ExperimentPlan:
    def __init__(self, training: TrainingPlan) -> None:
        self.training, self.plan, self.config = training, training.plan, training.config
        self.rows = [*self._on_treebanks(), *self._on_g()]

    def _on_treebanks(self) -> list[tuple[str, ...]]:
        """Each experiment, treebank, model and condition."""
        rows: list[tuple[str, ...]] = []
        for name, model in self.config.pairs("treebanks"):
            entry = self.config.treebanks[name]
            given = entry.hold_out.model_dump(exclude_none=True) if entry.hold_out else {}
            held = [f"{key.replace('_', ' ')} {given[key]}" for key in given if "than" in key]
            condition = " or ".join(["new roles"] * ("role" in given) + held) or "ordinary"
            if entry.experiment and self.training.traits[model].labelled:
                role = condition if entry.experiment == "systematicity" else entry.grammar or ""
                rows.append((entry.experiment, name, model, role))
        return rows

    def _on_g(self) -> list[tuple[str, ...]]:
        """The supervised distance parsers on each plain G that has both encoders."""
        found: dict[str, dict[str, str]] = {}
        for name, model in self.config.pairs():
            grammar, entry = self.config.grammars[name], self.config.models[model]
            is_plain = (grammar.family, grammar.orientation) == ("right-influenced", "forward")
            is_usual = (entry.parser, entry.direction, entry.lookback) == (
                "distance",
                "left-to-right",
                "inf",
            )
            role = _ROLES.get(entry.encoder.name)
            if is_plain and is_usual and role and self.training.traits[model].supervised:
                found.setdefault(name, {})[model] = role
        return [
            ("two papers", name, model, role)
            for name, roles in found.items()
            if set(roles.values()) == set(_ROLES.values())
            for model, role in roles.items()
        ]

    @property
    def subjects(self) -> set[str]:
        return {row[0] for row in self.rows}

    @property
    def parts(self) -> dict[str, list[str]]:
        """The files whose rows make up each table."""
        lines = [("experiment", "data", "model", "role"), *self.rows]
        table = "".join(f"{','.join(line)}\n" for line in lines)  # a name has no comma
        tables = {"probes": self.config.probe, "segmentation": self.config.segmentation}
        made = [name for name, wanted in tables.items() if wanted]
        return {name: [self.plan.data_file(name)] for name in made} | {
            "experiments": [snapshot(table, ".csv")] if self.rows else [],
            "claims": [self.plan.data_file("claims", name) for name in made],
        }

    def probe_encoders(self, wildcards: Any) -> JobInputs:
        probe = self.config.probe
        assert probe
        seeds, entry = sorted(self.config.seeds), self.config.models[probe.model]
        files = {
            "documents": self.training.treebanks.documents_file(probe.treebank, "supervised"),
            "runs": [self.training.folder("runs", probe.treebank, probe.model, s) for s in seeds],
        }
        folder = Path(probe.pretrained or "")
        return job(
            "probe",
            files,
            entry.spec.modules,
            seeds=seeds,
            code=entry.code and os.path.relpath(entry.code),
            weights=content_hash(folder) if folder.is_absolute() else None,
            **probe.model_dump(exclude={"treebank", "model"}),
        )

    def segment_text(self, wildcards: Any) -> JobInputs:
        wanted = self.config.segmentation
        assert wanted
        files = {"split": self.training.treebanks.file(wanted.treebank, "split")}
        settings = wanted.model_dump(exclude={"treebank"})
        return job("segment", files, seeds=sorted(self.config.seeds), **settings)

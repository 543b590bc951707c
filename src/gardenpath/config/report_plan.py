"""Which tables and figures a config yields, what each is made from, and how they are published."""

from functools import cached_property
from importlib.metadata import version
from pathlib import Path
from typing import Any

from gardenpath.config.experiment_plan import ExperimentPlan
from gardenpath.config.plan import EXACT_CLAIMS, SURVEYS, Plan
from gardenpath.config.study_plan import StudyPlan
from gardenpath.config.training_plan import TrainingPlan
from gardenpath.files import read_text
from gardenpath.locations import WORKFLOW, preset_names
from gardenpath.reporting.figure_catalogue import figures as all_figures
from gardenpath.reporting.table_catalogue import TABLES
from gardenpath.runner.publishing import Results, forget_if_altered, ledger_beside
from gardenpath.tracking.provenance import planner_digest
from gardenpath.tracking.records import Files, JobInputs, job, snapshot

FIGURE_FORMATS = ("pdf", "svg", "png")
TABLE_FORMATS = ("csv", "md", "tex")
EVERYTHING = "everything"


class ReportPlan:
    def __init__(self, plan: Plan, training: TrainingPlan) -> None:
        self.plan, self.training, self.config = plan, training, plan.config
        self.study, self.experiments = StudyPlan(training), ExperimentPlan(training)
        self.stage = f"{plan.build}/report"
        self.results = f"results/{plan.config.name}"

    @cached_property
    def parts(self) -> dict[str, list[str]]:
        """The files whose rows make up each tidy CSV. One without any is left out."""
        data, pairs, traits = self.plan.data_file, self.config.pairs(), self.training.traits
        theorems = self.config.claims.theorems
        claims = [*EXACT_CLAIMS, "surveys"] * theorems + ["trained"] * bool(pairs)
        parts = {
            "claims": [data("claims", claim) for claim in claims],
            "grammars": [data("grammars", grammar) for grammar in self.config.grammars],
            "ceilings": [data("ceilings", grammar) for grammar in self.config.grammars],
            "language_ceilings": self.plan.language_ceiling_files(),
            "trained_vs_ceiling": [data("scores", *pair) for pair in pairs],
            "trained_summary": [data("summaries", *pair) for pair in pairs],
            "validations": [
                data("curves", g, m) for g, m in pairs if self.config.models[m].steps != 0
            ],
            "cross_entropy": [data("entropies", g, m) for g, m in pairs if traits[m].generative],
            "distance_counts": [data("counts", g, m) for g, m in pairs if traits[m].has_distances],
            "trained_gates": [data("trained_gates")] if self.training.gates_source else [],
        }
        if theorems:
            fixed = ("ceilings_right_influenced", "example_trees", "example_gates", "table_1")
            parts |= {name: [data(name)] for name in fixed}
            parts |= {name: [data("surveys", name)] for name in SURVEYS}
        for name, files in (*self.study.parts.items(), *self.experiments.parts.items()):
            parts[name] = parts.get(name, []) + files
        return {name: parts[name] for name in TABLES if parts.get(name)}

    @cached_property
    def figures(self) -> list[str]:
        subjects: set[str | None] = {None, *self.study.subjects, *self.experiments.subjects}
        for grammar, model in self.config.pairs():
            entry = self.config.grammars[grammar]
            is_plain = (entry.family, entry.orientation) == ("right-influenced", "forward")
            subjects.add(entry.branching if is_plain and entry.branching != "left" else "other")
            if is_plain and entry.branching == "right" and self.config.claims.theorems:
                subjects.add("theorems")
            beams = [readout.beam for readout in self.config.models[model].readouts]
            if beams:
                subjects.add("beams" if max(beams) > 1 else "builders")
        return [
            name
            for name, figure in all_figures().items()
            if set(figure.tables) <= set(self.parts) and figure.subject in subjects
        ]

    @property
    def targets(self) -> list[str]:
        return [*self.figures, *self.parts]

    def table_file(self, table: str) -> str:
        return f"{self.stage}/tables/{table}.csv"

    def check_trained(self, wildcards: Any) -> JobInputs:
        runs = [self.plan.data_file("scores", *pair) for pair in self.config.pairs()]
        files = {"runs": runs, "grammars": self.parts["grammars"]}
        return job("trained_claims", files | {"roles": self.parts.get("experiments", [])})

    def make_table(self, wildcards: Any) -> JobInputs:
        return job("table", {"parts": self.parts[wildcards.table]})

    def draw_figure(self, wildcards: Any) -> JobInputs:
        module = all_figures()[wildcards.figure].module
        entry = all_figures()[wildcards.figure]
        names = [table for table in (*entry.tables, *entry.optional_tables) if table in self.parts]
        tables = {table: self.table_file(table) for table in names}
        # A figure of grammars has no place for the runs on treebanks.
        hidden = [] if "treebank_ceilings" in names else list(self.config.treebanks)
        return job("figure", {"tables": tables}, [module], module=module, hidden=hidden)

    def write_readme(self, wildcards: Any) -> JobInputs:
        tables = {table: self.table_file(table) for table in self.parts}
        return job("readme", {"tables": tables}, name=self.config.name, figures=self.figures)

    def write_report(self, wildcards: Any) -> JobInputs:
        name = self.config.name
        files: dict[str, Files] = {
            "template": snapshot(read_text(WORKFLOW / "workflow/report/report.html"), ".html"),
            "claims": self.parts.get("claims", []),
            "tables": {table: self.table_file(table) for table in self.parts},
            "figures": {figure: f"{self.stage}/figures/{figure}.png" for figure in self.figures},
        }
        source = f"--preset {name}" if name in preset_names() else f"--config {name}.yaml"
        order = {"figure_order": self.figures, "table_order": list(self.parts)}
        return job("report", files, name=name, command=f"gardenpath replicate {source}", **order)

    def _published(self, target: str) -> dict[str, str]:
        """From each name in results/ to the file that is copied there."""
        if target == EVERYTHING:
            files = {page: f"{self.stage}/{page}" for page in ("README.md", "report.html")}
            return files | {k: v for name in self.targets for k, v in self._published(name).items()}
        if target in all_figures():
            names = [f"figures/{target}.{suffix}" for suffix in FIGURE_FORMATS]
        else:
            formats = TABLE_FORMATS if TABLES[target].typeset else ["csv"]
            names = [f"tables/{target}.{suffix}" for suffix in formats]
        files = {name: f"{self.stage}/{name}" for name in names}
        if target == "claims":
            files["claims.csv"] = files.pop("tables/claims.csv")
        return files

    def receipt(self, target: str) -> str:
        return f"{self.plan.build}/published/{target}.json"

    def check_results_folder(self) -> None:
        for target in EVERYTHING, *self.targets:
            forget_if_altered(self.receipt(target), self.results)
        folder = Results(Path(self.results), ledger_beside(self.receipt(EVERYTHING)))
        folder.refuse_to_replace_others(self._published(EVERYTHING))

    def publish(self, wildcards: Any) -> JobInputs:
        complete = wildcards.target == EVERYTHING
        exact = {table: files for table, files in self.parts.items() if TABLES[table].exact}
        if self.config.claims.theorems:
            exact["claims"] = [self.plan.data_file("claims", c) for c in (*EXACT_CLAIMS, "surveys")]
        return job(
            "publish",
            {"sources": self._published(wildcards.target)},
            results=self.results,
            complete=complete,
            exact=exact if complete else {},
            planner=planner_digest(),
            gardenpath=version("gardenpath"),
            seeds=self.config.seeds,
            config=self.training.treebanks.portable_config(),
        )

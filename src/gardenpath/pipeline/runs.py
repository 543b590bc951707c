"""The record that a training job leaves beside its checkpoints."""

from pathlib import Path
from typing import Any, NamedTuple

from gardenpath.files import PathName, read_record, write_record
from gardenpath.parsing.context import Context, bound_name
from gardenpath.parsing.kinds import ParserKind
from gardenpath.parsing.targets import Prediction
from gardenpath.trees.tree import Tree

VERSION = 1


class Run(NamedTuple):
    kind: ParserKind
    context: Context
    seed: int
    supervised: bool
    predictions: list[Prediction]  # for the corpus's test sentences, in order
    curve: list[dict[str, Any]]

    def checkpoint(self, folder: PathName) -> Path:
        return Path(folder, f"lookahead-{bound_name(self.context.lookahead)}")


def write_runs(folder: PathName, runs: list[Run]) -> None:
    rows = [
        run._asdict()
        | {"kind": vars(run.kind), "context": vars(run.context)}
        | {"predictions": [{"tree": str(tree), "decided": ok} for tree, ok in run.predictions]}
        for run in runs
    ]
    write_record(Path(folder, "runs.json"), "runs", VERSION, runs=rows)


def read_runs(folder: PathName) -> list[Run]:
    return [
        Run(
            ParserKind(**row["kind"]),
            Context(**row["context"]),
            row["seed"],
            row["supervised"],
            [Prediction(Tree.from_string(p["tree"]), p["decided"]) for p in row["predictions"]],
            row["curve"],
        )
        for row in read_record(Path(folder, "runs.json"), "runs", VERSION)["runs"]
    ]

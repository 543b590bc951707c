"""List the validations of the trainings on plain text, and apart from them their times."""

from pathlib import Path

from gardenpath.models.runs.records import read_runs
from gardenpath.parsing.context import bound_name
from gardenpath.pipeline.steps.command import step
from gardenpath.support.csv_files import write_rows

_KEYS = "treebank", "model", "lookahead", "seed", "restart", "step"
_VALIDATION_COLUMNS = *_KEYS, "kept", "perplexity", "sentence_f1"
_TIME_COLUMNS = *_KEYS, "seconds"


@step
def run(validations: Path, times: Path, /, runs: list[str], **names: str) -> None:
    rows = [
        names | {"lookahead": bound_name(trained.context.lookahead), "seed": trained.seed} | point
        for folder in runs
        for trained in read_runs(folder)
        for point in trained.text_curve or ()
    ]
    for path, columns in (validations, _VALIDATION_COLUMNS), (times, _TIME_COLUMNS):
        write_rows(path, [{column: row[column] for column in columns} for row in rows])

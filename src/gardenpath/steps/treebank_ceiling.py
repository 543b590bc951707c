"""The ceiling of a whole treebank, and how much of it is memory."""

from pathlib import Path
from typing import Any

from gardenpath.ceilings.curve import ceiling
from gardenpath.csv_files import write_rows
from gardenpath.treebanks.documents import read_split, trees_of


def run(output: Path, *, split: str, treebank: str, kinds: list[dict[str, Any]]) -> None:
    """Each kind has a parser, a direction, a side to binarise and its lookaheads."""
    trees = [tree for part in read_split(split)[0] for tree in trees_of(part)]
    rows = []
    for kind in kinds:
        names = {key: kind[key] for key in ("parser", "direction", "binarise")}
        for point in ceiling(trees, lookahead=kind["lookaheads"], time_limit=None, **names):
            assert point.memorisation
            rows.append(
                {"treebank": treebank, **names, "lookahead": point.lookahead, "trees": len(trees)}
                | {"ceiling": point.upper, "memorised": point.memorisation.memorised}
                | {"unique_views": point.memorisation.unique_views}
            )
    write_rows(output, rows)

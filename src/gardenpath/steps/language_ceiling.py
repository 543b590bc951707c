"""Bound the ceiling of one grammar's whole language, for one kind of parser."""

from pathlib import Path

from gardenpath.ceilings.curve import ceiling
from gardenpath.csv_files import write_rows
from gardenpath.grammars.files.grammar_files import read_grammar
from gardenpath.parsing.context import bound_name
from gardenpath.parsing.kinds import Direction, ParserName
from gardenpath.steps.command import run_step
from gardenpath.trees.transforms import Side


def run(
    output: Path,
    /,
    grammar: str,
    *,
    name: str,
    parser: ParserName,
    direction: Direction,
    binarise: Side,
    last_lookahead: int,
    samples: int,
    derivations: int,
    seed: int,
) -> None:
    curve = ceiling(
        read_grammar(grammar),
        parser,
        [*range(last_lookahead + 1), None],
        direction=direction,
        binarise=binarise,
        samples=samples,
        derivations=derivations,
        seed=seed,
        time_limit=None,  # the result must not depend on the machine's speed
    )
    rows = [
        {"grammar": name, "parser": parser, "direction": direction, "binarise": binarise}
        | {"lookahead": bound_name(point.lookahead), "lower": point.lower, "upper": point.upper}
        | {"exact": "" if point.exact is None else str(point.exact)}
        | {"confidence": point.confidence or 1, "method": point.method}
        for point in curve
    ]
    write_rows(output, rows)


if __name__ == "__main__":
    run_step(run)

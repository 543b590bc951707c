"""What the tables of ceilings on G show. The paper claims none of this."""

from fractions import Fraction

from gardenpath.ceilings.exact.f1 import f1_ceiling
from gardenpath.ceilings.setting import Setting
from gardenpath.parsing.context import Context
from gardenpath.pipeline.verdicts.catalogue import Check
from gardenpath.pipeline.verdicts.finding import Finding, Outcome, both, judge, listed, tally
from gardenpath.pipeline.verdicts.inputs import Inputs
from gardenpath.studies.li_risteski.cases import BRANCHINGS, DISTANCE, g_language
from gardenpath.support.csv_files import Row

CHECK = Check(
    order=170,
    ids=(
        "every-parser-kind",
        "beam-width",
        "f1-ceiling",
        "distance-equals-shift-reduce",
        "right-leaning-ceiling",
    ),
    tables=(
        "ceilings_by_kind",
        "ceilings_by_beam",
        "ceilings_of_f1",
        "ceilings_by_framework",
        "ceilings_by_builder",
    ),
)
_LARGEST_ENUMERATED_M = 6  # each further word has over three times the binary trees


def _one_in_m(row: Row) -> bool:
    return Fraction(row["ceiling_exact"]) == Fraction(1, int(row["m"]))


def _f1(ceilings_of_f1: list[Row], oracle_m: int) -> Finding:
    largest = max(int(row["m"]) for row in ceilings_of_f1)
    f1 = {(int(row["m"]), row["branching"]): Fraction(row["f1_exact"]) for row in ceilings_of_f1}

    def stays_above_half(*shapes: str) -> Outcome:
        return tally(
            (value > Fraction(1, 2) for (_, shape), value in f1.items() if shape in shapes),
            f"With {' or '.join(shapes)} chains it is above 1/2 for {{}} grammars.",
        )

    at_largest = listed(f"{float(f1[largest, shape]):.3f} ({shape})" for shape in BRANCHINGS)
    setting = Setting(DISTANCE, Context(None, 1))
    enumerated = (
        f1_ceiling(g_language(m, 1, shape), setting) == f1[m, shape]
        for m in range(2, min(oracle_m, _LARGEST_ENUMERATED_M) + 1)
        for shape in BRANCHINGS
        if (m, shape) in f1
    )
    return judge(
        "f1-ceiling",
        "On G(m, 1) at lookahead 1, the ceiling on a distance parser's unlabelled F1 stays above "
        "1/2 with left or right chains. With balanced chains it falls below (S17).",
        tables=("ceilings_of_f1",),
        stated=both(
            stays_above_half("left", "right"),
            Outcome(
                f1[largest, "balanced"] < Fraction(1, 2), f"At m = {largest} it is {at_largest}."
            ),
            tally(enumerated, "A search of all parsers and binary trees agrees on {} small ones."),
        ),
        control=stays_above_half("balanced"),
    )


def check(
    inputs: Inputs,
    ceilings_by_kind: list[Row],
    ceilings_by_beam: list[Row],
    ceilings_of_f1: list[Row],
    ceilings_by_framework: list[Row],
    ceilings_by_builder: list[Row],
) -> list[Finding]:
    within = [row for row in ceilings_by_kind if int(row["lookahead"]) <= int(row["gap"])]
    past = [row for row in ceilings_by_kind if int(row["lookahead"]) > int(row["gap"])]
    wide_gap = [row for row in ceilings_by_builder if int(row["gap"]) >= 2]
    return [
        judge(
            "every-parser-kind",
            "Up to lookahead L' the ceiling on G is 1/m for all seven kinds of parser and "
            "all three chain shapes.",
            tables=("ceilings_by_kind",),
            stated=tally(
                map(_one_in_m, within), f"True of {{}} settings on G({inputs.oracle_m}, 2)."
            ),
            control=tally(map(_one_in_m, past), "Past L', true of {}."),
        ),
        judge(
            "beam-width",
            "On G(m, 1) at lookahead 1, a beam of b raises the ceiling to min(b, m)/m, "
            "so no fixed beam escapes Theorem 5.",
            tables=("ceilings_by_beam",),
            stated=tally(
                (
                    Fraction(row["ceiling_exact"]) == min(Fraction(f"{row['beam']}/{row['m']}"), 1)
                    for row in ceilings_by_beam
                ),
                "The solver finds exactly that in {} settings.",
            ),
            control=tally(map(_one_in_m, ceilings_by_beam), "It finds 1/m in {}."),
        ),
        _f1(ceilings_of_f1, inputs.oracle_m),
        judge(
            "distance-equals-shift-reduce",
            "With unbounded lookback, distances and unlabelled shift-reduce parsers have "
            "the same ceiling (S3).",
            tables=("ceilings_by_framework",),
            stated=tally(
                (r["distance_exact"] == r["shift_reduce_exact"] for r in ceilings_by_framework),
                "z3's distance ceiling equals it in {} random cases.",
            ),
            control=tally(
                (r["distance_exact"] == r["top_down_exact"] for r in ceilings_by_framework),
                "It equals the unlabelled top-down ceiling in {}.",
            ),
        ),
        judge(
            "right-leaning-ceiling",
            "For L' = 2, the tree builder of the released PRPN and ON-LSTM code gets no "
            "sentence of G right, at any lookahead (S7).",
            tables=("ceilings_by_builder",),
            stated=tally(
                (r["right_leaning_exact"] == "0" for r in wide_gap),
                f"Its ceiling is 0 in {{}} settings on G({inputs.oracle_m}, 2).",
            ),
            control=tally(
                (r["algorithm_1_exact"] == "0" for r in wide_gap), "Algorithm 1's is 0 in {}."
            ),
        ),
    ]

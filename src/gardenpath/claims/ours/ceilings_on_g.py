"""What the tables of ceilings on G show. The paper claims none of this."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from gardenpath.claims.catalogue import Check
from gardenpath.claims.finding import Finding, judge, tally
from gardenpath.claims.inputs import Inputs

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
    name="surveys",
)
Row = Mapping[str, str]
_NEW = "Beyond the paper:"


def _one_in_m(row: Row) -> bool:
    return Fraction(row["ceiling_exact"]) == Fraction(1, int(row["m"]))


def check(
    inputs: Inputs,
    ceilings_by_kind: Sequence[Row],
    ceilings_by_beam: Sequence[Row],
    ceilings_of_f1: Sequence[Row],
    ceilings_by_framework: Sequence[Row],
    ceilings_by_builder: Sequence[Row],
) -> list[Finding]:
    within = [row for row in ceilings_by_kind if int(row["lookahead"]) <= int(row["gap"])]
    past = [row for row in ceilings_by_kind if int(row["lookahead"]) > int(row["gap"])]
    wide_gap = [row for row in ceilings_by_builder if int(row["gap"]) >= 2]
    last = max(ceilings_of_f1, key=lambda row: (int(row["m"]), -float(row["f1"])))
    return [
        judge(
            "every-parser-kind",
            f"{_NEW} up to lookahead L' the ceiling on G is 1/m for all seven kinds of parser and "
            "all three chain shapes.",
            stated=tally(map(_one_in_m, within), "True of {} settings."),
            control=tally(map(_one_in_m, past), "Past L', true of {}."),
        ),
        judge(
            "beam-width",
            f"{_NEW} on G(m, 1) at lookahead 1, a beam of b raises the ceiling to min(b, m)/m, "
            "so no fixed beam escapes Theorem 5.",
            stated=tally(
                (
                    Fraction(row["ceiling_exact"]) == min(Fraction(f"{row['beam']}/{row['m']}"), 1)
                    for row in ceilings_by_beam
                ),
                "The solver finds exactly that in {} settings.",
            ),
            control=tally(map(_one_in_m, ceilings_by_beam), "It finds 1/m in {}."),
        ),
        judge(
            "f1-ceiling",
            f"{_NEW} on G(m, 1) at lookahead 1, the ceiling on unlabelled F1 is above 1/2 for each "
            "m tried, while that on exact match is 1/m (S17).",
            stated=(
                tally(
                    (float(row["f1"]) > 0.5 and _one_in_m(row) for row in ceilings_of_f1),
                    "True of {} grammars. "
                    f"At m = {last['m']} it is {float(last['f1']):.3f} or more.",
                )
            ),
            control=tally(
                (float(row["ceiling"]) > 0.5 for row in ceilings_of_f1),
                "The ceiling on exact match is above 1/2 for {}.",
            ),
        ),
        judge(
            "distance-equals-shift-reduce",
            f"{_NEW} with unbounded lookback, distances and unlabelled shift-reduce parsers have "
            "the same ceiling (S3).",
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
            f"{_NEW} for L' = 2, the tree builder of the released PRPN and ON-LSTM code gets no "
            "sentence of G right, at any lookahead (S7).",
            stated=tally(
                (r["right_leaning_exact"] == "0" for r in wide_gap),
                "Its ceiling is 0 in {} settings.",
            ),
            control=tally(
                (r["algorithm_1_exact"] == "0" for r in wide_gap), "Algorithm 1's is 0 in {}."
            ),
        ),
    ]

"""What the trained networks show about the theorems."""

import pandas as pd

from gardenpath.claims.finding import Finding, Outcome, both, judge, tally

REQUIRED_SHARE = 0.9


def check(runs: pd.DataFrame, grammars: pd.DataFrame) -> list[Finding]:
    """`runs` is trained_vs_ceiling.csv. A claim without runs to test it is left out."""
    setting = ["grammar", "model", "seed"]
    blind = runs[runs.lookahead == 0].set_index(setting).ceiling.rename("blind_ceiling")
    sighted = runs[runs.lookahead == float("inf")].join(blind, on=setting, how="inner")
    if sighted.empty:
        return []
    findings = [
        judge(
            "trained-under-ceiling",
            "No trained parser exceeds the ceiling of its context.",
            kind="trained",
            stated=tally(runs.exact_match <= runs.ceiling, "True of {} runs."),
            control=tally(
                sighted.exact_match <= sighted.blind_ceiling,
                "Held to the ceiling of lookahead 0, {} runs with full context stay under it.",
            ),
        )
    ]
    chosen = grammars[(grammars.family == "right-influenced") & (grammars.branching == "right")]
    on_g = runs[runs.grammar.isin(chosen.grammar) & (runs.objective == "supervised")]
    full = on_g[on_g.lookahead == float("inf")]
    limited = on_g.merge(full[[*setting, "ceiling"]], on=setting, suffixes=("", "_full"))
    limited = limited[limited.lookahead == 0]
    if not limited.empty:
        findings.append(
            judge(
                "trained-meets-ceiling",
                "On G with right-branching chains the bound is tight for real networks: each "
                f"supervised model meets its ceiling in {REQUIRED_SHARE:.0%} of runs or more, and "
                "reaches 1 with full context.",
                kind="trained",
                stated=both(
                    _meets(on_g, on_g.ceiling),
                    tally(full.exact_match == 1, "With full context, {} runs reach 1."),
                ),
                control=both(
                    Outcome(True, "At lookahead 0, but held to the ceiling of full context:"),
                    _meets(limited, limited.ceiling_full),
                ),
            )
        )
    return findings


def _meets(runs: pd.DataFrame, ceiling: "pd.Series[float]") -> Outcome:
    return both(
        *(
            Outcome(
                bool(met.mean() >= REQUIRED_SHARE),
                f"{model} meets it in {met.sum()} of {len(met)} runs.",
            )
            for model, met in (runs.exact_match == ceiling).groupby(runs.model, sort=False)
        )
    )

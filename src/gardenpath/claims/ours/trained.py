"""What the trained networks show about the theorems."""

import pandas as pd

from gardenpath.claims.catalogue import Check
from gardenpath.claims.finding import Finding, Outcome, both, judge, tally

CHECK = Check(
    order=180,
    ids=("trained-readout-escapes", "trained-under-ceiling", "trained-meets-ceiling"),
    kind="trained",
    tables=("trained_vs_ceiling", "grammars"),
)
REQUIRED_SHARE = 0.9


def check(trained_vs_ceiling: pd.DataFrame, grammars: pd.DataFrame) -> list[Finding]:
    """Judge the runs on grammars. A claim without runs to test it is left out."""
    runs = trained_vs_ceiling[trained_vs_ceiling.grammar.isin(grammars.grammar)]
    if "readout" not in runs:  # a table from before there were read-outs
        runs = runs.assign(readout="default", encoder_lookahead=runs.lookahead, parser="distance")
    chosen = grammars[(grammars.family == "right-influenced") & (grammars.branching == "right")]
    on_g = runs[runs.grammar.isin(chosen.grammar) & (runs.objective == "supervised")]
    return [*_ceiling_claims(runs, on_g[on_g.readout == "default"]), *_escape_claims(on_g)]


def _escape_claims(on_g: pd.DataFrame) -> list[Finding]:
    network = ["grammar", "model", "seed", "encoder_lookahead"]
    greedy = on_g[(on_g.readout == "default") & (on_g.ceiling < 1)]
    pairs = on_g[on_g.parser == "chart"].merge(greedy, on=network, suffixes=("", "_greedy"))
    if pairs.empty:
        return []
    finding = judge(
        "trained-readout-escapes",
        "The limit comes from committing early, and not from a causal encoder: on G, a network "
        "that is held to the ceiling when read greedily exceeds it when read out globally.",
        kind="trained",
        stated=tally(
            pairs.exact_match > pairs.ceiling_greedy,
            "Read out globally, {} networks exceed the greedy ceiling; the least exact match "
            f"is {pairs.exact_match.min():.3g}.",
        ),
        control=tally(
            pairs.exact_match_greedy > pairs.ceiling_greedy, "Read out greedily, {} exceed it."
        ),
    )
    return [finding]


def _ceiling_claims(runs: pd.DataFrame, on_g: pd.DataFrame) -> list[Finding]:
    usual = runs[runs.readout == "default"]
    setting = ["grammar", "model", "seed"]
    blind = usual[usual.lookahead == 0].set_index(setting).ceiling.rename("blind_ceiling")
    sighted = usual[usual.lookahead == float("inf")].join(blind, on=setting, how="inner")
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

"""Score one model's runs on one grammar. A run above its ceiling fails the job."""

from functools import cache
from pathlib import Path
from statistics import fmean
from typing import Any

from gardenpath.ceilings.evaluation import Evaluator
from gardenpath.parsing.context import bound_name
from gardenpath.pipeline.runs import read_runs
from gardenpath.reporting.csv_files import write_rows
from gardenpath.trees.corpus import read_corpus


def run(
    scores: Path,
    summary: Path,
    curves: Path,
    *,
    corpus: str,
    runs: list[str],
    grammar: str,
    model: str,
) -> None:
    test = read_corpus(corpus).test
    evaluator = cache(lambda kind: Evaluator(test, kind))
    names = {"grammar": grammar, "model": model}
    rows: list[dict[str, Any]] = []
    points = []
    for trained in (trained for folder in runs for trained in read_runs(folder)):
        kind, context = trained.kind, trained.context
        result = evaluator(kind)(trained.predictions, context)
        rows.append(
            {
                **names,
                "parser": kind.name,
                "objective": "supervised" if trained.supervised else "unsupervised",
                "direction": kind.direction,
                "builder": "algorithm-1" if kind.name == "distance" else "stack",
                "lookback": bound_name(context.lookback),
                "lookahead": bound_name(context.lookahead),
                "beam": 1,
                "seed": trained.seed,
                "sentences": len(test),
                "exact_match": float(result.exact_match),
                "f1": result.f1,
                "ceiling": float(result.ceiling),
            }
        )
        setting = {"lookahead": bound_name(context.lookahead), "seed": trained.seed}
        points += [names | setting | point for point in trained.curve]
    write_rows(scores, rows)
    write_rows(curves, points)
    lookaheads = dict.fromkeys(row["lookahead"] for row in rows)
    write_rows(summary, [_over_seeds([r for r in rows if r["lookahead"] == k]) for k in lookaheads])


def _over_seeds(rows: list[dict[str, Any]]) -> dict[str, Any]:
    matches = [row["exact_match"] for row in rows]
    return {
        **{key: rows[0][key] for key in ("grammar", "model", "lookahead", "ceiling")},
        "exact_match": fmean(matches),
        "lowest": min(matches),
        "highest": max(matches),
        "f1": fmean(row["f1"] for row in rows),
        "seeds": len(rows),
        "at_ceiling": matches.count(rows[0]["ceiling"]),
    }

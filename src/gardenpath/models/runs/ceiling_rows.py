"""A run's row in trained_vs_ceiling.csv."""

from typing import Any

from gardenpath.ceilings.evaluation import Evaluator
from gardenpath.models.runs.records import Run
from gardenpath.parsing.context import FULL, bound_name
from gardenpath.parsing.kinds import CHART_DECODERS, Builder


def beside_ceiling(trained: Run, evaluate: Evaluator) -> dict[str, Any]:
    kind, builder, beam = trained.kind, trained.builder, trained.readout.beam
    is_chart = builder in CHART_DECODERS
    context = FULL if is_chart else trained.context
    its_builder: Builder = "right-leaning" if builder == "right-leaning" else "algorithm-1"
    if builder == "spanning-tree":
        parser, result = str(builder), evaluate.beside_any_tree(trained.predictions)
    else:
        parser = "chart" if is_chart else kind.name
        result = evaluate(trained.predictions, context, beam, its_builder)
    return {
        "parser": parser,
        "objective": "supervised" if trained.supervised else "unsupervised",
        "direction": kind.direction,
        "builder": builder,
        "lookback": bound_name(context.lookback),
        "lookahead": bound_name(context.lookahead),
        "beam": beam,
        "seed": trained.seed,
        "sentences": len(trained.predictions),
        "exact_match": float(result.exact_match),
        "f1": result.f1,
        "ceiling": float(result.ceiling),
        "readout": str(trained.readout),
        "encoder_lookahead": bound_name(trained.context.lookahead),
    }

from gardenpath.models.spec import ModelSpec
from gardenpath.parsing.context import FULL, Context
from support.model_cases import ANY_CONTEXT, PREFIXES, Case

WINDOW = {"name": "window", "embedding": 8, "size": 32, "reach": 1, "dropout": 0}
LSTM = {"name": "lstm", "embedding": 8, "hidden": 12, "dropout": 0}
TRANSFORMER = {"name": "transformer", "size": 16, "layers": 3, "heads": 2, "feed_forward": 16}
TRANSFORMER |= {"dropout": 0}
SINGLE_VECTOR = {"name": "single-vector", "embedding": 8, "hidden": 24, "dropout": 0}
DISTANCE = {"name": "distance", "learning_rate": 0.02}
LABELLED = {"name": "labelled-distance", "size": 32, "dropout": 0, "learning_rate": 0.02}
SPANS = {"name": "spans", "size": 16, "estimate_size": 4, "learning_rate": 0.02}

CASES = {
    "window-labelled": Case(ModelSpec(encoder=WINDOW, head=LABELLED), ANY_CONTEXT, steps=40),
    "transformer-distance": Case(
        ModelSpec(encoder=TRANSFORMER, head=DISTANCE), ANY_CONTEXT, steps=40
    ),
    "single-vector-labelled": Case(ModelSpec(encoder=SINGLE_VECTOR, head=LABELLED), [FULL]),
    "lstm-spans": Case(
        ModelSpec(encoder=LSTM, head=SPANS, parser="shift-reduce-unlabelled"),
        PREFIXES,
        Context(None, 2),
        steps=40,
    ),
}

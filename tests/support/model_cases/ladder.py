from gardenpath.models.spec import ModelSpec
from gardenpath.parsing.context import FULL
from support.model_cases import PREFIXES, Case
from support.model_cases.supervised import LSTM, TRANSFORMER

LOCAL = {"name": "local", "embedding": 8, "size": 24, "reach": 4, "dropout": 0}
SIZES = {"size": 24, "dropout": 0, "learning_rate": 0.02}
ACTIONS = SIZES | {"max_opened": 5}

CASES = {
    name: Case(ModelSpec(encoder=LOCAL, head=ACTIONS | {"name": name}, parser="in-order"), PREFIXES)
    for name in ("feed-forward", "flat-actions")
}
for attention in True, False:
    head = ACTIONS | {"name": "sequence", "attention": attention}
    spec = ModelSpec(encoder=LSTM, head=head, parser="top-down")
    CASES[f"sequence-{attention}"] = Case(spec, [FULL], steps=150)
graph = ACTIONS | {"name": "graph", "learning_rate": 0.01}
CASES["graph"] = Case(ModelSpec(encoder=TRANSFORMER, head=graph, parser="in-order"), [FULL])

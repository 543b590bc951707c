from gardenpath.models.spec import ModelSpec
from support.model_cases import PREFIXES, Case
from support.model_cases.supervised import LABELLED
from support.tiny_pretrained import BIDIRECTIONAL, CAUSAL, WIDTH

READERS = {"embedding": 16, "hidden": 16, "dropout": 0}
SPELLED = READERS | {"name": "spelled", "buckets": 64, "word_dropout": 0.05}
PRETRAINED = READERS | {"name": "pretrained", "layers": 2, "width": WIDTH}
STACK = {"name": "stack-features", "size": 24, "dropout": 0, "learning_rate": 0.02, "max_opened": 5}

CASES = {
    f"spelled-{parser}": Case(ModelSpec(encoder=SPELLED, head=STACK, parser=parser), PREFIXES)
    for parser in ("top-down", "in-order", "shift-reduce")
} | {
    f"pretrained-{name}": Case(
        ModelSpec(encoder=PRETRAINED | {"model": model}, head=LABELLED), PREFIXES
    )
    for name, model in [("causal", CAUSAL), ("bidirectional", BIDIRECTIONAL)]
}

from gardenpath.models.spec import ModelSpec
from gardenpath.parsing.context import Context
from gardenpath.parsing.kinds import parsers_of
from support.model_cases import ANY_CONTEXT, Case

BUFFER = {"name": "buffer", "size": 16, "layers": 2}
TRANSITION = {"name": "transition", "size": 24, "layers": 2, "dropout": 0, "learning_rate": 0.02}
TRANSITION["max_opened"] = 5  # an untrained network may open that many at every word
RNNG = TRANSITION | {"name": "rnng", "layers": 1}

CASES = {
    name: Case(ModelSpec(encoder=BUFFER, head=TRANSITION, parser=name), ANY_CONTEXT)
    for name in parsers_of(dependencies=False)[1:]
}
# In-order, because no greedy top-down parser without lookahead gets the whole tiny corpus right.
CASES["rnng"] = Case(ModelSpec(head=RNNG, parser="in-order"), [Context()], Context(), 60)

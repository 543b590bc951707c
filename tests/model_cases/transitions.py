from gardenpath.models.spec import ModelSpec
from gardenpath.parsing.kinds import PARSER_NAMES
from model_cases import ANY_CONTEXT, Case

BUFFER = {"name": "buffer", "size": 16, "layers": 2}
TRANSITION = {"name": "transition", "size": 24, "layers": 2, "dropout": 0, "learning_rate": 0.02}

CASES = {
    name: Case(ModelSpec(encoder=BUFFER, head=TRANSITION, parser=name), ANY_CONTEXT)
    for name in PARSER_NAMES[1:]
}

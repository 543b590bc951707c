from gardenpath.models.spec import ModelSpec
from gardenpath.parsing.context import Context
from model_cases import PREFIXES, Case

DROPOUTS = ("word_dropout", "input_dropout", "layer_dropout", "output_dropout", "dropconnect")
ONLSTM = {"name": "onlstm", "embedding": 24, "hidden": 24, "layers": 2, "chunk": 2}
ONLSTM |= dict.fromkeys(DROPOUTS, 0)
LANGUAGE_MODEL = {"name": "language-model", "bptt": 8, "learning_rate": 5, "patience": 1}

CASES = {
    "onlstm": Case(
        ModelSpec(encoder=ONLSTM, head={"name": "distance", "learning_rate": 0.01}), PREFIXES
    ),
    "onlstm-lm": Case(ModelSpec(encoder=ONLSTM, head=LANGUAGE_MODEL), [Context()], Context(), 300),
}

from gardenpath.models.spec import ModelSpec
from gardenpath.parsing.context import Context
from support.model_cases import PREFIXES, Case

DROPOUTS = ("word_dropout", "input_dropout", "layer_dropout", "output_dropout", "dropconnect")
PLAIN_LSTM = {"name": "plain-lstm", "embedding": 24, "hidden": 24, "layers": 2}
PLAIN_LSTM |= dict.fromkeys(DROPOUTS, 0)
ONLSTM = PLAIN_LSTM | {"name": "onlstm", "chunk": 2}
PRPN = {"name": "prpn", "embedding": 16, "hidden": 32, "dropout": 0}
DISTANCE = {"name": "distance", "learning_rate": 0.01}
LANGUAGE_MODEL = {"name": "language-model", "bptt": 8, "learning_rate": 5, "patience": 1}
BY_ADAM = LANGUAGE_MODEL | {"optimiser": "adam", "restart": 0.3, "learning_rate": 0.02}
PRPN_HEAD = {"name": "prpn", "layers": 1, "memory": 3, "learning_rate": 0.02}
WINDOWS = [Context(5, 0), Context(0, 0), Context(2, 1)]

CASES = {
    "onlstm": Case(ModelSpec(encoder=ONLSTM, head=DISTANCE), PREFIXES),
    "onlstm-lm": Case(ModelSpec(encoder=ONLSTM, head=LANGUAGE_MODEL), [Context()], Context(), 300),
    "plain-lstm-lm": Case(ModelSpec(encoder=PLAIN_LSTM, head=BY_ADAM), [Context()], Context(), 150),
    "prpn": Case(ModelSpec(encoder=PRPN, head=DISTANCE), WINDOWS, Context(4, 4), 40),
    "prpn-lm": Case(ModelSpec(encoder=PRPN, head=PRPN_HEAD), WINDOWS[:1], WINDOWS[0], 50),
}

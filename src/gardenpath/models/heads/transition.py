"""The discriminative RNNG (Dyer et al. 2016).

It scores the actions from three summaries: a stack LSTM over composed phrases, an LSTM over the
earlier actions, and the state of any encoder but `none`. `layers` counts those of the
composition too. Under a bounded lookback the stack holds no words.

In a beam it also keeps b histories after each action, so a beam of 1 is greedy. A beam may do
little for it: its actions share probability 1 whatever the next word is, so a word that refutes
a history need not lower its score. Under a bounded lookback it ranks by the current position's
scores alone, since earlier scores would carry older words; only the final choice uses the
totals. There a wider beam can do worse than a narrow one.

Unlike the published parser, it trains by Adam, has dropout only on the three summaries, and
reads no tags or pretrained vectors. The state and the composition use ReLU, as the released
code does. In a held-out tree, an action whose label was not seen in training is left out of the
loss.
"""

from gardenpath.models.bases.action_head import ActionHead, ActionOptions
from gardenpath.models.interface import Encoder, Task
from gardenpath.models.layers.perceptron import state_size


class Transition(ActionHead):
    Settings = ActionOptions

    def __init__(self, settings: ActionOptions, encoder: Encoder, task: Task) -> None:
        super().__init__(settings, encoder, task, state_size(encoder), settings.layers)

"""The ways from scores to a tree. The command line lists them, so this is quick to import."""

from typing import Literal, get_args

from gardenpath.parsing.kinds import Builder

ChartDecoder = Literal["viterbi", "minimum-risk"]
Decoder = Literal[Builder, "stack", ChartDecoder]
CHART_DECODERS = get_args(ChartDecoder)

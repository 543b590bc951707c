"""The public names for writing your own encoder or head. Importing this imports torch."""

from gardenpath.models.bases.distance_output import DistanceOutput
from gardenpath.models.bases.supervised import SupervisedHead, SupervisedOptions
from gardenpath.models.interface import Encoder, Encoding, Head, Options, Task, windows
from gardenpath.parsing.kinds import Prediction

__all__ = [
    "DistanceOutput",
    "Encoder",
    "Encoding",
    "Head",
    "Options",
    "Prediction",
    "SupervisedHead",
    "SupervisedOptions",
    "Task",
    "windows",
]

"""For a head that reads the words itself, such as a grammar."""

from gardenpath.models.interface import Encoder


class NoEncoder(Encoder):
    size = 0

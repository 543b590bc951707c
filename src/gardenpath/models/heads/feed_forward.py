"""`stack-features` without learning to tag.

The other rungs of Henderson's ladder do not tag either.
"""

from gardenpath.models.heads import stack_features
from gardenpath.models.interface import Head


class FeedForward(stack_features.StackFeatures):
    label_inventory = staticmethod(Head.label_inventory)

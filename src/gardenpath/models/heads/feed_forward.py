"""The stack-features parser without its lessons in tagging, which the other rungs lack too."""

from gardenpath.models.heads import stack_features
from gardenpath.models.interface import Head


class FeedForward(stack_features.StackFeatures):
    label_inventory = staticmethod(Head.label_inventory)

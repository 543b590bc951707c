"""The stack-features parser without its lessons in tagging, which the other rungs lack too."""

from collections.abc import Sequence

from gardenpath.models.heads import stack_features
from gardenpath.models.interface import Head
from gardenpath.trees.corpus import Sentence


class FeedForward(stack_features.StackFeatures):
    @staticmethod
    def label_inventory(sentences: Sequence[Sentence]) -> list[str]:
        return Head.label_inventory(sentences)

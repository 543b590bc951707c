"""Which tags mark a word, as against punctuation, in each family of treebanks."""

from collections.abc import Callable
from typing import Literal

from gardenpath.treebanks.conventions import PENN_WORD_TAGS

WordFilter = Literal["penn", "keyaki", "none"]

WORD_FILTERS: dict[WordFilter, Callable[[str], bool]] = {
    "penn": PENN_WORD_TAGS.__contains__,
    "keyaki": lambda tag: tag != "PU",
    "none": lambda tag: True,
}

"""EVALB's parameter files. Whatever EVALB accepts is accepted; a doubtful line gets a warning.

We also apply a setting that is indented or has a comment after it, which EVALB ignores.
QUOTE_LABEL works as in EVALB: where the two trees differ in length, a quote or slash that only
one tree's tag would delete is kept in both. In a run of such marks, EVALB can restore one twice
and then leave the sentence out; we restore each once.
"""

import re
import warnings
from collections import defaultdict
from pathlib import Path

from gardenpath.scoring.evalb import Evalb
from gardenpath.support.errors import InputError, InputWarning
from gardenpath.support.files import PathName
from gardenpath.support.type_checks import type_checked
from gardenpath.support.user_text import read_text

_NUMBERS = {"LABELED": 1, "CUTOFF_LEN": 40, "DEBUG": 0, "MAX_ERROR": 10}  # with their defaults
_LISTS = {  # with the number of values on a line
    "DELETE_LABEL": 1,
    "DELETE_LABEL_FOR_LENGTH": 1,
    "QUOTE_LABEL": 1,
    "EQ_LABEL": 2,
    "EQ_WORD": 2,
}
_MOST_WARNINGS = 10


@type_checked
def read_evalb_parameters(path: PathName, *, encoding: str | None = None) -> Evalb:
    """Read a .prm file. DEBUG and MAX_ERROR are accepted, and have no effect."""
    numbers = dict(_NUMBERS)
    lists: dict[str, set[tuple[str, ...]]] = defaultdict(set)
    text = read_text(path, encoding)
    doubts = [] if text.strip() else [InputError("is empty, so no label is deleted", path)]
    for number, line in enumerate(text.split("\n"), 1):
        key, *values = line.split() or ["#"]
        if key.startswith("#"):
            continue
        if key in _NUMBERS:
            leading = re.match(r"[-+]?[0-9]+", "".join(values[:1]))
            numbers[key] = int(leading[0]) if leading else 0
            is_plain = leading and leading[0] == values[0]
            doubt = None if is_plain else f"{key} is read as {numbers[key]}, as in EVALB"
        elif key in _LISTS:
            doubt = _add_values(lists[key], key, values)
        else:
            doubt = f"the unknown setting {key} has no effect, as in EVALB"
        if line[0].isspace() and not doubt:
            doubt = "this setting is applied, but EVALB ignores an indented line"
        doubts += [InputError(doubt, path, number)] if doubt else []
    if (unshown := len(doubts) - _MOST_WARNINGS) > 0:
        doubts[_MOST_WARNINGS:] = [InputError(f"{unshown} more lines are doubtful", path)]
    for problem in doubts:
        warnings.warn(str(problem), InputWarning, stacklevel=3)

    def labels(key: str) -> frozenset[str]:
        return frozenset(label for (label,) in lists[key])

    return Evalb(
        Path(path).name,
        bool(numbers["LABELED"]),
        numbers["CUTOFF_LEN"],
        labels("DELETE_LABEL"),
        labels("DELETE_LABEL_FOR_LENGTH"),
        frozenset(lists["EQ_LABEL"]),
        frozenset(lists["EQ_WORD"]),
        labels("QUOTE_LABEL"),
    )


def _add_values(entries: set[tuple[str, ...]], key: str, values: list[str]) -> str | None:
    """Add a line's values if it has the right number of them, and say what is doubtful."""
    size = _LISTS[key]
    if len(values) == size:
        entries.add(tuple(values))
        return None
    if len(values) > size and values[size].startswith("#"):
        entries.add(tuple(values[:size]))
        return "this setting is applied, but EVALB ignores one with a comment after it"
    return f"{key} takes {size} value(s), so this line has no effect, as in EVALB"

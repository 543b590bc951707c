"""Files of any parser's steps: a JSON object a line, with `words` and `steps`."""

import json
from dataclasses import dataclass
from typing import Any

from gardenpath.support.errors import InputError
from gardenpath.support.files import PathName
from gardenpath.support.user_text import composed, opening, read_bytes, read_text
from gardenpath.treebanks.bracket_files import Entry
from gardenpath.treebanks.conventions import WRAPPERS
from gardenpath.trees.items import Item, Items, Steps, completed_at

_FORM = 'each line must be a JSON object with "words" and "steps", as from predict --incremental'


@dataclass(frozen=True)
class StepsFile:
    file: str  # empty if the steps came from Python
    lines: list[tuple[Steps | None, int]]  # with their numbers; None is a missing parse

    @property
    def entries(self) -> list[Entry]:
        """The final parses."""
        entries = []
        for steps, line in self.lines:
            try:
                entries.append(Entry(steps.tree() if steps else None, self.file, line))
            except InputError as error:
                raise InputError(error.cause, self.file, line) from None
        return entries


def holds_steps(path: PathName, encoding: str | None = None) -> bool:
    try:
        text = opening(read_bytes(path), path, encoding).lstrip()
    except InputError:  # a folder, say; the reader of its real kind has the better message
        return False
    return text.startswith("{") and '"steps"' in text.partition("\n")[0]


def read_steps(path: PathName, encoding: str | None = None) -> StepsFile:
    lines = []
    for number, text in enumerate(read_text(path, encoding).split("\n"), 1):
        if not text.strip():
            continue
        try:
            lines.append((_steps(json.loads(text)), number))
        except (json.JSONDecodeError, RecursionError):
            raise InputError(f"is not valid JSON; {_FORM}", path, number) from None
        except InputError as error:
            raise InputError(error.cause, path, number) from None
    if not lines:
        raise InputError(f"is empty; {_FORM}", path)
    if early := [line for steps, line in lines if steps and _holds_unseen_words(steps)]:
        cause = "a step holds an item on a word that has not been seen, which lowers the delay"
        raise InputError(f"{cause}; words in a lookahead must count as seen", path, early[0])
    return StepsFile(str(path), lines)


def _steps(record: Any) -> Steps | None:
    if not isinstance(record, dict) or not {"words", "steps"} <= record.keys():
        raise InputError(_FORM)
    words, steps = record["words"], record["steps"]
    if not isinstance(words, list) or not all(isinstance(word, str) and word for word in words):
        raise InputError('"words" must be a list of words')
    if steps is None or not words:
        return None
    if not isinstance(steps, list) or not all(isinstance(step, list) for step in steps):
        raise InputError('"steps" must have a list of items for each step')
    if len(steps) != len(words) + 1:
        cause = f"{len(words)} words need {len(words) + 1} steps, the last for the end"
        raise InputError(f"{cause}; there are {len(steps)}")
    held = [Items(_item(item, len(words)) for item in step) for step in steps]
    found = Steps(tuple(map(composed, words)), tuple(held))
    if found.has_arcs:
        return found
    if backwards := [item for item in Items().union(*held) if not 0 < item[0] <= item[1]]:
        cause = f"{list(min(backwards))} is no bracket [first, last, label]"
        raise InputError(f"{cause}; if these are arcs, the last step lacks the root's, with head 0")
    wrappers = {
        item for items in held for item in items if item[0] == 1 and item[2] in WRAPPERS[1:]
    }
    return Steps(found.words, tuple(items - wrappers for items in held))


def _item(item: Any, length: int) -> Item:
    if not isinstance(item, list) or list(map(type, item)) != [int, int, str]:
        forms = "[first, last, label] or [head, dependent, label]"
        raise InputError(f"{json.dumps(item, ensure_ascii=False)[:60]} is not {forms}")
    if not (0 <= item[0] <= length and 1 <= item[1] <= length):
        raise InputError(f"{item} is outside the sentence, whose words count from 1 to {length}")
    return item[0], item[1], composed(item[2])


def _holds_unseen_words(steps: Steps) -> bool:
    numbered = enumerate(steps.steps, 1)
    return any(completed_at(item) > number for number, items in numbered for item in items)

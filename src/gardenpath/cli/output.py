"""What all commands share: results on stdout, and progress and notes on stderr."""

import argparse
import json
import sys
from collections.abc import Iterable, Iterator
from itertools import count, islice
from typing import Any, TypeVar

from gardenpath.cli.flags import STDIN
from gardenpath.support.activity import activity, activity_with_bar, note
from gardenpath.support.errors import InputError

Item = TypeVar("Item")
Record = dict[str, Any]  # what --json prints on a line


def emit(options: argparse.Namespace, record: Record, text: str) -> None:
    print(json.dumps(record, ensure_ascii=False, allow_nan=False) if options.json else text)


def progress(items: Iterable[Item], total: int | None, unit: str) -> Iterator[Item]:
    """Show a bar on stderr, unless the results scroll by on the terminal; and any long wait."""
    if sys.stderr.isatty() and not sys.stdout.isatty():
        from tqdm import tqdm

        items = tqdm(items, total=total, unit=unit, delay=1, leave=False)
    if total is None:  # they are being typed
        yield from items
        return
    remaining = iter(items)
    with activity_with_bar("working"):
        for number in count(1):
            with activity(f"working on {unit} {number:,} of {total:,}"):
                following = list(islice(remaining, 1))
            if not following:
                return
            yield following[0]


def note_fault(kind: str, cause: str, file: str, line: int) -> None:
    """Say what is wrong with one sentence, while the others go on."""
    note(f"{kind}: {InputError(cause, 'stdin' if file == STDIN else file, line)}")

"""The sentences that `surprisal` follows, each with its reading and its row of an item table."""

from collections.abc import Iterable, Mapping, Sequence, Sized
from dataclasses import dataclass, field, replace
from typing import Any

from gardenpath.api.inputs.file_options import SentenceOptions
from gardenpath.api.inputs.sentence_files import file_or_stdin
from gardenpath.api.inputs.sentences import Words, as_sentences
from gardenpath.api.inputs.values import as_trees, is_path, wrong_type
from gardenpath.grammars.pcfg import Grammar
from gardenpath.support.errors import InputError, nearest
from gardenpath.support.item_tables import Item, read_items
from gardenpath.support.tokenizing import token_ends, tokenized
from gardenpath.support.user_text import composed
from gardenpath.treebanks.bracket_files import Treebank
from gardenpath.trees.tree import Tree


@dataclass(frozen=True)
class Stimulus:
    words: Words  # those that the model reads
    reading: Tree | None = None
    typed: Words = ()  # of an item that was tokenised
    ends: Sequence[int] = ()  # for each typed word, the number of `words` up to its end
    cells: Mapping[str, Any] = field(default_factory=dict)  # the rest of its row
    line: int | None = None  # of that row


def as_stimuli(
    sentences: object,
    text: str | None,
    readings: object,
    options: SentenceOptions,
    grammar: Grammar | None,
) -> Iterable[Stimulus]:
    """A list, unless plain sentences come as a stream. `text` names the column of a table."""
    if text is None:
        given = as_sentences(sentences, options, grammar)
        if readings is None and not isinstance(given, Sized):
            return map(Stimulus, given)
        stimuli = list(map(Stimulus, given))
    else:
        file = str(sentences) if is_path(sentences) else None
        items, tokenize = _items(sentences, text, options), options.get("tokenize", False)
        stimuli = [_of_item(item, text, tokenize, file) for item in items]
        if isinstance(readings, str) and readings in stimuli[0].cells:
            return [_with_own_reading(each, readings, file) for each in stimuli]
    return stimuli if readings is None else _with_readings(stimuli, readings, options)


def _items(table: Any, text: str, options: SentenceOptions) -> list[Item]:
    if is_path(table):
        return read_items(file_or_stdin(table), text, options.get("encoding"))
    if not hasattr(table, "columns"):
        raise wrong_type(table, "a data frame, or the path of a table")
    if text not in table.columns:
        raise InputError(f"there is no column {text}; {nearest(text, map(str, table.columns))}")
    if table.empty:
        raise InputError("the table has no rows")
    return [Item(line, cells) for line, cells in enumerate(table.to_dict("records"), 1)]


def _of_item(item: Item, text: str, tokenize: bool, file: str | None) -> Stimulus:
    cells = dict(item.cells)
    if not isinstance(sentence := cells.pop(text), str) or not sentence.strip():
        raise InputError(f"the column {text} has no sentence", file, item.line)
    typed = tuple(composed(sentence).split())
    if not tokenize:
        return Stimulus(typed, cells=cells, line=item.line)
    return Stimulus(tuple(tokenized(sentence)), None, typed, token_ends(typed), cells, item.line)


def _with_own_reading(stimulus: Stimulus, column: str, file: str | None) -> Stimulus:
    """An empty cell leaves the choice to the grammar."""
    cell = stimulus.cells[column]
    try:
        tree = Tree.from_string(cell) if isinstance(cell, str) and cell else cell
        return _with_reading(stimulus, tree if isinstance(tree, Tree) else None)
    except InputError as error:
        raise InputError(f"column {column}: {error.cause}", file, stimulus.line) from None


def _with_readings(
    stimuli: Sequence[Stimulus], readings: object, options: SentenceOptions
) -> list[Stimulus]:
    file = str(readings) if is_path(readings) else None
    trees = as_trees(readings, options, may_be_missing=True)
    located: Sequence[tuple[Tree | None, str | None, int]]
    if isinstance(trees, Treebank):
        located = trees.entries
    else:
        located = [(tree, None, line) for line, tree in enumerate(trees, 1)]
    if len(located) != len(stimuli):
        raise InputError(f"there are {len(located)} readings for {len(stimuli)} sentences", file)
    return [_with_reading(each, *entry) for each, entry in zip(stimuli, located, strict=True)]


def _with_reading(
    stimulus: Stimulus, reading: Tree | None, file: str | None = None, line: int | None = None
) -> Stimulus:
    words = stimulus.words
    untagged = tuple(word.rpartition("/")[0] for word in words)
    if reading and tuple(map(composed, reading.words())) not in (words, untagged):
        cause = f"the reading must have the words of its sentence: {' '.join(words)}"
        raise InputError(cause, file, line)
    return replace(stimulus, reading=reading)

"""What `train` and `predict` read: a treebank, a grammar or plain sentences."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from random import Random
from typing import Any

from gardenpath.errors import InputError
from gardenpath.files import PathName, read_text
from gardenpath.grammars.files.file_kinds import Format, guess_format
from gardenpath.grammars.files.grammar_files import read_grammar
from gardenpath.grammars.pcfg import Grammar
from gardenpath.treebanks.bracket_files import read_treebank
from gardenpath.trees.corpus import Corpus, treebank_sentences
from gardenpath.trees.transforms import UNLABELLED, as_tree
from gardenpath.trees.tree import Tree

Data = PathName | Grammar | Iterable[Tree] | Iterable[Sequence[str]]

HELD_OUT, MOST_HELD_OUT = 10, 500  # one sentence in ten, and no more than this many


def text_sentences(text: str) -> list[list[str]]:
    """The words of each line. A blank line is an empty sentence, unless only blank ones follow."""
    return [line.split() for line in text.rstrip().split("\n")] if text.strip() else []


def training_data(
    data: Data, form: Format | None, needs_trees: bool, reading: dict[str, Any]
) -> Grammar | list[Tree]:
    """Read a grammar or trees. Sentences become flat trees, for a model that ignores trees."""
    path = data if isinstance(data, str | Path) else None
    if path is not None:
        form = form or guess_format(path)
        if form == "grammar":
            return read_grammar(path, reading.get("notation"), reading.get("start"))
        options = {key: reading[key] for key in reading.keys() - {"notation", "start"}}
        is_text = form == "text"
        data = text_sentences(read_text(path)) if is_text else read_treebank(path, **options)
    if isinstance(data, Grammar):
        return data
    items: list[Any] = list(data)  # type: ignore[arg-type]
    if needs_trees and not all(isinstance(item, Tree) for item in items):
        raise InputError("holds plain sentences, but this model trains on trees", path)
    trees = [item if isinstance(item, Tree) else _flat(item) for item in items]
    if not (trees := [tree for tree in trees if tree.words()]):
        raise InputError("holds no sentences", path)
    return trees


def _flat(words: Sequence[str]) -> Tree:
    return Tree(UNLABELLED, map(as_tree, words.split() if isinstance(words, str) else words))


def corpus_of(trees: list[Tree], validation: list[Tree] | None) -> Corpus:
    """The trees as a corpus. Without `validation` some are held out, the same for every seed."""
    if validation is None:
        count = min(len(trees) // HELD_OUT, MOST_HELD_OUT)
        held_out = set(Random(0).sample(range(len(trees)), count))
        validation = [tree for index, tree in enumerate(trees) if index in held_out]
        trees = [tree for index, tree in enumerate(trees) if index not in held_out]
    sentences = treebank_sentences(trees)
    if not validation:
        return Corpus(sentences, sentences, sentences, whole_language=True)
    return Corpus(sentences, treebank_sentences(validation), [])

"""Makes words of what users pass as sentences: strings, lists of words, trees or a file."""

from collections import Counter
from collections.abc import Iterable, Sequence, Sized
from os import PathLike
from typing import Any

from gardenpath.api.inputs.file_options import SentenceOptions
from gardenpath.api.inputs.sentence_files import read_sentences, without_comments
from gardenpath.api.inputs.values import NltkTree, existing, is_path, ours, wrong_type
from gardenpath.grammars.mass import empty_mass
from gardenpath.grammars.pcfg import Grammar
from gardenpath.support.activity import note
from gardenpath.support.sentence_lines import sentence_text, sentence_words
from gardenpath.support.tokenizing import tokenized
from gardenpath.treebanks.bracket_files import Treebank
from gardenpath.trees.tree import Tree
from gardenpath.trees.words import require_words

Words = tuple[str, ...]
SentenceLike = str | Sequence[str] | Tree | NltkTree
Sentences = Iterable[SentenceLike] | PathLike[str]  # a plain string is more likely one sentence


def as_sentences(
    value: object, options: SentenceOptions | None = None, grammar: Grammar | None = None
) -> Iterable[Words]:
    """A list, unless they come as a stream.

    Blank lines at the end of a file count only if the `grammar` has the empty sentence.
    """
    options = options or {}
    if isinstance(value, PathLike):
        may_be_empty = grammar is not None and grammar.start in empty_mass(grammar)
        in_file = without_comments(read_sentences(value, options, may_be_empty))
        return [tuple(given.words) for given in in_file]
    if isinstance(value, Treebank):
        require_words(value)
    if isinstance(ours(value), str | Tree):
        raise TypeError("sentences is a list; for one, pass [sentence]; for a file, a Path")
    if not isinstance(value, Iterable):
        raise wrong_type(value, "a list of sentences")
    sentences = (as_words(sentence, options.get("tokenize", False)) for sentence in value)
    return list(sentences) if isinstance(value, Sized) else sentences


def as_words(sentence: object, tokenize: bool = False) -> Words:
    if isinstance(sentence, str):
        return tuple(tokenized(sentence) if tokenize else sentence_words(sentence))
    if isinstance(tree := ours(sentence), Tree):
        return tree.words()
    if not isinstance(sentence, Iterable):
        raise wrong_type(sentence, "a sentence, as a string, a list of words or a tree")
    words = tuple(sentence)
    for word in words:
        if not isinstance(word, str):
            raise wrong_type(word, "each word to be a string")
    return words


def as_training_data(value: object) -> Any:
    """A path, a grammar, a treebank, or a list of trees and sentences."""
    if is_path(value):
        return existing(value)
    if isinstance(value := ours(value), Grammar | Treebank):
        return value
    if not isinstance(value, Iterable):
        raise wrong_type(value, "trees, sentences, a Grammar, or the path of one of them")
    return [item if isinstance(item, str | Tree) else as_words(item) for item in map(ours, value)]


class UnknownWords:
    """Counts the words that a grammar or a model does not know."""

    def __init__(self) -> None:
        self.total, self.counts = 0, Counter[str]()

    def add(self, words: Sequence[str], unknown: Sequence[str]) -> None:
        self.total += len(words)
        self.counts.update(unknown)

    def report(self, always: bool) -> None:
        commonest = sentence_text(word for word, _ in self.counts.most_common(8))
        listed = f": {commonest}{' ...' * (len(self.counts) > 8)}" if commonest else ""
        if always or self.counts:
            note(f"{self.counts.total():,} of {self.total:,} words are unknown{listed}")

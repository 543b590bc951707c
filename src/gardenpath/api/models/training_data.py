"""What `train` reads: a treebank, a grammar or plain sentences."""

from collections.abc import Iterable, Sequence
from itertools import compress
from os import PathLike
from random import Random
from typing import Any

import numpy as np

from gardenpath.api.inputs.file_options import SentenceOptions, treebank_options
from gardenpath.api.inputs.sentence_files import read_sentences, without_comments
from gardenpath.api.inputs.values import is_path
from gardenpath.grammars.corpora import make_corpus
from gardenpath.grammars.files.file_kinds import Format, guess_format
from gardenpath.grammars.files.grammar_files import read_grammar
from gardenpath.grammars.pcfg import Grammar
from gardenpath.models.training.examples import Part, TextExamples, TrainingCorpus
from gardenpath.pipeline.config.schema import Config
from gardenpath.support.errors import InputError
from gardenpath.support.files import PathName
from gardenpath.support.sentence_lines import sentence_words
from gardenpath.support.user_text import read_lines
from gardenpath.treebanks.bracket_files import read_treebank
from gardenpath.treebanks.repeats import refuse_repeats
from gardenpath.treebanks.sources import starts_with_conll
from gardenpath.treebanks.splitting import training_parts
from gardenpath.trees.corpus import Corpus, treebank_sentences
from gardenpath.trees.dependencies import DependencyTree
from gardenpath.trees.text import Text
from gardenpath.trees.tree import Tree
from gardenpath.trees.words import require_words

Data = PathName | Grammar | Iterable[Tree] | Iterable[Sequence[str]]
Examples = Grammar | list[Tree] | Text

HELD_OUT, MOST_HELD_OUT = 10, 500  # one sentence in ten, and no more than this many


def holds_dependencies(data: Data, reading: SentenceOptions) -> bool:
    """Whether the first file or tree is one of dependencies."""
    if isinstance(data, Grammar):
        return False
    if not isinstance(data, str | PathLike):
        return isinstance(next(iter(data), None), DependencyTree)
    return starts_with_conll(data, reading.get("glob"), reading.get("encoding"))


def format_of(data: Data, reading: SentenceOptions) -> Format | None:
    given = reading.get("format")
    return given or (guess_format(data, reading.get("encoding")) if is_path(data) else None)


def own_parts(
    data: Data, validation: Data | None, reading: SentenceOptions
) -> tuple[Data, Data | None]:
    """What to train and to validate on, where a treebank's file names or documents say so."""
    if is_path(data) and format_of(data, reading) == "treebank":
        share = 1 / HELD_OUT if validation is None else 0
        if parts := training_parts(data, share, MOST_HELD_OUT, **treebank_options(reading)):
            return parts[0], (parts[1] or None) if validation is None else validation
    return data, validation


def training_data(data: Data, needs_trees: bool, reading: SentenceOptions) -> Examples:
    """Read a grammar, trees or text. A model that needs no trees gets only the words of arcs."""
    if not isinstance(data, str | PathLike):
        return data if isinstance(data, Grammar) else _trees_or_text(list(data), needs_trees)
    form, encoding = format_of(data, reading), reading.get("encoding")
    if form == "grammar":
        return read_grammar(data, reading.get("notation"), reading.get("start"), encoding=encoding)
    if form == "text":
        return _text(read_lines(data, encoding), needs_trees, data)
    if not needs_trees and holds_dependencies(data, reading):
        sentences = without_comments(read_sentences(data, {**reading, "format": form}))
        return _text((given.words for given in sentences), needs_trees, data)
    return _trees_or_text(list(read_treebank(data, **treebank_options(reading))), needs_trees, data)


def _trees_or_text(
    items: list[Any], needs_trees: bool, path: PathName | None = None
) -> list[Tree] | Text:
    has_only_trees = all(isinstance(item, Tree) for item in items)
    has_arcs = any(isinstance(item, DependencyTree) for item in items)
    if not has_only_trees or (has_arcs and not needs_trees):
        return _text(items, needs_trees, path)
    if not (trees := [tree for tree in items if tree.words()]):
        raise InputError("holds no trees" if needs_trees else "holds no sentences", path)
    require_words(trees, path)
    return trees


def _text(items: Iterable[Tree | Sequence[str]], needs_trees: bool, path: PathName | None) -> Text:
    sentences = (item.words() if isinstance(item, Tree) else item for item in items)
    text = Text.of(sentence_words(each) if isinstance(each, str) else each for each in sentences)
    if not text:
        raise InputError("holds no trees" if needs_trees else "holds no sentences", path)
    if needs_trees:
        raise InputError("holds plain sentences, but this model trains on trees", path)
    if "_" in text.words:
        require_words(text, path)
    return text


def corpus_of(
    training: Examples, validation: Examples | None, config: Config, keeps_order: bool
) -> Corpus | TrainingCorpus:
    """Without `validation` some sentences are held out, the same for every seed.

    With `keeps_order` they are the last, so that the others still follow one another.
    """
    if isinstance(training, Grammar) and validation is None:
        return make_corpus(training, **config.corpus.model_dump() | {"test": 1})
    if isinstance(training, Grammar) or isinstance(validation, Grammar):
        raise InputError("a grammar gives both training and validation sentences; give it alone")
    if validation is not None:
        refuse_repeats(training, validation, "validation")
    else:
        count = min(len(training) // HELD_OUT, MOST_HELD_OUT)
        is_held_out = np.zeros(len(training), bool)
        places = range(len(training))
        is_held_out[places[::-1][:count] if keeps_order else Random(0).sample(places, count)] = True
        training, validation = _selected(training, ~is_held_out), _selected(training, is_held_out)
    sentences = _weighted(training)
    if not validation:
        return TrainingCorpus(sentences, sentences, whole_language=True)
    return TrainingCorpus(sentences, _weighted(validation))


def _selected(examples: list[Tree] | Text, is_chosen: np.ndarray) -> list[Tree] | Text:
    if isinstance(examples, Text):
        return examples.selected(is_chosen)
    return list(compress(examples, is_chosen))


def _weighted(examples: list[Tree] | Text) -> Part:
    return TextExamples.of(examples) if isinstance(examples, Text) else treebank_sentences(examples)

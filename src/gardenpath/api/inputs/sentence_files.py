"""The sentences of a file: its lines, or the words of its trees."""

import sys
from collections.abc import Iterable
from typing import NamedTuple

from gardenpath.api.inputs.file_options import SentenceOptions, treebank_options
from gardenpath.grammars.files.file_kinds import guess_format
from gardenpath.support.errors import InputError
from gardenpath.support.files import PathName
from gardenpath.support.sentence_lines import sentence_words
from gardenpath.support.tokenizing import tokenized
from gardenpath.support.user_text import Piped, composed, read_text
from gardenpath.treebanks.bracket_files import read_treebank
from gardenpath.treebanks.conll import ConllSentence, conll_sentences
from gardenpath.treebanks.sources import is_conll, starts_with_conll, texts
from gardenpath.trees.tree import Tree
from gardenpath.trees.words import require_words, tags


class Given(NamedTuple):
    """A sentence, and where it came from."""

    file: str
    line: int
    words: list[str]
    tags: list[str] | None = None  # if it comes from a bracketed tree
    conll: ConllSentence | None = None  # if it comes from columns
    raw: str | None = None  # if it was tokenised


def read_sentences(
    path: PathName, options: SentenceOptions, may_be_empty: bool = False
) -> list[Given]:
    """Read a file, or stdin for `-`.

    Blank lines at the end of plain text are sentences only if a sentence `may_be_empty`.
    """
    source, encoding = file_or_stdin(path), options.get("encoding")
    name, format = str(source), options.get("format") or guess_format(source, encoding)
    tokenize = options.get("tokenize", False)
    if format == "grammar":
        cause = "looks like a grammar, where sentences are wanted; gardenpath sample draws some"
        raise InputError(f"{cause}. If it is not, --format text reads it all the same", name)
    if format == "text":
        text = read_text(source, encoding)
        return _lines(text if may_be_empty else text.rstrip(), name, tokenize)
    if tokenize:
        raise InputError("is a treebank, whose words need no --tokenize", name)
    sentences = _of_trees(source, options)
    require_words((sentence.words for sentence in sentences), name)
    return sentences


def file_or_stdin(path: PathName) -> PathName:
    return Piped(sys.stdin.buffer.read()) if str(path) == "-" else path


def file_of(path: PathName) -> PathName:
    """The file that `read_sentences` would read, which no output may replace."""
    return "/dev/stdin" if str(path) == "-" else path  # whichever file it is redirected from


def without_comments(sentences: Iterable[Given]) -> list[Given]:
    """Comments between two sentences in columns are no sentence."""
    return [given for given in sentences if given.words or not given.conll]


def _lines(text: str, file: str, tokenize: bool) -> list[Given]:
    lines = enumerate(text.removesuffix("\n").split("\n") if text else [], 1)
    if tokenize:
        return [Given(file, number, tokenized(line), raw=line) for number, line in lines]
    return [Given(file, number, sentence_words(line)) for number, line in lines]


def _of_trees(source: PathName, options: SentenceOptions) -> list[Given]:
    """A missing tree is an empty sentence, so that the output lines up with the input."""
    glob, encoding = options.get("glob"), options.get("encoding")
    if options.get("leaves") != "literal" and starts_with_conll(source, glob, encoding):
        # The official scorer compares spellings, so in the columns accents stay as they were typed.
        files = list(texts(source, glob, [], encoding, composes=False))
        if all(is_conll(*file) for file in files):  # the reader below refuses a mixture
            return [  # their heads are not read, so they need have none
                Given(name, sentence.line, list(map(composed, sentence.words)), conll=sentence)
                for name, text in files
                for sentence in conll_sentences(text, name)
            ]
    entries = read_treebank(source, **treebank_options(options)).entries
    trees = ((tree or Tree(""), file, line) for tree, file, line in entries)
    return [Given(file, line, list(tree.words()), tags(tree)) for tree, file, line in trees]

"""The sentences of a file: its lines, or the words of its trees."""

import sys
from collections.abc import Iterable
from typing import Any, NamedTuple

from gardenpath.grammars.files.file_kinds import Format, guess_format
from gardenpath.support import overwriting
from gardenpath.support.errors import InputError
from gardenpath.support.files import PathName
from gardenpath.support.sentence_lines import sentence_words
from gardenpath.support.tokenizing import tokenized
from gardenpath.support.user_text import Piped, composed, read_text
from gardenpath.treebanks.bracket_files import Treebank, read_treebank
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
    path: PathName,
    *,
    format: Format | None = None,
    tokenize: bool = False,
    may_be_empty: bool = False,
    encoding: str | None = None,
    **reading: Any,
) -> list[Given]:
    """Read a file, or stdin for `-`. `reading` goes to `read_treebank`.

    Blank lines at the end of plain text are sentences only if a sentence `may_be_empty`.
    """
    source = file_or_stdin(path)
    name, format = str(source), format or guess_format(source, encoding)
    if format == "grammar":
        cause = "looks like a grammar, where sentences are wanted; gardenpath sample draws some"
        raise InputError(f"{cause}. If it is not, --format text reads it all the same", name)
    if format == "text":
        text = read_text(source, encoding)
        return _lines(text if may_be_empty else text.rstrip(), name, tokenize)
    if tokenize:
        raise InputError("is a treebank, whose words need no --tokenize", name)
    sentences = _of_trees(source, encoding, reading)
    require_words((sentence.words for sentence in sentences), name)
    return sentences


def file_or_stdin(path: PathName) -> PathName:
    return Piped(sys.stdin.buffer.read()) if str(path) == "-" else path


def file_of(path: PathName) -> PathName:
    """The file that `read_sentences` would read, which no output may replace."""
    return overwriting.STDIN if str(path) == "-" else path


def words_of(sentences: Iterable[Given]) -> list[list[str]]:
    """Comments between two sentences in columns are no sentence."""
    return [given.words for given in sentences if given.words or not given.conll]


def _lines(text: str, file: str, tokenize: bool) -> list[Given]:
    lines = enumerate(text.removesuffix("\n").split("\n") if text else [], 1)
    if tokenize:
        return [Given(file, number, tokenized(line), raw=line) for number, line in lines]
    return [Given(file, number, sentence_words(line)) for number, line in lines]


def _of_trees(source: PathName, encoding: str | None, reading: dict[str, Any]) -> list[Given]:
    # The official scorer compares spellings, so in the columns accents stay as they were typed.
    may_be_columns = reading.get("leaves") != "literal"
    glob = reading.pop("glob", None)
    if may_be_columns and starts_with_conll(source, glob, encoding):
        files = list(texts(source, glob, [], encoding, composes=False))
        if all(is_conll(*file) for file in files):  # the reader below refuses a mixture
            return _of_columns(files)
    return _of_treebank(read_treebank(source, glob=glob, encoding=encoding, **reading))


def _of_columns(files: list[tuple[str, str]]) -> list[Given]:
    """Their heads are not read, so they need have none."""
    return [
        Given(name, sentence.line, list(map(composed, sentence.words)), conll=sentence)
        for name, text in files
        for sentence in conll_sentences(text, name)
    ]


def _of_treebank(treebank: Treebank) -> list[Given]:
    """A missing tree is an empty sentence, so that the output lines up with the input."""
    trees = ((tree or Tree(""), file, line) for tree, file, line in treebank.entries)
    return [Given(file, line, list(tree.words()), tags(tree)) for tree, file, line in trees]

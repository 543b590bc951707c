"""Reading and writing treebanks. docs/guide/treebanks.md says what is accepted."""

import re
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import PurePosixPath
from typing import NamedTuple, get_args

from gardenpath.support.activity import activity
from gardenpath.support.displayed import Tabular
from gardenpath.support.errors import InputError, InputWarning
from gardenpath.support.files import PathName, plain_suffix, write_text
from gardenpath.support.type_checks import type_checked
from gardenpath.treebanks.building import TreeBuilder
from gardenpath.treebanks.chunking import chunks
from gardenpath.treebanks.column_layouts import BY_SUFFIX, CONLL_U
from gardenpath.treebanks.conll import conll_sentences
from gardenpath.treebanks.conll_output import conll_text
from gardenpath.treebanks.conventions import Leaves
from gardenpath.treebanks.sources import is_conll, texts
from gardenpath.treebanks.survey import habits_of
from gardenpath.treebanks.unread_formats import refuse_table, refuse_unread_format
from gardenpath.trees.dependencies import DependencyTree
from gardenpath.trees.tree import Tree

_TREE_ON_A_LINE = re.compile(r"(?m)^\s*\((?!\t)|\([^\s()*]+ +[^\s()*]+\)")
_HEADLESS = "sentences without heads"
_MEANINGS = {
    "words": "separate words",
    "spaces": "one word",
    "lemma": "a word and its lemma",
    "bracketed": "a word in brackets of its own",
}


class Entry(NamedTuple):
    """A tree and its place. It is None if malformed, or a missing parse like a parser's `()`."""

    tree: Tree | None
    file: str
    line: int


@dataclass
class Treebank(Tabular):
    """The trees of some files. Iterating gives them; `entries` says where each came from."""

    entries: list[Entry] = field(default_factory=list)
    files: dict[str, str] = field(default_factory=dict)  # with the text of each
    skipped_files: list[str] = field(default_factory=list)
    malformed: list[InputError] = field(default_factory=list)
    left_out: Counter[str] = field(default_factory=Counter)  # what is no word or label, by kind

    def __iter__(self) -> Iterator[Tree]:
        return (entry.tree for entry in self.entries if entry.tree)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __getitem__(self, index: int) -> Tree:
        return self._trees[index]

    @cached_property
    def _trees(self) -> list[Tree]:
        return list(self)

    def __repr__(self) -> str:
        return f"<Treebank of {len(self):,} trees>"

    @property
    def has_dependencies(self) -> bool:
        """Whether its trees are dependency trees. It never has both kinds."""
        return isinstance(next(iter(self), None), DependencyTree)

    def add_malformed(self, problem: InputError, line: int, skip: bool) -> None:
        if not skip:
            raise problem from None
        self.malformed.append(problem.with_traceback(None))
        self.entries.append(Entry(None, str(problem.file), line))


@type_checked
def read_treebank(
    path: PathName,
    *,
    glob: str | None = None,
    skip_malformed: bool = False,
    leaves: Leaves | None = None,
    keep_empty: bool = False,
    keep_function_tags: bool = False,
    keep_wrapper: bool = False,
    encoding: str | None = None,
) -> Treebank:
    """Read a file, a folder or a zip, in brackets or in CoNLL. Metadata nodes are always dropped.

    A wrapper around several trees is always kept, and any that is kept is labelled TOP.
    """
    if leaves not in (None, *get_args(Leaves)):
        raise InputError(f"leaves must be one of {', '.join(get_args(Leaves))}, not {leaves!r}")
    treebank, keep = Treebank(), (keep_empty, keep_function_tags, keep_wrapper)
    doubts: dict[str, str] = {}  # the first of each kind
    with activity(f"reading {path}"):
        for file, text in texts(path, glob, treebank.skipped_files, encoding):
            treebank.files[file] = text
            if leaves != "literal":
                if is_conll(file, text):
                    _add_dependency_trees(treebank, text, file, skip_malformed)
                    continue
                refuse_unread_format(text, file, "--leaves literal", grammars=False)
                if not _TREE_ON_A_LINE.search(text):
                    refuse_table(text, file, "--leaves literal")
            pieces = chunks(text, file, treebank.left_out)
            habits = habits_of("\n".join(c.text for c in pieces if not c.depth), leaves)
            if habits.example:
                guess = f"read leaves such as {habits.example} as {_MEANINGS[habits.leaves]}"
                doubts.setdefault(habits.leaves, f"{file}: {guess}; --leaves overrides that")
            builder = TreeBuilder(file, habits, *keep, treebank.left_out, doubts)
            for chunk in pieces:
                try:
                    treebank.entries += [Entry(t, file, chunk.line) for t in builder.trees(chunk)]
                except InputError as problem:
                    treebank.add_malformed(problem, chunk.line, skip_malformed)
    if not treebank.entries:
        raise InputError("holds no trees", path)
    has_dependencies = treebank.has_dependencies
    for tree, file, line in treebank.entries:
        if tree and isinstance(tree, DependencyTree) != has_dependencies:
            cause = "constituency and dependency trees are mixed; --glob chooses one kind"
            raise InputError(cause, file, line)
    treebank.left_out = +treebank.left_out
    _warn_of_doubts(treebank, doubts, path, checks_words=leaves != "literal")
    return treebank


def _add_dependency_trees(treebank: Treebank, text: str, file: str, skip_malformed: bool) -> None:
    for sentence in conll_sentences(text, file):
        try:
            if sentence.word_rows:
                tree = sentence.tree()
                treebank.entries.append(Entry(tree, file, sentence.line))
                treebank.left_out[_HEADLESS] += tree is None
            treebank.left_out.update(row.kind for row in sentence.rows if row.kind != "words")
        except InputError as problem:
            treebank.add_malformed(problem, sentence.line, skip_malformed)


def write_treebank(path: PathName, trees: Iterable[Tree]) -> None:
    """Write constituency trees in brackets, one a line, and dependency trees in CoNLL-U."""
    trees = list(trees)
    has_several_roots = any(isinstance(t, DependencyTree) and len(t.roots) > 1 for t in trees)
    if has_several_roots and BY_SUFFIX.get(plain_suffix(path)) == CONLL_U:
        raise InputError("CoNLL-U allows one root, and a tree has several; write a .conll", path)
    entries = (conll_text(t) if isinstance(t, DependencyTree) else f"{t}\n" for t in trees)
    write_text(path, "".join(entries))


def _warn_of_doubts(
    treebank: Treebank, doubts: dict[str, str], path: PathName, checks_words: bool
) -> None:
    warn = partial(warnings.warn, category=InputWarning, stacklevel=4)
    for message in doubts.values():
        warn(message)
    if checks_words and (wordless := treebank.left_out["nodes without words"]):
        words = sum(len(tree.words()) for tree in treebank)
        if wordless > words and "childless" not in doubts:
            cause = f"{wordless} nodes have no word, and only {words} words were read"
            warn(f"{path}: {cause}; --leaves bracketed reads such nodes as words")
    if headless := treebank.left_out[_HEADLESS]:
        warn(f"{path}: {headless} of {len(treebank.entries)} sentences have no heads, so no tree")
    if treebank.skipped_files:
        skipped = Counter(PurePosixPath(name).suffix or "other" for name in treebank.skipped_files)
        kinds = ", ".join(f"{count} {suffix}" for suffix, count in skipped.most_common())
        warn(f"{path}: skipped {skipped.total()} files ({kinds}); --glob chooses others")
    if malformed := treebank.malformed:
        warn(f"skipped {len(malformed)} malformed trees; the first: {malformed[0]}")

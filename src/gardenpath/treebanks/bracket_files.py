"""Reading and writing treebanks. docs/guide/treebanks.md says what is accepted."""

import re
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import PurePosixPath
from typing import NamedTuple, get_args

from gardenpath.errors import InputError, InputWarning
from gardenpath.files import PathName, write_text
from gardenpath.treebanks import conventions
from gardenpath.treebanks.chunking import Chunk, chunks
from gardenpath.treebanks.conventions import EMPTY_TAG, METADATA, TOP, WRAPPERS, Leaves
from gardenpath.treebanks.sources import texts
from gardenpath.trees.tree import Tree, unescape

_SENTENCE_ID = re.compile(r"(?=.*\d).*[,;._:-]")


class Entry(NamedTuple):
    """A tree and its place. It is None if malformed or without words, like a parser's `()`."""

    tree: Tree | None
    file: str
    line: int


@dataclass
class Treebank:
    """The trees of some files. Iterating gives them; `entries` says where each came from."""

    entries: list[Entry] = field(default_factory=list)
    files: dict[str, int] = field(default_factory=dict)  # with the number of lines of each
    skipped_files: list[str] = field(default_factory=list)
    malformed: list[InputError] = field(default_factory=list)

    def __iter__(self) -> Iterator[Tree]:
        return (entry.tree for entry in self.entries if entry.tree)

    def __len__(self) -> int:
        return sum(1 for _ in self)


def read_treebank(
    path: PathName,
    *,
    glob: str | None = None,
    skip_malformed: bool = False,
    leaves: Leaves | None = None,
    keep_empty: bool = False,
    keep_function_tags: bool = False,
    keep_wrapper: bool = False,
) -> Treebank:
    """Read a file, a folder or a zip. Metadata nodes are always dropped.

    A wrapper around several trees is always kept, and any that is kept is labelled TOP.
    """
    if leaves not in (None, *get_args(Leaves)):
        raise InputError(f"leaves must be one of {', '.join(get_args(Leaves))}, not {leaves!r}")
    treebank = Treebank()
    guesses: dict[Leaves, tuple[str, str]] = {}
    for name, text in texts(path, glob, treebank.skipped_files):
        treebank.files[name] = text.count("\n") + (not text.endswith("\n"))
        pieces = chunks(text)
        text = "\n".join(chunk.text for chunk in pieces if not chunk.depth)
        style, example = (leaves, None) if leaves else conventions.guess_leaves(text)
        if example:
            guesses.setdefault(style, (name, example))
        traces = not keep_empty and conventions.has_bare_traces(text)
        builder = _Builder(style, keep_empty, traces, keep_function_tags, keep_wrapper)
        for chunk in pieces:
            try:
                treebank.entries += [Entry(t, name, chunk.line) for t in builder.trees(chunk)]
            except InputError as error:
                problem = InputError(error.cause, name, chunk.line + (error.line or 0))
                if not skip_malformed:
                    raise problem from None
                treebank.malformed.append(problem)
                treebank.entries.append(Entry(None, name, chunk.line))
    if not treebank.entries:
        raise InputError("holds no trees", path)
    _warn_of_doubts(treebank, guesses, path)
    return treebank


def write_treebank(path: PathName, trees: Iterable[Tree]) -> None:
    """Write the trees in brackets, one a line."""
    write_text(path, "".join(f"{tree}\n" for tree in trees))


def _warn_of_doubts(
    treebank: Treebank, guesses: dict[Leaves, tuple[str, str]], path: PathName
) -> None:
    warn = partial(warnings.warn, category=InputWarning, stacklevel=3)
    meanings = {"words": "separate words", "spaces": "one word", "lemma": "a word and its lemma"}
    for style, (file, example) in guesses.items():
        warn(f"{file}: read leaves such as {example} as {meanings[style]}; --leaves overrides that")
    if treebank.skipped_files:
        skipped = Counter(PurePosixPath(name).suffix or "other" for name in treebank.skipped_files)
        kinds = ", ".join(f"{count} {suffix}" for suffix, count in skipped.most_common())
        warn(f"{path}: skipped {skipped.total()} files ({kinds}); --glob chooses others")
    if malformed := treebank.malformed:
        warn(f"skipped {len(malformed)} malformed trees; the first: {malformed[0]}")


@dataclass(frozen=True)
class _Builder:
    leaves: Leaves
    keep_empty: bool
    drop_bare_traces: bool
    keep_function_tags: bool
    keep_wrapper: bool

    def trees(self, chunk: Chunk) -> list[Tree | None]:
        """Parse a chunk into its trees. An error's line counts from the chunk's first."""
        if chunk.depth:
            fault = "is never closed" if chunk.depth > 0 else "is closed but never opened"
            count = f" ({abs(chunk.depth)} in all)" if abs(chunk.depth) > 1 else ""
            raise InputError(f"in the tree that starts here, a bracket {fault}{count}")
        roots: list[Tree | None] = []
        parents: list[tuple[str, list[Tree | str]]] = []
        label, bare = "", True
        children: list[Tree | str] = []
        for offset, line in enumerate(chunk.text.split("\n")):
            for token in line.replace("(", " ( ").replace(")", " ) ").split():
                if token == "(":
                    parents.append((label, children))
                    label, children, bare = "", [], True
                elif not parents:
                    shown = "a closing bracket" if token == ")" else f"the text {token[:30]!r}"
                    raise InputError(f"{shown} stands outside any tree", line=offset)
                elif token != ")":
                    if label or children or not bare:
                        children.append(token)
                    else:
                        label = token
                elif len(parents) == 1:
                    roots.append(self._root(label, children, bare))
                    parents.clear()
                else:
                    node = self._node(label, children, bare)
                    (label, children), bare = parents.pop(), False
                    if node:
                        children.append(node)
        return roots

    def _node(self, label: str, children: list[Tree | str], bare: bool) -> Tree | None:
        """The cleaned node, if any is left. `bare` says that it had no subtrees in the file."""
        if label in METADATA or (label == EMPTY_TAG and not self.keep_empty):
            return None
        if bare and len(children) > 1:
            children = self._leaf([str(child) for child in children])
        if self.drop_bare_traces:
            is_trace = partial(conventions.is_bare_trace, label)
            children = [c for c in children if not (isinstance(c, str) and is_trace(c))]
        if not children and not self.keep_empty:
            return None
        children = [unescape(c) if isinstance(c, str) else c for c in children]
        if not self.keep_function_tags and not (bare and len(children) == 1):
            label = conventions.without_function_tags(label)
        return Tree(unescape(label), children)

    def _leaf(self, tokens: list[str]) -> list[Tree | str]:
        if len(tokens) == 2 and re.fullmatch(r"\{.+\}", tokens[1]):
            return [tokens[0]]
        if self.leaves == "words":
            return list(tokens)
        return [" ".join(tokens[:-1] if self.leaves == "lemma" else tokens)]

    def _root(self, label: str, children: list[Tree | str], bare: bool) -> Tree | None:
        def is_identifier(child: Tree | str) -> bool:
            if isinstance(child, str) or child.label != "ID":
                return False
            return not label or bool(_SENTENCE_ID.match(" ".join(child.words())))

        tree = self._node(label, [child for child in children if not is_identifier(child)], bare)
        if tree is None or (self.keep_empty and not tree.words()):
            return None
        while tree.label in WRAPPERS and len(tree.children) == 1 and not self.keep_wrapper:
            if isinstance(tree.children[0], str):
                break
            tree = tree.children[0]
        return Tree(TOP, tree.children) if tree.label in WRAPPERS else tree

"""From one tree's text to the tree. Each token becomes a word or a label, or is counted."""

import re
from collections import Counter
from dataclasses import dataclass

from gardenpath.support.errors import InputError
from gardenpath.treebanks import conventions
from gardenpath.treebanks.conventions import EMPTY_TAG, METADATA, TOP, WRAPPERS
from gardenpath.treebanks.joining import Chunk
from gardenpath.treebanks.survey import Habits
from gardenpath.trees.tree import Tree, unescape

Children = list[Tree | str]

_SENTENCE_ID = re.compile(r"(?=.*\d).*[,;._:-]")
_IN_BRACES = re.compile(r"\{\S+\}|\{\S.*\S\}")  # a lemma, as in (N geese {goose})
_MOST_ANNOTATIONS = 20  # of one word
_RAW_BRACKET = re.compile(r"\([^\s()]+\s+[()]\)")
_ESCAPE_IT = r"if a bracket is a word, write it as \( or \), or as -LRB- or -RRB-"
_NO_LABEL = (
    "a phrase has no label. If none has, each bracket's first word is misread as its label; "
    + _ESCAPE_IT
)


@dataclass
class TreeBuilder:
    file: str
    habits: Habits
    keep_empty: bool
    keep_function_tags: bool
    keep_wrapper: bool
    left_out: Counter[str]
    doubts: dict[str, str]  # the warning about the first of each kind

    def trees(self, chunk: Chunk) -> list[Tree | None]:
        """Parse a chunk into its trees."""
        if chunk.depth:
            fault = "is never closed" if chunk.depth > 0 else "is closed but never opened"
            count = f" ({abs(chunk.depth)} in all)" if abs(chunk.depth) > 1 else ""
            hint = f"; {_ESCAPE_IT}" if _RAW_BRACKET.search(chunk.text) else ""
            cause = f"in the tree that starts here, a bracket {fault}{count}{hint}"
            raise InputError(cause, self.file, chunk.line)
        roots: list[Tree | None] = []
        parents: list[tuple[str, Children]] = []
        label, bare = "", True  # bare: the node has had no subtree in the file
        children: Children = []
        for number, line in chunk.numbered_lines():
            for token in line.replace("(", " ( ").replace(")", " ) ").split():
                if token == "(":
                    parents.append((label, children))
                    label, children, bare = "", [], True
                elif not parents:
                    shown = "a closing bracket" if token == ")" else f"the text {token[:30]!r}"
                    raise InputError(f"{shown} stands outside any tree", self.file, number)
                elif token != ")":
                    if label or children or not bare:
                        children.append(token)
                    else:
                        label = token
                elif len(parents) == 1:
                    roots.append(self._root(label, children, bare, number))
                    parents.clear()
                else:
                    if not label:
                        self._check_unlabelled(parents, bare, number)
                    if bare and label and (not children or self.habits.has_bracketed_words):
                        read = self._innermost(label, children, *parents[-1], number)
                    else:
                        read = self._node(label, children, bare, number)
                    (label, children), bare = parents.pop(), False
                    children += read
        return roots

    def _doubt(self, kind: str, cause: str, line: int) -> None:
        if kind not in self.doubts:
            self.doubts[kind] = str(InputError(cause, self.file, line))

    def _check_unlabelled(self, parents: list[tuple[str, Children]], bare: bool, line: int) -> None:
        """Only a wrapper needs no label. Elsewhere the bracket is probably a word."""
        is_wrapper = all(label in WRAPPERS and not before for label, before in parents[:0:-1])
        if is_wrapper or self.habits.leaves == "literal":
            return
        if bare:
            raise InputError(f"() stands inside a tree; {_ESCAPE_IT}", self.file, line)
        self._doubt("unlabelled", _NO_LABEL, line)

    def _innermost(
        self, first: str, rest: Children, parent: str, sisters: Children, line: int
    ) -> Children:
        """Read a bracket without subtrees that may hold a word and no tag, like (otters)."""
        habits = self.habits
        if parent in habits.annotations and not rest:
            return [first]
        earlier = sisters[-_MOST_ANNOTATIONS:]
        labels = {first, *(sister.label for sister in earlier if isinstance(sister, Tree))}
        is_no_word = first in (*METADATA, "ID", EMPTY_TAG) or habits.annotations & labels
        if (rest and is_no_word) or habits.leaves == "literal":
            return self._node(first, rest, True, line)
        is_under_a_tag = habits.is_tag(parent)
        if rest:
            if not is_under_a_tag or first in habits.labels:
                return self._node(first, rest, True, line)
            return self._leaf([first, *map(str, rest)])
        if habits.has_bracketed_words:
            if habits.leaves != "bracketed":
                self._doubt("word", _read_as(f"({first})", "a word"), line)
            is_bare = conventions.is_punctuation(first) and habits.tags and not is_under_a_tag
            return self._node(first, [first], True, line) if is_bare else [first]
        if conventions.is_punctuation(first):
            self._doubt("punctuation", _read_as(f"({first})", "a word"), line)
            return [first] if is_under_a_tag else self._node(first, [first], True, line)
        if not first[0].isupper() and first not in habits.labels:
            if parent in conventions.PENN_WORD_TAGS:
                self._doubt("word", _read_as(f"({first})", "a word"), line)
                return [first]
            if not self.keep_empty:
                cause = f"left out ({first}) as empty; --leaves bracketed reads such nodes as words"
                self._doubt("childless", cause, line)
        return self._node(first, [], True, line)

    def _node(self, label: str, children: Children, bare: bool, line: int) -> Children:
        """The cleaned node, or nothing if none of it is left."""
        if label in METADATA or (label == EMPTY_TAG and not self.keep_empty):
            self.left_out["metadata nodes" if label in METADATA else "empty elements"] += 1
            return []
        if bare and not children and label and not self.keep_empty:
            self.left_out["nodes without words"] += 1
        if not bare and self.habits.annotations:
            children = self._without_annotations(children, line)
        if bare and len(children) > 1:
            children = self._leaf([str(child) for child in children])
        if self.habits.has_bare_traces and not self.keep_empty:
            children = self._without_traces(label, children)
        if not children and not self.keep_empty:
            return []
        children = [unescape(c) if isinstance(c, str) else c for c in children]
        if not self.keep_function_tags and not self._is_tag(children, bare):
            label = conventions.without_function_tags(label)
        return [Tree(unescape(label), children)]

    def _is_tag(self, children: Children, bare: bool) -> bool:
        if len(children) != 1 or not isinstance(children[0], str):
            return False
        return bare or self.habits.has_bracketed_words or bool(self.habits.annotations)

    def _without_annotations(self, children: Children, line: int) -> Children:
        """Beside a word, one known annotation shows that its other subtrees are annotations too."""
        subtrees = [child for child in children if isinstance(child, Tree)]
        words: Children = [child for child in children if isinstance(child, str)]
        known = [tree for tree in subtrees if tree.label in self.habits.annotations]
        if not words or not known:
            return children
        self.left_out["annotations"] += len(subtrees)
        if self.habits.leaves != "annotated":
            self._doubt("annotation", _read_as(str(known[0]), "an annotation"), line)
        if len(words) == 1:
            return words
        tokens = list(map(str, words))
        return [" ".join(tokens)] if self.habits.leaves == "annotated" else self._leaf(tokens)

    def _without_traces(self, label: str, children: Children) -> Children:
        is_trace = conventions.is_bare_trace if self.habits.stars_are_traces else _is_zero_trace
        remaining = [c for c in children if not (isinstance(c, str) and is_trace(label, c))]
        self.left_out["empty elements"] += len(children) - len(remaining)
        return remaining

    def _leaf(self, tokens: list[str]) -> Children:
        leaves = self.habits.leaves
        braces = next((at for at, token in enumerate(tokens) if token[0] == "{"), 0)
        if braces and _IN_BRACES.fullmatch(" ".join(tokens[braces:])) and leaves != "literal":
            self.left_out["annotations"] += 1
            return list(tokens[:braces]) if leaves == "words" else [" ".join(tokens[:braces])]
        if leaves == "lemma":
            self.left_out["annotations"] += 1
            return [" ".join(_without_lemma(tokens))]
        return [" ".join(tokens)] if leaves in ("spaces", "bracketed") else list(tokens)

    def _root(self, label: str, children: Children, bare: bool, line: int) -> Tree | None:
        def is_identifier(child: Tree | str) -> bool:
            if isinstance(child, str) or child.label != "ID":
                return False
            return not label or bool(_SENTENCE_ID.match(" ".join(child.words())))

        content = [child for child in children if not is_identifier(child)]
        self.left_out["identifiers"] += len(children) - len(content)
        has_words = any(isinstance(child, str) for child in content)
        if has_words and not label and self.habits.leaves != "literal":
            self._doubt("unlabelled", _NO_LABEL, line)
        tree = next(iter(self._node(label, content, bare, line)), None)
        if not isinstance(tree, Tree) or (self.keep_empty and not tree.words()):
            return None
        while tree.label in WRAPPERS and len(tree.children) == 1 and not self.keep_wrapper:
            if isinstance(tree.children[0], str):
                break
            tree = tree.children[0]
        return Tree(TOP, tree.children) if tree.label in WRAPPERS else tree


def _without_lemma(tokens: list[str]) -> list[str]:
    """The lemma is the last token; or the second half, as in (N sea otters sea otter)."""
    half = len(tokens) // 2
    initials = [token[0].lower() for token in tokens]
    return tokens[:half] if initials[:half] == initials[half:] else tokens[:-1]


def _is_zero_trace(_: str, leaf: str) -> bool:
    return leaf == conventions.ZERO_TRACE


def _read_as(example: str, meaning: str) -> str:
    return f"read {example} as {meaning}, and others like it; --leaves literal overrides that"

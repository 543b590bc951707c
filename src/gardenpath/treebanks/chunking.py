"""Cuts a bracket file into trees by its layout, so that one bad bracket spoils only its own tree.

A tree starts on a line that opens a bracket and is indented no more than the tree before it.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

COMMENT = re.compile(r"#|%|;|//|/\*|\*x\*|<[^<>]*>")
_WRAPPER = re.compile(r"\(\s*(\(|$|(ROOT|TOP)(?![^\s(]))")
_LONE_WRAPPER = re.compile(r"\(\s*(ROOT|TOP)?")  # its tree need not be indented
_FIRST_LABEL = re.compile(r"\(\s*([^\s()]*)")
_ESCAPED = {"\\(": "\\u0028", "\\)": "\\u0029"}
_LONGEST_FLUSH_TREE = 10_000  # lines


@dataclass
class Chunk:
    line: int
    text: str
    depth: int  # brackets left open
    after_blank: bool


def chunks(text: str) -> list[Chunk]:
    pieces: list[Chunk] = []
    parts: list[list[str]] = []
    indent, after_blank, in_block, indented = 0, True, False, False
    for number, whole in enumerate(text.split("\n"), 1):
        line = whole.strip()
        if not line or in_block:
            after_blank, in_block = True, in_block and not line.endswith("*/")
            continue
        margin = len(whole) - len(whole.lstrip())
        closed = not pieces or pieces[-1].depth <= 0
        if COMMENT.match(line) and (closed or margin <= indent or line[:2] == ";;"):
            in_block = line.startswith("/*") and not line.endswith("*/")
            continue
        line, change = _measured(line, 0 if closed else pieces[-1].depth)
        starts_tree = margin <= indent if line[0] == "(" else closed and line[0] != ")"
        if not closed and len(parts[-1]) == 1 and _LONE_WRAPPER.fullmatch(parts[-1][0]):
            starts_tree = starts_tree and bool(_WRAPPER.match(line))
        if not pieces or starts_tree or (closed and after_blank) or parts[-1][0][0] != "(":
            pieces.append(Chunk(number, "", 0, after_blank))
            parts.append([])
            indent = margin
        elif line[0] == "(" and margin > indent:
            indented = indented or not closed
        parts[-1].append(line)
        pieces[-1].depth += change
        after_blank = False
    for chunk, lines in zip(pieces, parts, strict=True):
        chunk.text = "\n".join(lines)
    return pieces if indented else list(_joined_flush_lines(pieces))


def _measured(line: str, depth: int) -> tuple[str, int]:
    """A line without escaped brackets or a comment after its tree, and its change of depth."""
    if "\\" in line:
        hidden = re.sub(r"\\[()]", lambda match: _ESCAPED[match[0]], line)
        # In "(SYM \)" the backslash is the word; in "(SYM \))" it may be either.
        lone = re.search(r"\s\\\)(?!\))", line) or (
            depth + line.count("(") == line.count(")")
            and depth + hidden.count("(") > hidden.count(")")
        )
        line = line if lone and re.search(r"\s\\\)", line) else hidden
    if "#" in line:
        for match in re.finditer(r"\)\s+#", line):
            tree = line[: match.start() + 1]
            if depth + tree.count("(") == tree.count(")"):
                line = tree
                break
    return line, line.count("(") - line.count(")")


def _joined_flush_lines(pieces: list[Chunk]) -> Iterator[Chunk]:
    """In a file without indentation, join the lines of a tree where they clearly are one."""
    index = 0
    while index < len(pieces):
        first, end = pieces[index], _flush_end(pieces, index)
        text = "\n".join(chunk.text for chunk in pieces[index:end])
        yield first if end == index + 1 else Chunk(first.line, text, 0, first.after_blank)
        index = end


def _flush_end(pieces: list[Chunk], start: int) -> int:
    first = pieces[start]
    label = _FIRST_LABEL.match(first.text)
    # A one-line tree that lacks a bracket still ends in one, and so needs more evidence.
    clear = bool(_WRAPPER.match(first.text)) or not first.text.endswith(")")
    if first.depth <= 0 or not label or not (clear or first.after_blank):
        return start + 1
    depth = first.depth
    for index in range(start + 1, min(start + _LONGEST_FLUSH_TREE, len(pieces))):
        chunk = pieces[index]
        other = _FIRST_LABEL.match(chunk.text)
        like_a_root = other and other[1] == label[1] and (not clear or " " in first.text)
        unlabelled_child = chunk.text.startswith(("( (", "(("))
        is_wrapper = other and other[1] in ("ROOT", "TOP")
        if chunk.after_blank or like_a_root or unlabelled_child or is_wrapper:
            break
        depth += chunk.depth
        if depth <= 0:
            alone = index + 1 == len(pieces) or pieces[index + 1].after_blank
            return index + 1 if not depth and (clear or alone) else start + 1
    return start + 1

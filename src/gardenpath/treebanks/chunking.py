"""Cuts a bracket file into trees by its layout, so that one bad bracket spoils only its own tree.

A tree starts on a line that opens a bracket and is indented no more than the tree before it.
If it turns out to be a child of that tree, the two are joined again.

After an unclosed tree, a tree that is indented further is found if it has a wrapper, or has
another tree's top label and follows a blank line or a comment.
"""

import re
from collections import Counter
from collections.abc import Container

from gardenpath.support.errors import InputError
from gardenpath.treebanks.joining import FIRST_LABEL, WRAPPER, Chunk, joined

COMMENT = re.compile(r"#|%|;|//|/\*|\*x\*|<[^<>]*>")
# Before a tree: columns, a name with a digit in it, or a name and a colon.
IDENTIFIER = re.compile(r"(?:[^\s(][^(]*\t *|(?=[^\s(]*\d)[^\s(]+ *|[^\s(]+: +)(?=\()")
LONE_IDENTIFIER = re.compile(r"(?=.*\d)[^\s()]+")
_TAGS_AROUND_A_TREE = re.compile(r"(?:<[^<>]*>\s*)+(?=\()|(?<=\))(?:\s*</[^<>]*>)+$")
_LONE_WRAPPER = re.compile(r"\(\s*(ROOT|TOP)?")  # its tree need not be indented
_ESCAPED = {"\\(": "\\u0028", "\\)": "\\u0029"}


def chunks(text: str, file: str, left_out: Counter[str]) -> list[Chunk]:
    """The text of each tree. What stands between them is counted in `left_out`."""
    lines = text.split("\n")
    _blank_out_block_comments(lines, file, left_out)
    _remove_identifiers(lines, left_out)
    between: Counter[str] = Counter()
    pieces = _by_indentation(lines, (), between)
    if swallowed := _swallowed_trees(pieces):
        between.clear()
        pieces = _by_indentation(lines, swallowed, between)
    left_out.update(between)
    return pieces


def without_tags(line: str) -> str:
    """A line without the markup around its tree, as in <s id=1> (S ...) </s>."""
    if line.startswith("<") and (opening := _TAGS_AROUND_A_TREE.match(line)):
        line = line[opening.end() :]
    if line.endswith(">") and (closing := _TAGS_AROUND_A_TREE.search(line, line.rfind(")") + 1)):
        line = line[: closing.start()]
    return line


def _blank_out_block_comments(lines: list[str], file: str, left_out: Counter[str]) -> None:
    opened = None
    for index, line in enumerate(lines):
        if opened is None and "/*" in line and line.lstrip().startswith("/*"):
            opened = index + 1
        if opened is not None:
            _, end, lines[index] = line.partition("*/")
            lines[index] = lines[index].lstrip()
            left_out["comments"] += bool(end)
            opened = None if end else opened
    if opened is not None:
        raise InputError("the comment that starts here is never closed by */", file, opened)


def _remove_identifiers(lines: list[str], left_out: Counter[str]) -> None:
    """Where the first tree has an identifier before it, remove each tree's."""
    content = (line for line in map(str.strip, lines) if line and not COMMENT.match(line))
    first = next(content, "")
    is_apart = LONE_IDENTIFIER.fullmatch(first) and next(content, "").startswith("(")
    if not is_apart and not IDENTIFIER.match(first):
        return
    margin = next(line.index(first) for line in lines if line.strip() == first)
    for index, whole in enumerate(lines):
        line = whole.strip()
        if COMMENT.match(line) or len(whole) - len(whole.lstrip()) > margin:
            continue
        if identifier := LONE_IDENTIFIER.fullmatch(line) if is_apart else IDENTIFIER.match(line):
            lines[index] = line[identifier.end() :]
            left_out["identifiers"] += 1


def _by_indentation(
    lines: list[str], starts: Container[int], left_out: Counter[str]
) -> list[Chunk]:
    """Cut the lines into chunks. A tree starts at each line number in `starts` too."""
    pieces: list[Chunk] = []
    indent, after_blank, after_comment = 0, True, False
    for number, whole in enumerate(lines, 1):
        if not (line := whole.strip()):
            after_blank = True
            continue
        if (bare := without_tags(line)) != line:
            line = bare
            left_out["comments"] += 1
        margin = len(whole) - len(whole.lstrip())
        closed = not pieces or pieces[-1].depth <= 0
        if COMMENT.match(line) and (closed or margin <= indent or line[:2] == ";;"):
            left_out["comments"] += 1
            after_comment = True
            continue
        depth = 0 if closed or number in starts else pieces[-1].depth
        line, change = _measured(line, depth, left_out)
        starts_tree = margin <= indent if line[0] == "(" else closed and line[0] != ")"
        if not closed and not pieces[-1].inner and _LONE_WRAPPER.fullmatch(pieces[-1].text):
            starts_tree = starts_tree and bool(WRAPPER.match(line))
        is_outside = not pieces or (closed and after_blank) or pieces[-1].text[0] != "("
        if starts_tree or is_outside or number in starts:
            pieces.append(Chunk(number, line, 0, after_blank))
            indent = margin
        else:
            pieces[-1].inner.append((number, line, after_blank or after_comment))
        pieces[-1].depth += change
        after_blank = after_comment = False
    for chunk in pieces:
        chunk.text = "\n".join([chunk.text, *(line for _, line, _ in chunk.inner)])
    return joined(pieces)


def _swallowed_trees(pieces: list[Chunk]) -> set[int]:
    """The lines within unclosed trees on which, though indented, another tree clearly starts."""
    unclosed = [chunk for chunk in pieces if chunk.depth > 0 and chunk.inner]
    if not unclosed:
        return set()
    root_labels = {label[1] for chunk in pieces if (label := FIRST_LABEL.match(chunk.text))}
    sound = [chunk for chunk in pieces if not chunk.depth]
    is_one_a_line = bool(sound) and not any(chunk.inner for chunk in sound)
    starts = set()
    for chunk in unclosed:
        after_a_whole_line = is_one_a_line and chunk.text.partition("\n")[0].endswith(")")
        for number, line, is_set_off in chunk.inner:
            if not (label := FIRST_LABEL.match(line)):
                continue
            is_wrapped = label[1] in ("", "ROOT", "TOP") and label[1] in root_labels
            is_like_a_root = label[1] in root_labels and (is_set_off or after_a_whole_line)
            stands_alone = is_set_off and after_a_whole_line and line.count("(") == line.count(")")
            if is_wrapped or is_like_a_root or stands_alone:
                starts.add(number)
    return starts


def _measured(line: str, depth: int, left_out: Counter[str]) -> tuple[str, int]:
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
            if depth + tree.count("(") <= tree.count(")"):
                line = tree
                left_out["comments"] += 1
                break
    return line, line.count("(") - line.count(")")

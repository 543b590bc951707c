"""Tells a treebank from a grammar."""

from pathlib import Path

from gardenpath.files import PathName, read_text
from gardenpath.grammars.files.lexing import split_at_arrow
from gardenpath.treebanks.chunking import COMMENT
from gardenpath.treebanks.sources import SUFFIXES, is_collection


def is_treebank(path: PathName) -> bool:
    if is_collection(path) or Path(str(path).lower().removesuffix(".gz")).suffix in SUFFIXES:
        return True
    for line in read_text(path).split("\n"):
        line = line.strip()
        if line and not COMMENT.match(line):
            sides = split_at_arrow(line)
            if line[0] == "(" or sides or "\t" in line:
                return (
                    line[0] == "(" and not (sides and sides[0].strip() == "(") and line[1:2] != "\t"
                )
    return False

"""Get one treebank's files, and split them."""

from pathlib import Path
from typing import Any

from gardenpath.pipeline.locators import located
from gardenpath.pipeline.public_treebanks import PUBLIC
from gardenpath.pipeline.treebank_files import split_files
from gardenpath.trees.documents import trees_of, write_split
from gardenpath.trees.scoring.unsupervised import WordFilter
from gardenpath.trees.views import changed, guess_punctuation, without_sort_marks


def run(output: Path, *, content: str, punctuation: WordFilter | None, **entry: Any) -> None:
    if entry["source"]:
        print(PUBLIC[entry["source"]].notice)
    split = split_files(located(content), **entry)
    punctuation = punctuation or guess_punctuation(trees_of(split.train))
    if punctuation == "keyaki":
        split = changed(split, without_sort_marks)
    write_split(output, split, punctuation)

"""Writing a tree into a sentence's columns, so that none of the arcs that were there remain."""

import re
from collections.abc import Sequence
from dataclasses import replace

from gardenpath.treebanks.column_layouts import EMPTY, declared_layout
from gardenpath.treebanks.conll import TAG_COLUMNS, ConllSentence
from gardenpath.treebanks.typed_forms import Form
from gardenpath.trees.dependencies import DependencyTree

# The names of columns, and of attributes in MISC, that hold arcs: PHEAD, DEPS, APRED, UP:ARGHEADS.
_NAMES_ARCS = re.compile(
    r"(?i)head|deprel|deps|apred|enhanced|(?<![a-z])(args?\d*|arcs?|dep|edges?|gov|parent|rel)\b"
)
_ARC_FROM_THE_ROOT = re.compile(r"(^|\|)0:[^\W\d]")
_TEXT_COLUMNS = ("FORM", "LEMMA", "PLEMMA")


def conll_text(tree: DependencyTree) -> str:
    return with_tree(new_sentence([Form(word, True) for word in tree.words()]), tree)


def new_sentence(forms: Sequence[Form], number: int | None = None) -> ConllSentence:
    """Words in CoNLL-U. With a `number` come the comments that the format requires."""
    lines, text = [], ""
    for index, form in enumerate(forms, 1):
        word = re.sub(r"[^\S ]", " ", form.text).strip() or EMPTY
        misc = EMPTY if form.has_space_after else "SpaceAfter=No"
        lines.append("\t".join([str(index), word, *[EMPTY] * 7, misc]))
        text += f"{word} " if form.has_space_after else word
    comments = [] if number is None else [f"# sent_id = {number}", f"# text = {text.rstrip()}"]
    return ConllSentence("", 1, comments + lines)


def with_tree(sentence: ConllSentence, tree: DependencyTree | None) -> str:
    """The sentence with this tree's arcs, or with none. The tree's tags fill only empty cells.

    Empty nodes go, since they exist only for the enhanced arcs. All else is kept.
    """
    added = [name for name in ("HEAD", "DEPREL") if name not in sentence.layout.places]
    layout = replace(sentence.layout, columns=(*sentence.layout.columns, *added))
    tag_column = next((name for name in TAG_COLUMNS if name in layout.places), None)
    emptied = _columns_of_arcs(sentence)
    lines, word = [], 0
    for _, kind, written in sentence.rows:
        if kind == "comments":
            header = f"# global.columns = {' '.join(layout.columns)}"
            lines.append(header if added and declared_layout(written[0]) else written[0])
        elif kind != "empty nodes":
            columns = [EMPTY if place in emptied else cell for place, cell in enumerate(written)]
            columns += [EMPTY] * len(added)
            if (misc := layout.places.get("MISC")) is not None:
                columns[misc] = _without_arcs(columns[misc])
            if kind == "words" and tree:
                arc = {"HEAD": str(tree.heads[word]), "DEPREL": tree.labels[word]}
                if "PFEAT" in layout.places:  # CoNLL-2009's tools read either pair
                    arc |= {"PHEAD": arc["HEAD"], "PDEPREL": arc["DEPREL"]}
                if tag_column and columns[layout.places[tag_column]] == EMPTY:
                    arc[tag_column] = tree.tags[word]
                for name, cell in arc.items():
                    columns[layout.places[name]] = cell
                word += 1
            lines.append("\t".join(columns))
    return "\n".join([*lines, "", ""])


def _columns_of_arcs(sentence: ConllSentence) -> set[int]:
    """Those with such a name, and those written like DEPS under any name."""
    places = set()
    for row in sentence.word_rows:
        names = sentence.layout.names(len(row.columns))
        for place, (name, cell) in enumerate(zip(names, row.columns, strict=True)):
            is_like_deps = name not in _TEXT_COLUMNS and _ARC_FROM_THE_ROOT.search(cell)
            if is_like_deps or _NAMES_ARCS.search(name):
                places.add(place)
    return places


def _without_arcs(misc: str) -> str:
    attributes = (attribute.partition("=") for attribute in misc.split("|"))
    kept = ["".join(parts) for parts in attributes if not _NAMES_ARCS.search(parts[0])]
    return "|".join(kept) or EMPTY

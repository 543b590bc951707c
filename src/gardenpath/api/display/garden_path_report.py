"""The garden paths of `ceiling --explain`, for people."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import groupby

from gardenpath.api.ceilings.answers import Record

_WORDS_SHOWN = 14
_BASIS = {"enumeration": " (among the likeliest sentences)"}
_BASIS |= dict.fromkeys(("sampling", "continuations"), " (in the sample)")


def lines(records: list[Record]) -> Iterator[str]:
    """Lookaheads with the same losses share a heading, and two trees are shown only once."""
    shown: dict[tuple[str, str], object] = {}
    for _, (first, *others) in groupby(records, key=_losses):
        lookaheads = ", ".join(str(record["lookahead"]) for record in (first, *others))
        yield f"\nGarden paths at lookahead {lookaheads}{_BASIS.get(first['method'], '')}:"
        if not first["garden_paths"]:
            yield "  none found before the time limit" if first["timed_out"] else "  none"
        for path in first["garden_paths"]:
            yield _decision(path, first["lookahead"] if others else None, _beyond_reach(first))
            if (trees := (path["winner"], path["loser"])) in shown:
                yield f"    the same trees as at lookahead {shown[trees]}"
            else:
                shown[trees] = first["lookahead"]
                yield from _trees(path)
    if records[0]["merges_words"]:
        yield "\nEach word shown also stands for those that are interchangeable with it."


def _losses(record: Record) -> object:
    keys = "lost", "sentences", "position", "winner", "loser"
    paths = [[path[key] for key in keys] for path in record["garden_paths"]]
    return paths, record["timed_out"], _BASIS.get(record["method"])


def _beyond_reach(record: Record) -> str:
    """Why some trees are lost before any decision."""
    if "several_roots" in record:
        return "have several roots or crossing arcs"
    return "have crossing arcs" if "non_projective" in record else "this builder cannot make"


def _decision(path: Record, lookahead: object, beyond_reach: str) -> str:
    loss = f"  {path['lost']:.4g} lost in {path['sentences']} sentence(s)"
    if path["position"] is None:
        return f"{loss} whose trees {beyond_reach}"
    cut = ["..."] if len(path["visible"]) > _WORDS_SHOWN else []
    seen = " ".join([*cut, *path["visible"][-_WORDS_SHOWN:]])
    when = "" if lookahead is None else f" at lookahead {lookahead}"
    return f'{loss} at position {path["position"]}, seeing "{seen}"{when}'


def _trees(path: Record) -> Iterator[str]:
    if not path["winner"]:
        yield f"    lost     {path['loser']}"
        return
    trees = path["winner"], path["loser"]
    for name, tree, marks in zip(("served", "lost"), trees, differences(*trees), strict=True):
        yield f"    {name:9}{tree}"
        if marks:
            yield f"    {'':9}{marks}"
    if path["word"] is None:
        yield "    the words are the same, so no context tells them apart"
    else:
        side = "ahead" if path["ahead"] >= 0 else "back"
        yield f'    "{path["word"]}", {abs(path["ahead"])} {side}, tells them apart'


def differences(first: str, second: str) -> tuple[str, str]:
    """For each tree, a line with ^ under the brackets and words that the other lacks."""
    rows = [re.findall(r" ?(?:\([^ ()]*|\)|[^ ()]+)", tree) for tree in (first, second)]
    marks = [[re.sub(r"[^ ]", "^", token) for token in row] for row in rows]
    matcher = SequenceMatcher(None, rows[0], rows[1], autojunk=False)
    for *starts, size in matcher.get_matching_blocks():
        for row, start in zip(marks, starts, strict=True):
            row[start : start + size] = [" " * len(token) for token in row[start : start + size]]
    return "".join(marks[0]).rstrip(), "".join(marks[1]).rstrip()

"""Raw English, split and spelt as in the Penn Treebank."""

import re
from collections.abc import Sequence
from itertools import accumulate

from gardenpath.support.user_text import composed

_ELIDED = r"(?:\d\ds?|em|till?|tis|twas|cause|bout|n|s|t|m|d|ll|re|ve)(?![\w'’]|[.,]\d)|n['’]"
_WORD_START = r"(?<=[ (\[{`])"
# Applied in order, to a line with a space at each end.
_PENN_SPELLING = (
    (r"…|\.\.\.|\. \. \.", " ... "),
    (r"[—―]+|-{2,}|(?<= )–|–(?= )", " -- "),
    (r"[‐‑‒–−]", "-"),
    (rf"{_WORD_START}['‘](?={_ELIDED})|[’ʼ]", "ʼ"),  # so that it opens no quotation
    (rf"[“„«]|``|{_WORD_START}\"(?! )|(?<= ['‘])\"(?=\w)", " `` "),
    (rf"{_WORD_START}(?:'(?![ '])|`(?!`)(?<!``))|(?<!\w)‘", " ` "),
    (r"[ʼ‘]", "'"),
    (r"[”»\"]|''(?!')", " '' "),
    (r"[][(){};?!]|[,:](?!\d)|(?<!\d)[,:]|%(?!-\w)|£|(?<= )#(?=\d)", r" \g<0> "),
    (r"(?<= )-?[a-z]{0,3}\$|\$", r" \g<0> "),  # US$ is one word
    (r"(?<= )(U\.S)\.(?=[] )}']*+$)", r"\1. ."),  # the treebank's only word to keep a final stop
    (r"(?<=[^. ])\.(?=[] )}']*+$)", " . "),
    (r"(?<=[^ '])(?<! 'n)'(?= )", " '"),
    (r"(?<=[^ '])(?:n't|'(?:s|m|d|ll|re|ve))(?=(?:'ve)? )", r" \g<0>"),
    (r"(?<= )(can(?=not )|gon(?=na )|wan(?=na )|got(?=ta )|'t(?=is |was ))", r"\1 "),
    (r"(?<!\\)[/*]", r"\\\g<0>"),
)
_PENN_NAMES = {
    "(": "-LRB-",
    ")": "-RRB-",
    "{": "-LCB-",
    "}": "-RCB-",
    "[": "-LSB-",
    "]": "-RSB-",
    "£": "#",
}


def tokenized(line: str) -> list[str]:
    """The words of one raw English sentence, spelt as in the Penn Treebank."""
    line = f" {' '.join(composed(line).split())} "
    for pattern, replacement in _PENN_SPELLING:
        line = re.sub(pattern, replacement, line, flags=re.IGNORECASE)
    return [_PENN_NAMES.get(word, word) for word in line.split()]


def token_ends(words: Sequence[str]) -> list[int]:
    """For each word as it was typed, how many of the sentence's tokens there are up to its end."""
    # A word after each prefix keeps a full stop there from being split off as the sentence's.
    ends = [len(tokenized(" ".join([*words[:n], "x"]))) - 1 for n in range(1, len(words))]
    ends.append(len(tokenized(" ".join(words))))
    return list(accumulate(reversed(ends), min))[::-1]  # a spaced ellipsis becomes one token

"""What treebanks mean by their labels and leaves, and which conventions a file follows."""

import re
from collections import Counter
from functools import cache
from typing import Literal

TOP = "TOP"
WRAPPERS = ("", "ROOT", TOP)
EMPTY_TAG = "-NONE-"
METADATA = ("CODE", "META", "METADATA")
# The tags that count as words for Kim, Dyer & Rush 2019.
PENN_WORD_TAGS = frozenset(
    """CC CD DT EX FW IN JJ JJR JJS LS MD NN NNS NNP NNPS PDT POS PRP PRP$ RB RBR RBS RP SYM TO UH
    VB VBD VBG VBN VBP VBZ WDT WP WP$ WRB""".split()  # noqa: SIM905
)

# How to read (A b c): as two words, as one word with a space, or as a word and its lemma.
Leaves = Literal["words", "spaces", "lemma"]

_PHRASE = re.compile(r"(S|SBAR|X|ROOT|TOP|[A-Z]+P)([-=].*)?")
_TRACE = re.compile(r"\s\*(?:(?:T|pro|PRO|ICH|EXP|U)\*|-\d)|\((?:NP|PP|W[A-Z]+P)[^\s()]*\s+\*")
_SEVERAL = re.compile(r"\(\s*([^\s()]+)\s+([^\s()]+)\s+([^\s(){][^()]*)\)")
_SINGLE = re.compile(r"\(\s*([^\s()]+)\s+([^\s()]+)\s*\)")
_PARENT = re.compile(r"\(\s*([^\s()]+)\s*(?=\()")
_BESIDE_A_PHRASE = re.compile(r"\)\s*[^\s()]|\(\s*[^\s()]+\s+[^\s()][^()]*\(")


@cache
def without_function_tags(label: str) -> str:
    """NP for NP-SBJ-1 or NP=2. A label such as -LRB- stays whole."""
    return re.split("[-=]", label)[0] or label


def has_bare_traces(text: str) -> bool:
    """Whether empty elements stand without -NONE-, as in (NP-SBJ *pro*)."""
    return EMPTY_TAG not in text and "*" in text and bool(_TRACE.search(text))


def is_bare_trace(label: str, leaf: str) -> bool:
    if leaf == "0":
        return bool(re.match(r"(C|SBAR|W[A-Z]+P)(-|$)", label))
    is_ornament = len(leaf) > 1 and not leaf.strip("*")
    return leaf[0] == "*" and not is_ornament and label not in ("SYM", "PU", "NFP")


def guess_leaves(text: str) -> tuple[Leaves, str | None]:
    """How a file's leaves read, with an example if that is a guess."""
    several = [m for m in _SEVERAL.findall(text) if m[0] not in (*METADATA, "ID")]
    if not several:
        return "words", None
    if len(_BESIDE_A_PHRASE.findall(text)) > text.count("(") / 200:
        return "words", None  # words stand beside phrases, so there are no preterminals
    example = "({} {} {})".format(*several[0])
    labels = Counter(label for label, _, _ in several)
    parents = set(_PARENT.findall(text))
    tags = {label for label, _ in _SINGLE.findall(text)} - {*METADATA, "ID", EMPTY_TAG}
    others = labels.keys() - PENN_WORD_TAGS
    phrases = sum(labels[label] for label in others if label in parents or _PHRASE.fullmatch(label))
    if not parents or 2 * phrases >= len(several):
        return "words", example
    pairs = [(word, rest) for _, word, rest in several if len(rest.split()) == 1]
    alike = sum(word[0].lower() == lemma[0].lower() for word, lemma in pairs)
    if len(pairs) > len(_SINGLE.findall(text)) and 2 * alike > len(several):
        return "lemma", example
    is_tagged = any(label in tags or label in PENN_WORD_TAGS for label in labels)
    return "spaces" if is_tagged else "words", example

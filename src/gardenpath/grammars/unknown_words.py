"""Classes for words that a grammar has not met, by their shape and their last letters."""

from collections import Counter
from collections.abc import Mapping

ANY_WORD = "<unk>"
_FEWEST_IN_A_CLASS = 8


def classes_of(word: str) -> list[str]:
    """The classes that a word may belong to, the narrowest first. Grammar files depend on them."""
    marks = {
        "digit": any(letter.isdigit() for letter in word),
        "capital": word[:1].isupper(),
        "hyphen": "-" in word,
        "sign": not any(letter.isalnum() for letter in word),
    }
    shape = "-".join([mark for mark, applies in marks.items() if applies] or ["plain"])
    endings = [word[-size:].lower() for size in (3, 2, 1) if len(word) > size]
    by_ending = [f"<unk-{shape}:{ending}>" for ending in endings if ending.isalpha()]
    return [*by_ending, f"<unk-{shape}>", ANY_WORD]


def classes_of_rare_words(counts: Mapping[str, int]) -> dict[str, str]:
    """For each of the rarest words, the narrowest class that enough of them are left for."""
    least = min(counts.values(), default=0)
    waiting = {word: classes_of(word) for word, count in counts.items() if count == least}
    chosen: dict[str, str] = {}
    for depth in range(max(map(len, waiting.values()), default=0), 0, -1):
        options = {word: row[-depth] for word, row in waiting.items() if len(row) >= depth}
        sizes = Counter(options.values())
        for word, name in options.items():
            if sizes[name] >= _FEWEST_IN_A_CLASS or name == ANY_WORD:
                chosen[word] = name
                del waiting[word]
    return chosen

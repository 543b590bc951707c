"""Counts for words that a treebank lacks, and for the tags that its known words lack."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from gardenpath.grammars.rules import Rule, Word
from gardenpath.grammars.unknown_words import ANY_WORD, classes_of

_FEWEST_RARE_WORDS = 100
_FEWEST_IN_A_CLASS = 8
_SHARE_OF_ANY_WORD = Fraction(1, 100)  # of each rare word's count
# The count that a known word shares among the tags of its classes. It was set on validation trees.
_BORROWED = Fraction(1, 2)
_MOST_OFTEN_SEEN = 100  # a commoner word has shown all its tags
_LEAST_PERCENT = 5  # a tag that is rarer in a class would only slow the chart


def smoothing_rules(rules: Sequence[Rule]) -> list[Rule]:
    """More counts, given rules whose weights are counts. Rare words stand for unknown ones."""
    counts: dict[str, Fraction] = defaultdict(Fraction)
    for rule in rules:
        for symbol in rule.rhs:
            if isinstance(symbol, Word):
                counts[symbol.text] += rule.probability
    least = min(counts.values(), default=Fraction(1))
    rare = [word for word, count in counts.items() if count == least]
    if len(rare) < _FEWEST_RARE_WORDS:  # they would miss whole parts of speech
        rare = list(counts)
    shares = {word: least / counts[word] for word in rare}  # so that each of them counts alike
    known = [word for word, count in counts.items() if count <= _MOST_OFTEN_SEEN * least]
    return [*_for_classes(rules, shares), *_for_known_words(rules, shares, known, least)]


def _for_classes(rules: Sequence[Rule], shares: Mapping[str, Fraction]) -> Iterator[Rule]:
    """Each rule of a rare word again, with its class in its place."""
    classes = _narrowest_classes(list(shares))
    for lhs, rhs, count in rules:
        for index, symbol in enumerate(rhs):
            if isinstance(symbol, Word) and symbol.text in classes:
                for name, share in (classes[symbol.text], 1), (ANY_WORD, _SHARE_OF_ANY_WORD):
                    side = (*rhs[:index], Word(name), *rhs[index + 1 :])
                    yield Rule(lhs, side, count * shares[symbol.text] * share)


def _narrowest_classes(words: Sequence[str]) -> dict[str, str]:
    """For each word, the narrowest class that enough of them are left for."""
    waiting = {word: classes_of(word) for word in words}
    chosen: dict[str, str] = {}
    for depth in range(max(map(len, waiting.values()), default=0), 0, -1):
        options = {word: row[-depth] for word, row in waiting.items() if len(row) >= depth}
        sizes = Counter(options.values())
        for word, name in options.items():
            if sizes[name] >= _FEWEST_IN_A_CLASS or name == ANY_WORD:
                chosen[word] = name
                del waiting[word]
    return chosen


def _for_known_words(
    rules: Sequence[Rule], shares: Mapping[str, Fraction], known: Sequence[str], unit: Fraction
) -> Iterator[Rule]:
    """A word borrows the tags of the rare words in its classes."""
    tags: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for lhs, rhs, count in rules:
        if len(rhs) == 1 and isinstance(word := rhs[0], Word) and word.text in shares:
            for name in classes_of(word.text)[:-1]:
                tags[name][lhs] += float(count * shares[word.text] / unit)
    sizes = {name: sum(row.values()) for name, row in tags.items()}
    for text in known:
        classes = [name for name in classes_of(text) if sizes.get(name, 0) >= _FEWEST_IN_A_CLASS]
        percents: dict[str, float] = defaultdict(float)
        for name in classes:
            for tag, weight in tags[name].items():
                percents[tag] += 100 * weight / sizes[name] / len(classes)
        for tag, percent in percents.items():
            if percent >= _LEAST_PERCENT:
                yield Rule(tag, (Word(text),), unit * _BORROWED * round(percent) / 100)

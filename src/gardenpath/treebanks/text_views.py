"""A plain text to train on and a treebank to be scored on, each made to fit the other."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from gardenpath.support.errors import InputError
from gardenpath.support.files import PathName
from gardenpath.support.sentence_lines import sentence_words
from gardenpath.support.tokenizing import tokenized
from gardenpath.treebanks.conventions import is_punctuation
from gardenpath.treebanks.documents import Split, trees_of
from gardenpath.treebanks.repeats import refuse_repeats
from gardenpath.treebanks.text_files import TextParts
from gardenpath.treebanks.text_spelling import Spelling
from gardenpath.treebanks.views import changed, checked
from gardenpath.treebanks.word_filters import WORD_FILTERS, WordFilter
from gardenpath.trees.dependencies import require_phrases
from gardenpath.trees.text import Text
from gardenpath.trees.transforms import replace_words
from gardenpath.trees.tree import Tree
from gardenpath.trees.words import keeping, tags

_HELD_OUT, _MOST_HELD_OUT = 10, 2000  # the last tenth of the sentences, and no more than this many
_LEAST_SHARED = 0.5  # of the treebank's words, for a text to be meant for it
_LEAST_RAW = 0.25  # of the lines, for a text to be taken as not yet cut into words
_LONG = 40  # letters. A shorter sentence, such as "he said", is within other lines by chance.
_ATTACHED_MARK = re.compile(r"\w[,;:?!]( |$)|\w\.[\"'”’)]*$")
_CURRENCY = ("$", "#")  # no score counts them, but the published models trained on them


class TextView(NamedTuple):
    text: TextParts
    split: Split
    spelling: Spelling
    removed: tuple[int, int]  # lines of the text's two parts
    marks: int  # how many of the text's tokens were punctuation


def text_of(lines: Iterable[str]) -> Text:
    """A sentence a line. Raw text, whose punctuation clings to its words, is tokenised."""
    text = Text.of(map(sentence_words, lines))
    raw = sum(bool(_ATTACHED_MARK.search(" ".join(words))) for words in text)
    is_raw = raw > _LEAST_RAW * len(text)
    return Text.of(tokenized(" ".join(words)) for words in text) if is_raw else text


def with_text(
    split: Split,
    punctuation: WordFilter,
    texts: Sequence[Text],
    max_words: int,
    validation_words: int | None = None,
    source: PathName | None = None,
) -> TextView:
    """`texts` are the one to train on, and perhaps one to validate on.

    Both sides lose their punctuation. The texts lose the treebank's sentences, and the treebank
    takes their spelling.
    """
    require_phrases(split.train[0], "an unsupervised model")
    trees = [tree for part in split for tree in trees_of(part)]
    masks = {tree: _scored(tree, punctuation) for tree in trees}
    is_mark = _marks(trees, masks)
    plain = [Text.of([w for w in words if not is_mark(w)] for words in text) for text in texts]
    if not all(plain):
        raise InputError("holds no sentences", source)
    marks = sum(len(old.tokens) - len(new.tokens) for old, new in zip(texts, plain, strict=True))
    spelling = Spelling.of(*plain)
    spelt = cache(spelling)
    # The text's maker may have dropped punctuation by its look, or by its tag.
    forms = [tree.words() for tree in trees]
    forms += [tuple(spelt(w) for w in tree.words() if not is_mark(w)) for tree in trees]
    forms += [tuple(map(spelt, np.compress(masks[tree], tree.words()))) for tree in trees]
    found = [_overlapping(text, forms) for text in plain]
    rest = [text.selected(~mask) for text, mask in zip(plain, found, strict=True)]
    train, validation = _parts(rest, validation_words, source)
    spelling = spelling.limited_to(train.words[np.unique(train.tokens)])
    if unknown := spelling.unknown:  # as are the words that only the removed sentences had
        known = set(spelling.words.values())
        validation = Text.of([w if w in known else unknown for w in words] for words in validation)

    def as_given(tree: Tree) -> Tree | None:
        pruned = keeping(tree, masks[tree])
        is_scored = pruned and 2 <= len(pruned.words()) <= max_words
        return replace_words(pruned, spelling) if pruned and is_scored else None

    view = checked(changed(split, as_given), max_words)
    words = [word for part in view for tree in trees_of(part) for word in tree.words()]
    if (shared := 1 - spelling.unknown_share(words)) < _LEAST_SHARED:
        cause = f"has only {shared:.0%} of the treebank's words, so its models could not read them"
        raise InputError(f"{cause}; give a longer text, in the treebank's language", source)
    removed = int(found[0].sum()), sum(int(mask.sum()) for mask in found[1:])
    return TextView(TextParts(train, validation), view, spelling, removed, marks)


def _scored(tree: Tree, punctuation: WordFilter) -> list[bool]:
    """Which words are no punctuation: by their tags, or in an unknown tag set by their look."""
    if punctuation == "none":
        return [not is_punctuation(word) for word in tree.words()]
    return list(map(WORD_FILTERS[punctuation], tags(tree)))


def _marks(trees: Sequence[Tree], masks: dict[Tree, list[bool]]) -> Callable[[str], bool]:
    """What looks like punctuation is a mark, unless the treebank mostly scores it, as it does %."""
    lead: Counter[str] = Counter()
    for tree in trees:
        for word, is_scored in zip(tree.words(), masks[tree], strict=True):
            lead[word] += 1 if is_scored else -1
    return cache(lambda word: is_punctuation(word) and lead[word] <= 0 and word not in _CURRENCY)


@cache
def _letters(word: str) -> str:
    return "" if is_punctuation(word) else re.sub(r"[\W_]", "", word.casefold())


def _overlapping(text: Text, sentences: Iterable[Sequence[str]]) -> np.ndarray:
    """A mask of the lines that are one of the sentences, or hold part or all of a long one.

    Only letters and digits count, so case, punctuation and spaces hide no sentence.
    """
    wanted = {"".join(map(_letters, words)) for words in sentences}
    by_opening = defaultdict(list)
    for sentence in wanted:
        if len(sentence) >= _LONG:
            by_opening[sentence[:_LONG]].append(sentence)
    forms = np.array(list(map(_letters, text.words)), object)
    stream = "".join(forms[text.tokens])
    word_ends = np.fromiter(map(len, forms), int)[text.tokens].cumsum()
    ends = word_ends[text.ends - 1]
    starts = np.append(0, ends[:-1])
    found = np.array([stream[a:b] in wanted for a, b in zip(starts, ends, strict=True)], bool)
    for start in map(int, np.append(0, word_ends)):
        for sentence in by_opening.get(stream[start : start + _LONG], ()):
            if stream.startswith(sentence, start):
                first = ends.searchsorted(start, "right")
                found[first : starts.searchsorted(start + len(sentence))] = True
    return found


def _parts(
    texts: Sequence[Text], validation_words: int | None, source: PathName | None
) -> TextParts:
    """One word is not validated on, since a grammar of ours gives it no probability."""
    train, validation = texts[0], texts[-1]
    if len(texts) == 1:
        is_held_out = np.arange(len(train))[::-1] < min(len(train) // _HELD_OUT, _MOST_HELD_OUT)
        train, validation = train.selected(~is_held_out), train.selected(is_held_out)
    validation = validation.selected(validation.lengths > 1)
    if validation_words:
        validation = validation.selected(validation.ends - validation.lengths < validation_words)
    for text, purpose in (train, "train"), (validation, "validate"):
        if not text:
            cause = f"has too few sentences to {purpose} on, once the treebank's own are removed"
            raise InputError(cause, source)
    refuse_repeats(train, validation, "validation", source)
    return TextParts(train, validation)

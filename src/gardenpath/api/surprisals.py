"""Following sentences word by word."""

from collections.abc import Iterable
from copy import copy
from dataclasses import replace
from itertools import tee
from math import exp, inf
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any, Self, Unpack

from gardenpath.api.inputs.file_options import SentenceOptions
from gardenpath.api.inputs.sentence_files import file_of
from gardenpath.api.inputs.sentences import SentenceLike, Sentences, as_words
from gardenpath.api.inputs.stimuli import Stimulus, as_stimuli
from gardenpath.api.inputs.values import GrammarLike, TreesLike, as_grammar, is_path
from gardenpath.api.language_models import LanguageModel, OpenPretrained, open_language_model
from gardenpath.api.results import Results
from gardenpath.grammars.prefixes.prefix import PrefixParser
from gardenpath.grammars.prefixes.surprisals import Surprisals, as_typed
from gardenpath.grammars.sampling import MAX_NODES, MAX_REJECTIONS
from gardenpath.support.activity import activity
from gardenpath.support.errors import InputError, LimitError
from gardenpath.support.files import PathName
from gardenpath.support.number_checks import whole_number, whole_number_or_none
from gardenpath.support.overwriting import check_outputs
from gardenpath.support.type_checks import type_checked

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from pandas import DataFrame


@type_checked
def surprisal(
    source: LanguageModel | GrammarLike,
    sentences: "Sentences | DataFrame | str",
    *,
    text: str | None = None,
    readings: TreesLike | None = None,
    bits: bool = False,
    explain: bool = False,
    top: int = 3,
    beam: int | None = None,
    plot: PathName | None = None,
    revision: str | None = None,
    code: PathName | None = None,
    progress: bool = False,
    **options: Unpack[SentenceOptions],
) -> Results[Surprisals]:
    """Each sentence word by word, under a grammar, a trained model or a Hugging Face model.

    With `text`, the sentences are that column of a table. `readings` has a whole or partial tree
    for each, or names a column of them, and turns `explain` on. `top` is for `explain`.
    """
    top, beam = whole_number("top", top, 1), whole_number_or_none("beam", beam, 1)
    inputs = [file_of(given) for given in (source, sentences, readings) if is_path(given)]
    check_outputs([plot], inputs)
    explain = explain or readings is not None
    analyses_shown = top if explain or plot else 0
    model = open_language_model(source, beam, revision, code, progress, options, analyses_shown > 0)
    if explain and model.grammar is None:
        raise InputError("only a grammar or a neural PCFG has analyses to explain")
    if isinstance(model, OpenPretrained):  # it has its own tokenizer
        options["tokenize"] = False
    stimuli = as_stimuli(sentences, text, readings, options, model.grammar)
    if plot:
        from gardenpath.plots import style, surprisal_plot  # matplotlib is slow to import

        style.checked_suffix(Path(plot))
        stimuli = list(stimuli)
        surprisal_plot.check_plottable([each.words for each in stimuli])
    asked, answered = tee(stimuli)
    found = model.word_by_word(asked, "bits" if bits else "nats", analyses_shown)
    results = Results(map(_as_given, found, answered), stimuli)
    if plot:
        with activity(f"drawing {plot}"):
            plot_surprisal(results, plot)
    return results


def _as_given(result: Surprisals, stimulus: Stimulus) -> Surprisals:
    result = as_typed(result, stimulus.typed, stimulus.ends) if stimulus.typed else result
    return replace(result, item=stimulus.cells, line=stimulus.line)


@type_checked
def plot_surprisal(
    sentences: Surprisals | Iterable[Surprisals], path: PathName | None = None, *, ax: Any = None
) -> "Figure":
    """Draw each sentence. A `path` gets the picture as PDF, SVG or PNG, by its ending.

    `ax` is one Axes for each sentence, or two if the shares of its analyses are wanted too.
    """
    from gardenpath.plots import surprisal_plot  # matplotlib is slow to import

    shown = sentences.first() if isinstance(sentences, Results) else sentences
    return surprisal_plot.plot_surprisal(shown, path, ax=ax)


class Prefix:
    """Words that begin a sentence. Its extensions share one chart, so keep them in one thread."""

    def __init__(self, grammar: GrammarLike, words: SentenceLike = ()) -> None:
        self._parser = PrefixParser(as_grammar(grammar))
        self.words = as_words(words)

    @type_checked
    def extend(self, word: str) -> Self:
        """The prefix that is one word longer. This one stays as it is."""
        longer = copy(self)
        longer.words = (*self.words, word)
        return longer

    @property
    def logprob(self) -> float:
        """The log of the total probability of the finite sentences that begin so; -inf if none."""
        return self._parser.read(self.words)[-2] + self._parser.tables.log_ending

    def next_words(self) -> dict[str | None, float]:
        """The probability of each word that can come next, likeliest first. None is the end."""
        *_, prefix, whole = self._read_possible_words()
        words, logs = self._parser.tables.chart.word_number, self._parser.chart.next_words()
        weights = [*zip(words, logs.tolist(), strict=True), (None, whole)]
        weights.sort(key=lambda pair: -pair[1])
        return {word: exp(weight - prefix) for word, weight in weights if weight > -inf}

    @type_checked
    def sample(self, seed: int | str = 0, max_words: int | None = None) -> tuple[str, ...]:
        """A random sentence that begins so, among those of at most `max_words` words in all."""
        max_words = whole_number_or_none("max_words", max_words, len(self.words))
        self._read_possible_words()
        random, continuations = Random(seed), self._parser.continuations
        continuations.forget()
        room = MAX_NODES if max_words is None else max_words - len(self.words)
        for _ in range(1 if max_words is None else MAX_REJECTIONS):
            if (rest := continuations.draw(random, len(self.words), room)) is not None:
                return (*self.words, *rest)
        if max_words is None:
            raise LimitError(f"a derivation grew past {MAX_NODES:,} nodes; set max_words")
        raise LimitError(f"{MAX_REJECTIONS:,} sentences in a row had more than {max_words} words")

    def _read_possible_words(self) -> list[float]:
        weights = self._parser.read(self.words)
        if weights[-2] == -inf:
            place = weights.index(-inf)
            raise InputError(f'word {place}, "{self.words[place - 1]}", has probability 0')
        return weights

    def __repr__(self) -> str:
        return f"<Prefix {' '.join(self.words)!r}>"

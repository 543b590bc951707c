"""Anything with `surprisals(sentences)` is a language model. This opens each kind."""

import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import accumulate
from math import inf
from operator import sub
from pathlib import Path
from typing import Protocol, runtime_checkable

from gardenpath.api.inputs.file_options import GrammarOptions
from gardenpath.api.inputs.sentences import Sentences, Words, as_sentences
from gardenpath.api.inputs.stimuli import Stimulus
from gardenpath.api.inputs.values import as_grammar, existing, is_path, ours, wrong_type
from gardenpath.api.models.trained import TrainedModel, holds_model, load_model
from gardenpath.grammars.pcfg import Grammar, respelled
from gardenpath.grammars.prefixes.beam import BeamParser
from gardenpath.grammars.prefixes.dense import DenseGrammar
from gardenpath.grammars.prefixes.following import under_grammar
from gardenpath.grammars.prefixes.prefix import PrefixParser
from gardenpath.grammars.prefixes.surprisals import (
    Surprisals,
    Unit,
    from_logs,
    over_limit,
)
from gardenpath.grammars.unknown_words import ANY_WORD
from gardenpath.models.spec import Readout, check_beam
from gardenpath.support.activity import activity
from gardenpath.support.errors import InputError, LimitError
from gardenpath.support.files import PathName


@runtime_checkable
class LanguageModel(Protocol):
    def surprisals(self, sentences: list[Words], /) -> Iterable[Sequence[float]]:
        """For each sentence, -log p of each word given those before it, and then of the end."""


@dataclass(frozen=True)
class OpenModel:
    """Any language model, with what is known of the sentences that it can read."""

    surprisals: Callable[[list[Words]], Iterable[Sequence[float]]]
    lengths: range = range(sys.maxsize)
    unknown_words: Callable[[Words], Words] = lambda words: ()
    grammar = None  # so it has no analyses to explain

    def word_by_word(
        self, stimuli: Iterable[Stimulus], unit: Unit, top: int
    ) -> Iterator[Surprisals]:
        sentences = [stimulus.words for stimulus in stimuli]
        fitting = [words for words in sentences if len(words) in self.lengths]
        found = dict(zip(fitting, self.surprisals(fitting), strict=True))
        return (self._result(words, found.get(words), unit) for words in sentences)

    def _result(self, words: Words, row: Sequence[float] | None, unit: Unit) -> Surprisals:
        if row is None:
            limits = f"{self.lengths[0]} to {self.lengths[-1]}"
            cause = f"has {len(words)} words, and this model takes {limits}"
            result = over_limit(words, cause, unit)
        elif len(row) == len(words) + 1:
            result = from_logs(words, list(accumulate(map(float, row), sub, initial=0.0)), unit)
        else:
            raise InputError(f"the model gave {len(row)} surprisals for {len(words)} words and end")
        return replace(result, unknown=self.unknown_words(words))


@dataclass(frozen=True)
class OpenGrammar:
    """A grammar reads a stream as it comes, and can show its `top` analyses of each prefix."""

    grammar: Grammar
    beam: int | None = None

    def word_by_word(
        self, stimuli: Iterable[Stimulus], unit: Unit, top: int
    ) -> Iterator[Surprisals]:
        parser = PrefixParser(self.grammar)
        beam = BeamParser(parser.tables, self.beam) if self.beam else None
        return (under_grammar(parser, s.words, unit, top, s.reading, beam) for s in stimuli)


class OpenPretrained:
    """A causal model of Hugging Face, which reads the words as they were typed."""

    grammar = None

    def __init__(self, name: str, revision: str | None) -> None:
        from gardenpath.models.pretrained.causal import CausalModel  # torch is slow to import

        with activity(f"loading {name}"):
            self.model = CausalModel(name, revision)

    def word_by_word(
        self, stimuli: Iterable[Stimulus], unit: Unit, top: int
    ) -> Iterator[Surprisals]:
        for words in (stimulus.words for stimulus in stimuli):
            try:
                result = from_logs(words, self.model.prefix_logs(words), unit)
            except LimitError as error:
                result = over_limit(words, error.cause, unit)
            yield replace(result, model=self.model.name, revision=self.model.revision)


class OpenNeuralPCFG:
    """It has the surprisals of its grammar, without the time that listing its rules takes."""

    grammar = None

    def __init__(self, model: TrainedModel) -> None:
        self.model = model
        networks = model.parser.in_double_precision().network.get_submodule("rules")
        rules = networks(networks.get_parameter("start").new_zeros(1, 0))  # a z of no dimensions
        roots, binary, self.emissions = (part[0].detach().cpu().exp().numpy() for part in rules)
        self.dense = DenseGrammar(roots, binary.mT if _reads_backwards(model) else binary)

    def word_by_word(
        self, stimuli: Iterable[Stimulus], unit: Unit, top: int
    ) -> Iterator[Surprisals]:
        from gardenpath.models.vocabulary import UNKNOWN  # torch is slow to import

        vocabulary, longest = self.model.network.task.vocabulary, self.model.parser.max_words
        for words in (stimulus.words for stimulus in stimuli):
            if len(words) > longest:
                cause = f"has {len(words)} words, and this model takes at most {longest}"
                result = over_limit(words, cause, unit)
            else:
                columns = [n - UNKNOWN for n in vocabulary.numbers(vocabulary.respelled(words))]
                logs = self.dense.read(self.emissions.T[columns])
                result = from_logs(words, logs, unit, self.dense.log_ending)
            yield replace(result, unknown=self.model.unknown_words(words))


def open_language_model(
    source: object,
    beam: int | None,
    revision: str | None,
    code: PathName | None,
    progress: bool,
    options: GrammarOptions,
    with_analyses: bool,
) -> OpenModel | OpenGrammar | OpenNeuralPCFG | OpenPretrained:
    if is_path(source) and _is_pretrained(source):
        if beam is not None:
            raise InputError(f"the surprisals of {source} are exact, so it takes no beam")
        return OpenPretrained(str(source), revision)
    if revision is not None:
        raise InputError("only a model from Hugging Face has a revision")
    if is_path(source) and holds_model(existing(source)):
        source = load_model(source, code=code, progress=progress)
    elif is_path(source):
        source = as_grammar(source, options)
    if isinstance(source, TrainedModel):
        if not hasattr(source.network, "grammar"):
            return _open_network(source, beam)
        if source.spec.head.name == "neural-pcfg" and not with_analyses and beam is None:
            return OpenNeuralPCFG(source)
        source = _grammar_of(source)
    if isinstance(source := ours(source), Grammar):
        check_beam(beam or 1)
        return OpenGrammar(source, beam)
    if not isinstance(source, LanguageModel):
        raise wrong_type(source, "a Grammar, a model or anything with surprisals, or a path")
    if beam is not None:
        raise InputError("only a grammar, or a trained model that searches, takes a beam")
    return OpenModel(source.surprisals)


def grammar_surprisals(grammar: Grammar, sentences: Sentences) -> list[list[float]]:
    """What `Grammar.surprisals` gives."""
    rows: list[list[float]] = []
    stimuli = map(Stimulus, as_sentences(sentences))
    for result in OpenGrammar(grammar).word_by_word(stimuli, "nats", top=0):
        if result.over_limit:
            raise LimitError(f"sentence {len(rows) + 1}: {result.error}")
        rows.append([inf if value is None else value for value in result.surprisal])
    return rows


def _is_pretrained(source: PathName) -> bool:
    """Whether it is such a model's folder or name. A mistyped path is not looked up as a name."""
    if isinstance(source, str) and re.fullmatch(r"\w[\w.-]{0,95}(/[\w.-]{1,96})?", source):
        looks_like_a_file = Path(source).suffix[1:].isalpha()
        if not (looks_like_a_file or Path(source.partition("/")[0]).exists()):
            return True
    return Path(existing(source), "config.json").is_file() and not holds_model(source)


def _reads_backwards(model: TrainedModel) -> bool:
    return model.spec.direction == "right-to-left"


def _open_network(model: TrainedModel, beam: int | None) -> OpenModel:
    if _reads_backwards(model):
        raise InputError("the model reads from the right; predict --surprisal takes such a one")
    readout = Readout() if beam is None else Readout(beam=beam)
    lengths = range(1, model.parser.max_words + 1)
    return OpenModel(partial(model.surprisals, readout=readout), lengths, model.unknown_words)


def _grammar_of(model: TrainedModel) -> Grammar:
    """A neural PCFG's, which reads every new word as its one unknown word."""
    known = set(model.network.task.vocabulary.words)
    grammar = respelled(model.grammar(), lambda word: word if word in known else ANY_WORD)
    return Grammar(grammar.start, grammar.rules, ["unknown"])

"""Span scores, read greedily, by beam or by chart.

It needs `parser: shift-reduce-unlabelled` and unbounded lookback. A span gets a score and a key
from the states at its first word and just after its last. Each position gives a query. Keys and
queries have `estimate_size`.

- The builder `stack` keeps the `beam` best histories at each word. A history ranks by its
  closed spans' scores, plus key · query for each subtree on its stack. It sees only what that
  position may see. Closed spans alone would rank unfinished histories badly.
- At the end, a tree scores the sum over its spans of score + key · the last query, and the best
  survivor wins. Without the second term no word could bear on the inside of an earlier subtree,
  and no read-out would pass 1/m on G.
- The builder `viterbi` maximises that same sum by CKY, and equals an unbounded beam.

The loss is −log p of the tree among all trees, plus at each word that of the gold history among
all histories. Ties are broken in a fixed order, and do not count as wrong. Cost is cubic in the
longest sentence of a batch, so train on long ones in small batches.
"""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

import numpy as np
import torch
from pydantic import PositiveInt
from torch import Tensor, nn

from gardenpath.models.decoding import span_chart
from gardenpath.models.decoding.span_chart import History, all_spans, inside, span_row
from gardenpath.models.interface import Encoder, Task, Words
from gardenpath.models.layers.perceptron import perceptron, state_size
from gardenpath.models.spec import DEFAULT_READOUT, Readout
from gardenpath.models.training.descent import DescentHead, DescentOptions
from gardenpath.models.training.gold_splits import GoldSplits, gold_splits
from gardenpath.parsing.holdings import Following, Holdings
from gardenpath.parsing.kinds import ParserKind, Prediction
from gardenpath.trees.corpus import Sentence
from gardenpath.trees.items import Items
from gardenpath.trees.transforms import UNLABELLED
from gardenpath.trees.tree import Tree

_MAX_WORDS = 300
Decoded = tuple[Tree, list[list[History]]]  # with the beam after each word


class Batch(NamedTuple):
    words: Tensor  # (batch, positions)
    lengths: Tensor  # (batch,)
    gold: GoldSplits


class Tables(NamedTuple):
    scores: Tensor  # (batch, spans)
    keys: Tensor  # (batch, spans, estimate_size)
    queries: Tensor  # (batch, positions - 1, estimate_size): from position 2 on

    def final_scores(self, lengths: Tensor) -> Tensor:
        """(batch, spans): as they stand once each sentence's end has been seen."""
        last = self.queries.take_along_dim((lengths - 1).clamp(min=0)[:, None, None], 1)
        return self.scores + (self.keys @ last.transpose(1, 2))[..., 0]


class Spans(DescentHead):
    builders = ("stack", "viterbi")
    has_beam = True
    max_words = _MAX_WORDS

    class Settings(DescentOptions):
        size: PositiveInt = 250
        estimate_size: PositiveInt = 32

    @classmethod
    def serves(cls, kind: ParserKind) -> bool:
        return kind.transitions.joins_pairs and not (kind.labelled or kind.builds_dependencies)

    def __init__(self, settings: Settings, encoder: Encoder, task: Task) -> None:
        super().__init__(settings, encoder, task)
        encoder.context.require_unbounded_lookback("a span may start at any earlier word")
        inputs, size = state_size(encoder), settings.size
        self.from_start, self.from_end = nn.Linear(inputs, size), nn.Linear(inputs, size, False)
        self.score, self.key = nn.Linear(size, 1), nn.Linear(size, settings.estimate_size)
        self.query = perceptron(inputs, size, settings.estimate_size)

    def tables(self, states: Tensor) -> Tables:
        starts, ends = all_spans(states.shape[1] - 1, self.device)
        first = self.from_start(states).index_select(1, starts)
        hidden = (first + self.from_end(states).index_select(1, ends)).relu()
        return Tables(self.score(hidden)[..., 0], self.key(hidden), self.query(states[:, 1:]))

    def prepare(self, sentences: Sequence[Sentence]) -> Batch:
        words = self.encode([sentence.words for sentence in sentences])
        lengths = torch.tensor([len(s.words) for s in sentences], device=self.device)
        return Batch(words, lengths, gold_splits(sentences, self.task.kind.binarise, self.device))

    def log_likelihood(self, batch: Batch) -> Tensor:
        """Score the tree among all trees, and at each word its history among all others."""
        states = self.encoder(batch.words).states
        if batch.words.shape[1] == 1:
            return torch.zeros_like(states[:, 0, 0])
        tables = self.tables(states)
        return _tree_likelihood(tables, batch) + _history_likelihood(tables, batch)

    def predict(
        self, sentences: Sequence[Words], readout: Readout = DEFAULT_READOUT
    ) -> list[Prediction]:
        return [Prediction(tree) for tree, _ in self._decoded(sentences, readout)]

    def holdings(self, sentences: Sequence[Words], readout: Readout) -> list[Holdings]:
        decoded = self._decoded(sentences, readout)
        return [Holdings(tree, list(map(_held, beams))) for tree, beams in decoded]

    def _decoded(self, sentences: Sequence[Words], readout: Readout) -> Iterator[Decoded]:
        batch = self.encoder(self.encode(sentences)).states
        for words, states in zip(sentences, batch, strict=True):
            yield self._decode(words, states[: len(words) + 1], readout)

    @torch.no_grad()
    def _decode(self, words: Words, states: Tensor, readout: Readout) -> Decoded:
        """Decode one sentence alone, as the tables grow with the square of its length."""
        if not words:
            return span_chart.shape_of((), words), []
        tables, length = self.tables(states[None]), len(words)
        final = tables.final_scores(torch.tensor([length], device=self.device))[0]
        if readout.builder == "viterbi":
            return span_chart.shape_of(span_chart.viterbi(final[None], length)[0], words), []
        scores, keys, queries = (table[0].cpu().numpy() for table in tables)
        beams = span_chart.survivors(scores, keys, queries[:-1], readout.beam)
        nodes = span_chart.best_survivor(beams[-1], final.cpu().numpy(), length)
        return span_chart.shape_of(nodes, words), beams

    def follow(self, words: Words, readout: Readout) -> Following:
        """Each position scores only the spans that end before it and start on some stack."""
        rows = span_row(0, _MAX_WORDS + 1)
        scores, keys = np.zeros(rows), np.zeros((rows, self.settings.estimate_size))
        firsts = self.score.weight.new_zeros(_MAX_WORDS, self.settings.size)
        beam, states, memory = [History()], [], None
        for end in count():
            encoding, memory = self.encode_next(words, end, memory)
            states.append(state := encoding.states[0, 0])
            if end == len(words):
                break
            firsts[end] = self.from_start(state)
            if end:
                starts = sorted({start for history in beam for start in history.starts})
                hidden = (firsts[starts] + self.from_end(state)).relu()
                ending = span_row(np.array(starts), end)
                scores[ending] = self.score(hidden)[:, 0].cpu()
                keys[ending] = self.key(hidden).cpu()
                query = self.query(state).cpu().numpy()
                beam = span_chart.next_beam(beam, scores, keys, query, end, readout.beam)
            yield _held(beam)
        return self._decode(words, torch.stack(states), readout)[0]


def _held(beam: list[History]) -> Items:
    return Items([(start + 1, end, UNLABELLED) for start, _, end in beam[0].closed])


def _tree_likelihood(tables: Tables, batch: Batch) -> Tensor:
    _, lengths, gold = batch
    final = tables.final_scores(lengths)
    roots = span_row(torch.zeros_like(lengths), lengths)
    totals = inside(final, tables.queries.shape[1], torch.logsumexp).gather(1, roots[:, None])
    return gold.totals(final[gold.owner, span_row(gold.start, gold.end)], len(final)) - totals[:, 0]


def _history_likelihood(tables: Tables, batch: Batch) -> Tensor:
    (scores, keys, queries), lengths = tables, batch.lengths
    owner, start, split, end, _ = batch.gold
    longest = queries.shape[1]
    unfinished = torch.arange(1, longest + 1, device=scores.device) < lengths[:, None]
    totals = span_chart.history_totals(inside(scores, longest, torch.logsumexp), keys, queries)
    # A gold span counts in each history from its end on. Its left child is on the stack from the
    # child's end until the span's.
    closed = scores[owner, span_row(start, end)] * (lengths[owner] - end)
    summed = nn.functional.pad(queries.cumsum(1), (0, 0, 1, 0))
    waited = summed[owner, end - 1] - summed[owner, split - 1]
    pending = (keys[owner, span_row(start, split)] * waited).sum(1)
    return batch.gold.totals(closed + pending, len(scores)) - (totals * unfinished).sum(1)

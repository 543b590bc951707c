"""The scores behind a head's decisions, to test what each of them depends on."""

from functools import singledispatch

import torch

from gardenpath.models.bases.action_choice import ActionChooser
from gardenpath.models.bases.distance_output import DistanceOutput
from gardenpath.models.decoding.span_chart import span_row
from gardenpath.models.heads.biaffine import Biaffine
from gardenpath.models.heads.labelled_distance import LabelledDistance
from gardenpath.models.heads.spans import Spans
from gardenpath.models.pcfg.chart_head import ChartHead
from gardenpath.models.pcfg.inside import span_marginals
from gardenpath.trees.forest import first_tree


def gold_choices(head, steps):
    return head.gold_choices(steps, head.views(head.read(steps.words), steps.lengths))


@singledispatch
def decisions(head, sentence, words):
    """By position, the scores behind each decision on `words` under `sentence`'s history."""
    raise NotImplementedError(type(head))


@decisions.register
def _of_actions(head: ActionChooser, sentence, words):
    history = head.task.kind.transitions.derivation(first_tree(sentence.targets))
    steps = head._steps([words], [history])
    scores = head._step_scores(steps, gold_choices(head, steps))
    return [scores[steps.position == position] for position in range(len(words) + 1)]


@decisions.register
def _of_distances(head: DistanceOutput, sentence, words):
    return list(head.distances(head.encode([words]))[0, : len(words)])


@decisions.register
def _of_labelled_distances(head: LabelledDistance, sentence, words):
    states = head.encoder(head.encode([words])).states[0]
    networks = head.output, head.gap_labeller.scores, head.word_labeller.scores
    return list(torch.cat([network(states) for network in networks], 1))


@decisions.register
def _of_spans(head: Spans, sentence, words):
    states = head.encoder(head.encode([words])).states
    scores, keys, queries = (table[0] for table in head.tables(states))
    rows = [scores[:0]]  # position 1 can only shift
    for end, query in enumerate(queries, 1):
        ended = span_row(0, end + 1)
        rows.append(torch.cat([scores[:ended], keys[:ended] @ query]))
    return rows


@decisions.register
def _of_arcs(head: Biaffine, sentence, words):
    inputs, lengths = head._inputs([words])
    return list(head._arc_scores(head._read(inputs)[1], lengths)[0])


@decisions.register
def _of_charts(head: ChartHead, sentence, words):
    """The marginals of the spans that start or end at each word."""
    [scores] = head.scores([head.encode([words])[:, :-1]])
    marginals = span_marginals(scores)[0]
    return list(marginals[:-1] + marginals.T[1:])

"""The neural PCFG (Kim, Dyer & Rush 2019, section 2): one grammar, from symbol embeddings."""

import copy
from collections.abc import Iterator, Sequence

import torch
from torch import Tensor

from gardenpath.grammars.pcfg import Grammar
from gardenpath.models.pcfg.chart_head import ChartHead
from gardenpath.models.pcfg.export import as_grammar
from gardenpath.models.pcfg.inside import inside
from gardenpath.models.pcfg.rule_networks import RuleNetworks, Rules
from gardenpath.models.pcfg.scores import Scores


class NeuralPCFG(ChartHead):
    probability = "exact"

    def scores(self, groups: Sequence[Tensor]) -> Iterator[Scores]:
        return map(_only_grammar(self.rules).scores, groups)

    def evidence(self, groups: Sequence[Tensor]) -> Iterator[Tensor]:
        return map(inside, self.scores(groups))

    @torch.no_grad()
    def grammar(self) -> Grammar:
        """Every rule, over the words in the order that the network reads them."""
        rules = _only_grammar(copy.deepcopy(self.rules).double())  # as in prediction
        return as_grammar(rules, self.task.vocabulary.words)


def _only_grammar(networks: RuleNetworks) -> Rules:
    rules: Rules = networks(networks.start.new_zeros(1, 0))  # a z of no dimensions
    return rules

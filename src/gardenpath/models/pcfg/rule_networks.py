"""The networks that give a grammar its probabilities (Kim et al. 2019, sections 2 and 3)."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from gardenpath.models.pcfg.scores import Scores
from gardenpath.models.vocabulary import UNKNOWN


class Rules(NamedTuple):
    """Log-probabilities. The words are the vocabulary from UNKNOWN on: BOUNDARY is no word."""

    roots: Tensor  # (grammars, nonterminals)
    binary: Tensor  # (grammars, nonterminals, symbols, symbols)
    emissions: Tensor  # (grammars, preterminals, words)

    def scores(self, words: Tensor) -> Scores:
        """The rules applied to (batch, length) word numbers, without padding."""
        grammars, preterminals, _ = self.emissions.shape
        columns = (words - UNKNOWN).reshape(grammars, 1, -1).expand(-1, preterminals, -1)
        emitted = self.emissions.gather(2, columns).mT.reshape(*words.shape, preterminals)
        return Scores(self.roots, self.binary, emitted)


class RuleNetworks(nn.Module):
    def __init__(
        self, nonterminals: int, preterminals: int, size: int, latent: int, vocabulary_size: int
    ) -> None:
        super().__init__()
        self.symbols = nonterminals + preterminals
        self.start = nn.Parameter(torch.empty(1, size))
        self.nonterminals = nn.Parameter(torch.empty(nonterminals, size))
        self.preterminals = nn.Parameter(torch.empty(preterminals, size))
        self.root = _perceptron(size + latent, size, nonterminals)
        self.children_of = nn.Linear(size + latent, self.symbols**2)
        self.emission = _perceptron(size + latent, size, vocabulary_size - UNKNOWN)
        initialise(self)

    def forward(self, z: Tensor) -> Rules:
        """A grammar for each row of z, which is (grammars, latent)."""

        def beside_z(symbols: Tensor) -> Tensor:
            repeated = z[:, None].expand(-1, len(symbols), -1)
            return torch.cat([symbols.expand(len(z), -1, -1), repeated], 2)

        # One affine map of [symbol; z], in two parts, so that neither is repeated for the other.
        of_symbol, of_z = self.children_of.weight.split([self.start.shape[1], z.shape[1]], 1)
        shared = nn.functional.linear(self.nonterminals, of_symbol, self.children_of.bias)
        pairs = shared + (z @ of_z.T)[:, None]
        return Rules(
            self.root(beside_z(self.start))[:, 0].log_softmax(1),
            pairs.log_softmax(2).unflatten(2, (self.symbols, self.symbols)),
            self.emission(beside_z(self.preterminals)).log_softmax(2),
        )


def initialise(network: nn.Module) -> None:
    for parameter in network.parameters():
        if parameter.dim() > 1:
            nn.init.xavier_uniform_(parameter)


class _Residual(nn.Module):
    def __init__(self, size: int) -> None:
        super().__init__()
        self.first, self.second = nn.Linear(size, size), nn.Linear(size, size)

    def forward(self, vectors: Tensor) -> Tensor:
        change: Tensor = self.second(self.first(vectors).relu()).relu()
        return vectors + change


def _perceptron(inputs: int, size: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(
        nn.Linear(inputs, size), _Residual(size), _Residual(size), nn.Linear(size, outputs)
    )

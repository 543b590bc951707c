"""A grammar as tensors, applied to sentences of one length."""

from typing import NamedTuple

from torch import Tensor


class Scores(NamedTuple):
    """Log-probabilities of S -> A, A -> B C and T -> word (Kim et al. 2019, section 2).

    Symbols are the nonterminals and then the preterminals. `grammars` is the batch's size, or 1
    if its sentences share a grammar. Sentences have at least two words.
    """

    roots: Tensor  # (grammars, nonterminals)
    binary: Tensor  # (grammars, nonterminals, symbols, symbols)
    words: Tensor  # (batch, length, preterminals)

    def sentence(self, row: int) -> "Scores":
        grammar = row % len(self.roots)
        return Scores(self.roots[grammar, None], self.binary[grammar, None], self.words[row, None])


def rule_blocks(binary: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """The rules A -> B C, T C and B T, as matrices whose rows are the children to sum out first.

    A child T spans one word, so it is summed out once for each word, not once for each span.
    With N nonterminals, P preterminals and S symbols: (grammars, N N, N) by (B C, A),
    (grammars, P, N S) by (T, A C), and (grammars, P, N N) by (T, A B).
    """
    _, nonterminals, symbols, _ = binary.shape
    sizes = [nonterminals, symbols - nonterminals]
    phrase_first, word_first = binary.split(sizes, 2)
    phrases, word_last = phrase_first.split(sizes, 3)
    return (
        phrases.flatten(2).mT,
        word_first.transpose(1, 2).flatten(2),
        word_last.permute(0, 3, 1, 2).flatten(2),
    )

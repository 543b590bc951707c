"""A frozen model from Hugging Face or a folder, as a function from words to one vector each."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

import torch
from torch import Tensor

from gardenpath.models.devices import CPU
from gardenpath.models.pretrained.loading import load
from gardenpath.support.errors import LimitError

Words = tuple[str, ...]

_BATCH_TOKENS = 1024
_LIMIT_NAMES = "max_position_embeddings", "max_seq_len"  # the second is MPT's
_HUGE = 10**9
# What the Penn Treebank writes for characters that these models know by their usual form.
_USUAL = {"-LRB-": "(", "-RRB-": ")", "-LCB-": "{", "-RCB-": "}", "-LSB-": "[", "-RSB-": "]"}
_USUAL |= {"``": '"', "''": '"'}


class FrozenModel:
    """A model's first `layers`. A word's vector is the mean of its subwords'.

    With `final_norm`, the last of them goes through the norm that ends a model like GPT-2. With
    `untrained_seed`, the same architecture has random weights. It runs on `device`, and its
    vectors come back to the CPU.
    """

    def __init__(
        self,
        name: str,
        layers: int,
        revision: str | None = None,
        final_norm: bool = False,
        *,
        untrained_seed: int | None = None,
        device: torch.device = CPU,
    ) -> None:
        self.name, self.device = name, device
        self.tokenizer, self.network, self.commit = load(
            name, layers, revision, final_norm, untrained_seed, device
        )
        self.width: int = self.network.config.hidden_size
        tokenizer = self.tokenizer
        self.limit = _subword_limit(self.network, tokenizer)
        starts = tokenizer.cls_token_id, tokenizer.bos_token_id
        self._before = [token for token in starts if token is not None][:1]
        self._after = [] if tokenizer.sep_token_id is None else [tokenizer.sep_token_id]
        self._pieces: dict[str, list[int]] = {}
        self._by_prefix: dict[Words, Tensor] = {}

    def pieces(self, word: str) -> list[int]:
        """A word's subwords. It is cut up alone, so that none holds a part of the next."""
        if word not in self._pieces:
            text = " " + _USUAL.get(word, word).replace("\\/", "/")
            cut = self.tokenizer(text, add_special_tokens=False, split_special_tokens=True)
            self._pieces[word] = cut["input_ids"] or [self.tokenizer.unk_token_id or 0]
        return self._pieces[word]

    @cached_property
    def is_causal(self) -> bool:
        """Whether no state sees a later token. It is found by trial, as a config can mislead."""
        first, second = (self._states([[1, 2, last]])[-1][0, :2] for last in (3, 4))
        return torch.allclose(first, second, rtol=0, atol=1e-6)

    def by_layer(self, sentences: Sequence[Words]) -> list[Tensor]:
        """Of each whole sentence, (layers + 1, words, width), from the embeddings up."""
        pooled = dict(self._pooled(sentences, slice(None), slice(None)))
        return [pooled[words] for words in sentences]

    def vectors(self, sentences: Sequence[Words], prefixes: bool) -> list[Tensor]:
        """Of each sentence, (words, width). With `prefixes`, a word's vector sees no later word."""
        last = slice(-1, None)
        if not prefixes and not self.is_causal:
            whole = dict(self._pooled(sentences, last, slice(None)))
            return [whole[words][0] for words in sentences]
        # A prefix keeps its first vector, so that not even rounding tells what came after it.
        known = self._by_prefix
        if self.is_causal:
            for words, vectors in self._pooled(sentences, last, slice(None)):
                for end, vector in enumerate(vectors[0], 1):
                    known.setdefault(words[:end], vector)
        else:
            new = [p for words in sentences for p in _prefixes(words) if p not in known]
            known.update((p, vectors[0, 0]) for p, vectors in self._pooled(new, last, last))
        empty = torch.zeros(0, self.width, dtype=torch.float16)
        rows = ([known[prefix] for prefix in _prefixes(words)] for words in sentences)
        return [torch.stack(row) if row else empty for row in rows]

    def _pooled(
        self, sentences: Sequence[Words], layers: slice, wanted: slice
    ) -> Iterator[tuple[Words, Tensor]]:
        """Each distinct sentence, with (layers, wanted words, width)."""
        tokens = {words: self._tokens(words) for words in sentences}
        ordered = sorted(tokens, key=lambda words: -len(tokens[words]))
        while ordered:
            count = max(1, _BATCH_TOKENS // max(1, len(tokens[ordered[0]])))
            batch, ordered = ordered[:count], ordered[count:]
            states = torch.stack(self._states([tokens[words] for words in batch])[layers], 1).cpu()
            for words, row in zip(batch, states, strict=True):
                sizes = [len(self.pieces(word)) for word in words]
                parts = row[:, len(self._before) :][:, : sum(sizes)].split(sizes or [0], 1)
                means = torch.stack([part.mean(1) for part in parts[wanted]], 1)
                yield words, means[:, : len(words)].half()

    def _tokens(self, words: Words) -> list[int]:
        tokens = [*self._before, *(t for word in words for t in self.pieces(word)), *self._after]
        if self.limit and len(tokens) > self.limit:
            cause = f"has {len(tokens)} subwords; {self.name} takes at most {self.limit}"
            raise LimitError(f"the sentence that starts {' '.join(words[:5])!r} {cause}")
        return tokens

    @torch.no_grad()
    def _states(self, rows: list[list[int]]) -> list[Tensor]:
        lengths = torch.tensor([len(row) for row in rows])
        tokens = torch.tensor([row + [0] * (int(lengths.max()) - len(row)) for row in rows])
        mask = (torch.arange(tokens.shape[1]) < lengths[:, None]).long()
        tokens, mask = tokens.to(self.device), mask.to(self.device)
        output = self.network(input_ids=tokens, attention_mask=mask, output_hidden_states=True)
        return list(output.hidden_states)


def _subword_limit(network: Any, tokenizer: Any) -> int | None:
    """The least limit that its config, position table or tokenizer sets; None if none does."""
    limits = [getattr(network.config, name, None) for name in _LIMIT_NAMES]
    limits.append(tokenizer.model_max_length)
    for name, table in network.named_modules():
        padding = getattr(table, "padding_idx", None)
        if name.endswith("position_embeddings") and padding is not None:
            # RoBERTa and its kin number their positions from the row after the padding's.
            limits.append(len(table.weight) - padding - 1)
    # For no limit, BLOOM states none, XLNet -1, and a tokenizer a huge number.
    return min((int(limit) for limit in limits if limit and 0 < limit < _HUGE), default=None)


def _prefixes(words: Words) -> Iterator[Words]:
    return (words[:end] for end in range(1, len(words) + 1))

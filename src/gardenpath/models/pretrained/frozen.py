"""A frozen model from Hugging Face or a folder, as a function from words to one vector each."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn

from gardenpath.errors import InputError, LimitError
from gardenpath.models.pretrained.defaults import INSTALL

Words = tuple[str, ...]

_BATCH_TOKENS = 1024
# What the Penn Treebank writes for characters that these models know by their usual form.
_USUAL = {"-LRB-": "(", "-RRB-": ")", "-LCB-": "{", "-RCB-": "}", "-LSB-": "[", "-RSB-": "]"}
_USUAL |= {"``": '"', "''": '"'}


class FrozenModel:
    """A model's first `layers`. A word's vector is the mean of its subwords'."""

    def __init__(self, name: str, layers: int) -> None:
        self.name, (self.tokenizer, self.network) = name, _load(name, layers)
        self.width: int = self.network.config.hidden_size
        tokenizer = self.tokenizer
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
        states = self._states([[1, 2, 3], [1, 2, 4]])[-1]
        return torch.allclose(states[0, :2], states[1, :2], rtol=0, atol=1e-6)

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
            states = torch.stack(self._states([tokens[words] for words in batch])[layers], 1)
            for words, row in zip(batch, states, strict=True):
                sizes = [len(self.pieces(word)) for word in words]
                parts = row[:, len(self._before) :][:, : sum(sizes)].split(sizes or [0], 1)
                means = torch.stack([part.mean(1) for part in parts[wanted]], 1)
                yield words, means[:, : len(words)].half()

    def _tokens(self, words: Words) -> list[int]:
        tokens = [*self._before, *(t for word in words for t in self.pieces(word)), *self._after]
        limit = min(self.network.config.max_position_embeddings, self.tokenizer.model_max_length)
        if len(tokens) > limit:
            cause = f"has {len(tokens)} subwords; {self.name} takes at most {limit}"
            raise LimitError(f"the sentence that starts {' '.join(words[:5])!r} {cause}")
        return tokens

    @torch.no_grad()
    def _states(self, rows: list[list[int]]) -> list[Tensor]:
        lengths = torch.tensor([len(row) for row in rows])
        tokens = torch.tensor([row + [0] * (int(lengths.max()) - len(row)) for row in rows])
        mask = (torch.arange(tokens.shape[1]) < lengths[:, None]).long()
        output = self.network(input_ids=tokens, attention_mask=mask, output_hidden_states=True)
        return list(output.hidden_states)


def location(name: str) -> str:
    """The folder that holds a model which has been loaded."""
    from transformers.utils.hub import cached_file

    return str(Path(cached_file(name, "config.json") or name).parent)


def _prefixes(words: Words) -> Iterator[Words]:
    return (words[:end] for end in range(1, len(words) + 1))


def _load(name: str, layers: int) -> tuple[Any, Any]:
    """The tokenizer and the network. Neither a pickle nor a model's own code is ever loaded."""
    if not find_spec("transformers"):
        raise InputError(INSTALL)
    import transformers

    transformers.logging.set_verbosity_error()  # it would list the layers that we leave out
    transformers.logging.disable_progress_bar()
    safe: dict[str, Any] = {"trust_remote_code": False}
    try:
        config = transformers.AutoConfig.from_pretrained(name, **safe)
        if config.is_encoder_decoder:
            raise InputError(f"{name} is an encoder with a decoder; give one like BERT or GPT-2")
        if layers > config.num_hidden_layers:
            raise InputError(f"{name} has {config.num_hidden_layers} layers, not {layers}")
        config.num_hidden_layers, config.use_cache = layers, False
        tokenizer = transformers.AutoTokenizer.from_pretrained(name, **safe)
        with torch.random.fork_rng(devices=[]):  # so that loading leaves a training's seed alone
            network = transformers.AutoModel.from_pretrained(
                name, config=config, use_safetensors=True, dtype=torch.float32, **safe
            )
    except InputError:
        raise
    except (OSError, ValueError) as error:
        advice = "give a folder with its safetensors, or run `gardenpath fetch` while online"
        cause = str(error).partition("\n")[0]
        raise InputError(f"cannot load the model {name} ({cause}); {advice}") from None
    if torch.backends.mkldnn.is_available():
        for parent in list(network.modules()):
            for key, child in parent.named_children():
                if type(child) is nn.Linear:
                    setattr(parent, key, _OneDnnLinear(child))
    return tokenizer, network.eval()


class _OneDnnLinear(nn.Module):
    """A linear layer by oneDNN. Torch's own does not use all of an AMD processor's vector units."""

    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        self.weight, self.bias = linear.weight, linear.bias
        self._packed = linear.weight.detach().to_mkldnn()

    def forward(self, values: Tensor) -> Tensor:
        rows = values.reshape(-1, values.shape[-1]).to_mkldnn()
        product = nn.functional.linear(rows, self._packed, self.bias).to_dense()
        return product.view(*values.shape[:-1], -1)

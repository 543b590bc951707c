"""Word surprisals from a causal language model of Hugging Face.

The words are joined by spaces and read after the start token, and a word's pieces are summed. Such
tokenizers put the space before a word, though it is what shows that the last word is over. So the
probability of a space moves to that last word (Oh & Schuler 2024; Pimentel & Meister 2024).
"""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

import torch
from torch import Tensor

from gardenpath.models.pretrained.loading import opened
from gardenpath.support.errors import InputError, LimitError


class CausalModel:
    def __init__(self, name: str, revision: str | None = None) -> None:
        with opened(name, revision) as (transformers, files):
            self._tokenizer = transformers.AutoTokenizer.from_pretrained(name, **files)
            self._network, report = transformers.AutoModelForCausalLM.from_pretrained(
                name, use_safetensors=True, dtype=torch.float32, output_loading_info=True, **files
            )
        self.name, self.revision = name, files["revision"]
        if missing := sorted(report["missing_keys"]):
            raise InputError(
                f"{name} is no whole language model: it lacks the weights {missing[0]}"
            )
        if not torch.allclose(self._logs([1, 2, 3])[0], self._logs([1, 3, 2])[0], atol=1e-4):
            raise InputError(f"{name} sees later words; give a causal model such as GPT-2")
        ends = self._tokenizer.bos_token_id, self._tokenizer.eos_token_id
        if not (known := [token for token in ends if token is not None]):
            raise InputError(f"{name} has no token with which a text starts")
        self._start, self._end = known[0], known[-1]
        self._most_tokens = getattr(self._network.config, "max_position_embeddings", None)
        self._spaced = self._tokens_that_start_a_word()

    def _tokens_that_start_a_word(self) -> Tensor:
        """Found by decoding each after a letter, as each tokenizer has its own sign for a space."""
        tokenizer = self._tokenizer
        letter = tokenizer("a", add_special_tokens=False).input_ids
        pairs = [[*letter, token] for token in range(len(tokenizer))]
        texts = tokenizer.batch_decode(pairs, clean_up_tokenization_spaces=False)
        spaced = {token for token, text in enumerate(texts) if text.lstrip().startswith("a ")}
        if not (spaced := spaced - set(tokenizer.all_special_ids)):
            raise InputError(f"the tokenizer of {self.name} marks no spaces, so it has no words")
        return torch.tensor(sorted(spaced))

    @torch.no_grad()
    def _logs(self, tokens: list[int]) -> Tensor:
        """(tokens, vocabulary): the log-probability of what follows each token."""
        logits: Tensor = self._network(input_ids=torch.tensor([tokens])).logits[0]
        return logits.double().log_softmax(1)

    def prefix_logs(self, words: Sequence[str]) -> list[float]:
        """The log-probability of each prefix from the empty one, and of the whole text."""
        pieces = self._tokenizer(
            " ".join(words),
            add_special_tokens=False,
            split_special_tokens=True,  # so that a sentence's text stays text
            return_offsets_mapping=True,
        )
        tokens = [self._start, *pieces.input_ids]
        if self._most_tokens and len(tokens) > self._most_tokens:
            limit = f"{self.name} takes {self._most_tokens - 1:,}"
            raise LimitError(f"has {len(tokens) - 1:,} tokens, and {limit}")
        logs = self._logs(tokens)
        taken = logs[range(len(tokens)), [*pieces.input_ids, self._end]]
        so_far = [0.0, *taken.cumsum(0).tolist()]
        starts = [start for start, _ in pieces.offset_mapping]
        prefixes = [0.0]
        for end in accumulate(len(word) + 1 for word in words):
            count = bisect_right(starts, end - 2)  # of the tokens up to the word's last letter
            prefixes.append(so_far[count] + float(logs[count, self._spaced].logsumexp(0)))
        return [*prefixes, so_far[-1]]

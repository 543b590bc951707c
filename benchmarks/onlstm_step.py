"""A training step (forward, loss, backward, clip, Adam) of the ON-LSTM and of torch.nn.LSTM."""

import statistics
from collections.abc import Callable
from itertools import pairwise

import torch
from harness import seconds
from torch import nn

from gardenpath.models.encoders.onlstm import Layer

BATCH, LENGTH, VOCABULARY, CHUNK, REPEATS = 64, 20, 50, 8, 40


def training_step(sizes: tuple[int, ...], layer: Callable[..., nn.Module]) -> Callable[[], None]:
    embedding, output = nn.Embedding(VOCABULARY, sizes[0]), nn.Linear(sizes[-1], VOCABULARY)
    layers = [layer(*pair) for pair in pairwise(sizes)]
    weights = list(nn.ModuleList([embedding, *layers, output]).parameters())
    optimiser = torch.optim.Adam(weights)
    words = torch.randint(VOCABULARY, (BATCH, LENGTH + 1))

    def step() -> None:
        states = embedding(words[:, :-1])
        for each in layers:
            states = each(states, None)[0]
        loss = nn.functional.cross_entropy(output(states).flatten(0, 1), words[:, 1:].flatten())
        optimiser.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(weights, 0.25)
        optimiser.step()

    return step


def main() -> None:
    torch.set_num_threads(1)
    torch.manual_seed(0)
    for sizes in (64, 128, 128), (64, 128, 64):
        steps = [
            training_step(sizes, lambda *pair: Layer(*pair, CHUNK, dropconnect=0)),
            training_step(sizes, lambda *pair: nn.LSTM(*pair, batch_first=True)),
        ]
        for step in steps * 3:  # compile the kernels and fill the caches
            step()
        times = zip(*([seconds(step) for step in steps] for _ in range(REPEATS)), strict=True)
        ours, peer = (BATCH * LENGTH / statistics.median(column) for column in times)
        print(
            f"{'-'.join(map(str, sizes))}: ON-LSTM {ours:,.0f} tokens/s, "
            f"torch.nn.LSTM {peer:,.0f}, ratio {ours / peer:.2f}"
        )


if __name__ == "__main__":
    main()

"""The inside recursion as a textbook gives it."""

import torch


def plain_inside(roots, binary, words):
    """In probabilities, for one sentence: (A,), (A, B, C) and (position, T)."""
    size, chart = len(roots), {}
    for start, emitted in enumerate(words):
        chart[start, start + 1] = torch.cat([torch.zeros(size), emitted])
    for width in range(2, len(words) + 1):
        for start in range(len(words) - width + 1):
            end = start + width
            total = sum(
                torch.einsum("abc,b,c->a", binary, chart[start, split], chart[split, end])
                for split in range(start + 1, end)
            )
            chart[start, end] = torch.cat([total, torch.zeros(len(words[0]))])
    return roots @ chart[0, len(words)][:size]

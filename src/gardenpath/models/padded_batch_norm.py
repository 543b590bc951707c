"""Batch normalisation over sentences of unequal length."""

from torch import Tensor, nn


class PaddedBatchNorm(nn.Module):
    def __init__(self, size: int) -> None:
        super().__init__()
        self.norm = nn.BatchNorm1d(size)

    def forward(self, values: Tensor, real: Tensor) -> Tensor:
        """Of (batch, positions, size). Padding, where not `real`, is left out and becomes 0."""
        tokens = values[real]
        self.norm.train(self.training and len(tokens) > 1)  # one token has no variance
        return values.new_zeros(values.shape).index_put_((real,), self.norm(tokens))

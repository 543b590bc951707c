"""Batch normalisation over the real tokens of a batch, however few."""

from torch import Tensor, nn


class TokenNorm(nn.BatchNorm1d):
    def forward(self, tokens: Tensor) -> Tensor:
        """Normalise (tokens, size). One token has no variance, so it gets running statistics."""
        if len(tokens) > 1:
            return super().forward(tokens)
        statistics = self.running_mean, self.running_var
        return nn.functional.batch_norm(tokens, *statistics, self.weight, self.bias, eps=self.eps)

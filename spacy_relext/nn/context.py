"""What the other pairs of a window say about a pair (Sorokin and Gurevych, 2017)."""

from bisect import bisect_left, bisect_right

import torch
from torch import Tensor, nn

from .block import Block, take_rows

_QUERIES_AT_ONCE = 256


class ContextSum(nn.Module):
    """Appends the sum of the window's other pair vectors."""

    slot = "context"

    def __init__(self, input_width: int) -> None:
        super().__init__()
        self.output_width = 2 * input_width

    def forward(self, vectors: Tensor, block: Block) -> Tensor:
        """(n_pairs, input_width) to (n_pairs, output_width)."""
        windows = block.pair_windows
        totals = vectors.new_zeros(len(block.lengths), vectors.shape[1])
        totals = totals.index_add(0, windows, vectors)
        return torch.cat([vectors, take_rows(totals, windows) - vectors], dim=1)


class ContextAttention(nn.Module):
    """Appends a mean of the window's other pair vectors o_i, weighted for the pair o_s
    by softmax(o_i A o_s). A pair on its own gets zeros."""

    slot = "context"

    def __init__(self, input_width: int) -> None:
        super().__init__()
        self.output_width = 2 * input_width
        self.bilinear = nn.Linear(input_width, input_width, bias=False)
        # Unscaled products of wide vectors would start the softmax saturated.
        nn.init.normal_(self.bilinear.weight, std=1 / input_width)

    def forward(self, vectors: Tensor, block: Block) -> Tensor:
        """(n_pairs, input_width) to (n_pairs, output_width)."""
        bounds = block.pair_bounds
        contexts = []
        for start in range(0, len(vectors), _QUERIES_AT_ONCE):
            end = min(start + _QUERIES_AT_ONCE, len(vectors))
            queries = slice(start, end)
            keys = slice(
                bounds[bisect_right(bounds, start) - 1],
                bounds[bisect_left(bounds, end)],
            )
            contexts.append(self.weights(vectors, block, queries, keys) @ vectors[keys])
        return torch.cat([vectors, torch.cat(contexts)], dim=1)

    def weights(self, vectors: Tensor, block: Block, queries: slice, keys: slice) -> Tensor:
        """(n_queries, n_keys). `keys` must cover the whole windows of the `queries`."""
        windows = block.pair_windows
        rows = torch.arange(len(vectors), device=vectors.device)
        is_neighbour = windows[queries, None] == windows[keys]
        is_neighbour &= rows[queries, None] != rows[keys]
        scores = self.bilinear(vectors[queries]) @ vectors[keys].T
        scores = scores.masked_fill(~is_neighbour, torch.finfo(scores.dtype).min)
        return scores.softmax(dim=1) * is_neighbour

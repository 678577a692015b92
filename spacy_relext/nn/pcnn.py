from typing import NamedTuple

import torch
from torch import Tensor, nn

from .block import Block
from .pair_encoder import PairEncoder

_N_PIECES = 3


class _Shared(NamedTuple):
    # The convolved words of every window, then both tables of convolved positions.
    table: Tensor  # (n_rows, n_filters)
    n_word_rows: int


class PCNN(PairEncoder):
    """The piecewise convolutional network of Zeng et al. (2015).

    A convolution is linear, so its output for a pair is the sum of three parts: the
    words', which all pairs of a window share, and one for the distance to each mention,
    which is a row of a small table. No matrix is multiplied for a pair.
    """

    def __init__(
        self,
        input_width: int,
        *,
        n_filters: int,
        window_size: int,
        position_width: int,
        max_distance: int,
    ) -> None:
        super().__init__()
        self.output_width = _N_PIECES * n_filters
        self.window_size = window_size
        self.max_distance = max_distance
        self.input_widths = [input_width, position_width, position_width]
        self.head_positions = nn.Embedding(2 * max_distance + 1, position_width)
        self.tail_positions = nn.Embedding(2 * max_distance + 1, position_width)
        self.convolution = nn.Conv1d(sum(self.input_widths), n_filters, window_size)

    def rows_per_pair(self, block: Block) -> int:
        return block.n_positions + self.window_size - 1

    def encode_once(self, tokens: Tensor, block: Block) -> _Shared:
        overhang = self.window_size - 1
        word_weight, *position_weights = self.convolution.weight.split(
            self.input_widths, dim=1
        )
        padded = nn.functional.pad(tokens, (0, 0, overhang, overhang))
        words = _convolve(padded, word_weight, self.convolution.bias).flatten(0, 1)
        # Positions run on into the padding. A table reaches as far as a filter can still
        # see an unclipped distance, so clipping a look-up to it changes nothing.
        reach = self.max_distance + overhang
        distances = torch.arange(-reach, reach + 1, device=tokens.device)
        clipped = distances.clamp(-self.max_distance, self.max_distance)
        tables = [
            _convolve(positions(clipped + self.max_distance), weight, None)
            for positions, weight in zip(
                (self.head_positions, self.tail_positions),
                position_weights,
                strict=True,
            )
        ]
        return _Shared(torch.cat([words, *tables]), len(words))

    def forward(self, shared: _Shared, block: Block, pairs: Tensor) -> Tensor:
        overhang = self.window_size - 1
        n_outputs = self.rows_per_pair(block)
        n_distances = 2 * self.max_distance + self.window_size
        # Output i is the filter whose last token is token i.
        outputs = torch.arange(n_outputs, device=pairs.device)
        windows = block.mention_windows[pairs[:, :1]]
        distances = outputs[:, None] - block.mention_starts[pairs][:, None]

        position_rows = (distances + self.max_distance).clamp(0, n_distances - 1)
        position_rows += shared.n_word_rows
        position_rows[..., 1] += n_distances
        word_rows = windows * n_outputs + outputs
        rows = torch.cat([word_rows[..., None], position_rows], dim=2).flatten(0, 1)
        convolved = nn.functional.embedding_bag(rows, shared.table, mode="sum")

        # A piece ends with the filter centred on a mention's first token. Outputs past
        # the window's end go to a fourth piece, which is thrown away.
        pieces = (distances > overhang // 2).sum(dim=2)
        pieces.masked_fill_(outputs >= block.lengths[windows] + overhang, _N_PIECES)
        pieces += torch.arange(len(pairs), device=pairs.device)[:, None] * (_N_PIECES + 1)
        maxima = convolved.new_zeros(len(pairs) * (_N_PIECES + 1), convolved.shape[1])
        maxima.scatter_reduce_(
            0,
            pieces.view(-1, 1).expand_as(convolved),
            convolved,
            "amax",
            include_self=False,
        )
        return maxima.view(len(pairs), -1)[:, : self.output_width].tanh()


def _convolve(inputs: Tensor, weight: Tensor, bias: Tensor | None) -> Tensor:
    """(..., n_positions, width) to (..., n_positions - window_size + 1, n_filters)."""
    outputs = nn.functional.conv1d(inputs.transpose(-1, -2), weight, bias)
    return outputs.transpose(-1, -2)

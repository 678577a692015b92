from typing import Any

from torch import Tensor, nn

from .block import Block


class PairEncoder(nn.Module):
    """Makes one vector for each pair.

    The network calls `encode_once` for a block, and then `forward` for one chunk of its
    pairs after another, so that memory does not grow with the number of pairs.
    """

    slot = "pair_encoder"
    output_width: int

    def rows_per_pair(self, block: Block) -> int:
        """About how many vectors `forward` makes for a pair, to size the chunks."""
        return block.n_positions

    def encode_once(self, tokens: Tensor, block: Block) -> Any:
        """Whatever does not depend on the pair.

        tokens: (n_windows, n_positions, input_width), zero in the padding
        """
        return tokens

    def forward(self, shared: Any, block: Block, pairs: Tensor) -> Tensor:
        """
        shared: the result of `encode_once`
        pairs: (n_pairs, 2), some rows of `block.pairs`
        returns: (n_pairs, output_width)
        """
        raise NotImplementedError

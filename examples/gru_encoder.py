"""A pair encoder of one's own: a GRU reads the sentence with both mentions marked.

Give this file to any command with `--code`, or import it before `spacy.load`.
"""

from collections.abc import Callable
from functools import partial

import spacy
import torch
from torch import Tensor, nn

from spacy_relext import PlainPairEncoder


class MarkedGRU(PlainPairEncoder):
    def __init__(self, input_width: int, *, hidden_width: int) -> None:
        super().__init__()
        self.output_width = hidden_width
        self.gru = nn.GRU(input_width + 2, hidden_width, batch_first=True)

    def encode(
        self, tokens: Tensor, is_token: Tensor, is_head: Tensor, is_tail: Tensor
    ) -> Tensor:
        marks = torch.stack([is_head, is_tail], dim=2).to(tokens.dtype)
        states, _ = self.gru(torch.cat([tokens, marks], dim=2))
        return states.masked_fill(~is_token[..., None], -torch.inf).amax(dim=1)


@spacy.registry.architectures("my.MarkedGRU.v1")
def marked_gru(hidden_width: int = 64) -> Callable:
    # The model supplies the input width once it has seen the data.
    return partial(MarkedGRU, hidden_width=hidden_width)

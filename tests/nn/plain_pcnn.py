"""PCNN as the paper writes it: one convolution for each pair. The oracle of the
encode-once form, and the baseline of `benchmarks/pcnn_speed.py`."""

import torch
from torch import Tensor, nn

from spacy_relext.nn.convolution import PCNN


def plain_pcnn(
    pcnn: PCNN, words: Tensor, lengths: Tensor, heads: Tensor, tails: Tensor
) -> Tensor:
    """Encode with the weights of `pcnn`.

    words: (n_pairs, n_positions, width), each pair's own sentence, zero padded
    lengths, heads, tails: (n_pairs,), the last two being the mentions' first tokens
    """
    overhang = pcnn.window_size - 1
    words = nn.functional.pad(words, (0, 0, overhang, overhang))
    places = torch.arange(words.shape[1]) - overhang
    inputs = torch.cat(
        [
            words,
            pcnn.head_positions(places - heads[:, None]),
            pcnn.tail_positions(places - tails[:, None]),
        ],
        dim=2,
    )
    convolved = pcnn.convolution(inputs.transpose(1, 2))

    outputs = torch.arange(convolved.shape[2])
    centres = outputs - overhang // 2
    firsts = torch.minimum(heads, tails)[:, None]
    seconds = torch.maximum(heads, tails)[:, None]
    pieces = (
        centres <= firsts,
        (centres > firsts) & (centres <= seconds),
        (centres > seconds) & (outputs < lengths[:, None] + overhang),
    )
    maxima = [
        (convolved + torch.where(piece, 0.0, -1e9)[:, None]).amax(dim=2)
        * piece.any(dim=1, keepdim=True)
        for piece in pieces
    ]
    return torch.cat(maxima, dim=1).tanh()

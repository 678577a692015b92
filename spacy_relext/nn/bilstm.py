import torch
from torch import Tensor, nn

from .block import take_rows
from .dropout import SequenceDropout


class BiLSTM(nn.Module):
    """A sentence encoder: it reads each window once, for all of its pairs."""

    slot = "sentence_encoder"

    def __init__(self, input_width: int, *, hidden_width: int, depth: int) -> None:
        super().__init__()
        self.output_width = 2 * hidden_width
        widths = [input_width] + [self.output_width] * (depth - 1)
        self.rightward, self.leftward = (
            nn.ModuleList(nn.LSTM(w, hidden_width, batch_first=True) for w in widths)
            for _ in range(2)
        )
        self.dropout = SequenceDropout()

    def forward(self, tokens: Tensor, lengths: Tensor) -> Tensor:
        """
        tokens: (n_windows, n_positions, input_width)
        lengths: (n_windows,)
        returns: (n_windows, n_positions, output_width)
        """
        # Each window is mirrored within its own length, so both directions meet the
        # padding last. Packed sequences would do too, but miss the fused CPU kernel.
        positions = torch.arange(tokens.shape[1], device=tokens.device)
        mirrored = lengths[:, None] - 1 - positions
        mirrored = torch.where(mirrored >= 0, mirrored, positions)
        windows = torch.arange(len(tokens), device=tokens.device)
        rows = windows[:, None] * len(positions) + mirrored

        def mirror(values: Tensor) -> Tensor:
            return take_rows(values.flatten(0, 1), rows)

        for rightward, leftward in zip(self.rightward, self.leftward, strict=True):
            states = [rightward(tokens)[0], mirror(leftward(mirror(tokens))[0])]
            tokens = self.dropout(torch.cat(states, dim=-1))
        return tokens

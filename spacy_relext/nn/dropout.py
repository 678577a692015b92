from torch import Tensor, nn


class SequenceDropout(nn.Dropout):
    """Drops the same features at every position of a sequence, so that a recurrent layer
    or a maximum cannot take them from a neighbour (Gal and Ghahramani 2016)."""

    def forward(self, sequences: Tensor) -> Tensor:
        """sequences: (n_sequences, n_positions, width)"""
        if not self.training:
            return sequences
        return sequences * super().forward(sequences.new_ones(sequences[:, :1].shape))

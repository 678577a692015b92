"""The capsule networks of Liu and Fan: PPCNet and CapsuleNet."""

import torch
from torch import Tensor, nn

from .bilstm import BiLSTM
from .block import Block, take_rows
from .pair_encoder import PairEncoder
from .positions import PositionEmbedding

_TINY = 1e-12
# Products of related states are mostly positive, so without this every token would start
# out attended, where the sigmoid is flat.
_ATTENTION_OFFSET = 3.0


def squash(vectors: Tensor) -> Tensor:
    """The same directions, with a length of ‖v‖² / (1 + ‖v‖²)."""
    squared = vectors.square().sum(dim=-1, keepdim=True)
    return vectors * ((squared + _TINY).sqrt() / (1 + squared))


class Routing(nn.Module):
    """Routing by agreement from primary capsules to one capsule a class.

    A class's matrix is the same for all primary capsules, so it is applied after they
    have been summed, and the tensor of all votes never exists.
    """

    def __init__(
        self, *, capsule_width: int, class_width: int, n_classes: int, n_iterations: int
    ) -> None:
        super().__init__()
        self.n_iterations = n_iterations
        self.matrices = nn.Parameter(torch.empty(n_classes, capsule_width, class_width))
        nn.init.normal_(self.matrices, std=class_width**-0.5)

    def forward(self, capsules: Tensor, attention: Tensor) -> Tensor:
        """
        capsules: (n_pairs, n_capsules, capsule_width)
        attention: (n_pairs, n_capsules), zero in the padding
        returns: (n_pairs, n_classes, class_width), not yet squashed
        """
        attended = capsules * attention[..., None]
        logits = capsules.new_zeros(len(capsules), len(self.matrices), capsules.shape[1])
        for iteration in range(1, self.n_iterations + 1):
            sums = logits.softmax(dim=1) @ attended
            classes = torch.einsum("pjd,jde->pje", sums, self.matrices)
            if iteration < self.n_iterations:
                wanted = torch.einsum("pje,jde->pjd", squash(classes), self.matrices)
                logits = logits + wanted @ capsules.transpose(1, 2)
        return classes


class PPCNet(PairEncoder):
    """A BiLSTM, position-aware primary capsules, and routing with attention. It is its own
    classifier: the sigmoid of an output is the length of that class's capsule.

    positions_first: give the positions to the BiLSTM, which then runs once for each pair.
        That is CapsuleNet.
    attention: "token" weighs a token by its state's product with the mentions' states.
        "capsule" does so for each capsule, with its slice of the state and the positions.
    """

    classifies = True

    def __init__(
        self,
        input_width: int,
        n_classes: int,
        *,
        hidden_width: int,
        position_width: int,
        max_distance: int,
        n_capsules: int,
        class_width: int,
        n_iterations: int,
        positions_first: bool,
        attention: str,
    ) -> None:
        super().__init__()
        self.output_width = n_classes
        self.n_capsules = n_capsules
        self.positions_first = positions_first
        self.attention = attention
        self.head_positions = PositionEmbedding(position_width, max_distance)
        self.tail_positions = PositionEmbedding(position_width, max_distance)
        before = 2 * position_width * positions_first
        after = 2 * position_width - before
        self.lstm = BiLSTM(input_width + before, hidden_width=hidden_width, depth=1)
        self.routing = Routing(
            capsule_width=(2 * hidden_width + after) // n_capsules,
            class_width=class_width,
            n_classes=n_classes,
            n_iterations=n_iterations,
        )

    def rows_per_pair(self, block: Block) -> int:
        return block.n_positions * self.n_capsules

    def encode_once(self, tokens: Tensor, block: Block) -> Tensor:
        return tokens if self.positions_first else self.lstm(tokens, block.lengths)

    def forward(self, shared: Tensor, block: Block, pairs: Tensor) -> Tensor:
        windows = block.mention_windows[pairs[:, 0]]
        starts = block.mention_starts[pairs]
        positions = [
            self.head_positions(block.positions - starts[:, :1]),
            self.tail_positions(block.positions - starts[:, 1:]),
        ]
        states = take_rows(shared, windows)
        if self.positions_first:
            inputs = torch.cat([states, *positions], dim=2)
            states, positions = self.lstm(inputs, block.lengths[windows]), []

        # Every capsule takes a slice of each part. Cut in one run, the positions would
        # end up in capsules of their own, where they say nothing about any word.
        slices = [part.unflatten(2, (self.n_capsules, -1)) for part in (states, *positions)]
        capsules = torch.cat(slices, dim=3)
        attention = self._attention(capsules, states, block.mention_tokens(pairs))
        attention = attention * block.is_token[windows][..., None]
        classes = self.routing(squash(capsules).flatten(1, 2), attention.flatten(1))
        # ‖squash(v)‖ = ‖v‖² / (1 + ‖v‖²) = sigmoid(log ‖v‖²)
        return (classes.square().sum(dim=2) + _TINY).log()

    def _attention(self, capsules: Tensor, states: Tensor, is_in_mention: Tensor) -> Tensor:
        """
        capsules: (n_pairs, n_positions, n_capsules, capsule_width), not yet squashed
        states: (n_pairs, n_positions, state_width)
        is_in_mention: (n_pairs, 2, n_positions)
        returns: (n_pairs, n_positions, n_capsules)
        """
        keys = capsules if self.attention == "capsule" else states[:, :, None]
        shares = is_in_mention.to(keys.dtype) / is_in_mention.sum(dim=2, keepdim=True)
        query = (shares.sum(dim=1)[..., None, None] * keys).sum(dim=1, keepdim=True)
        scores = (query * keys).sum(dim=3) - _ATTENTION_OFFSET
        return scores.sigmoid().expand(capsules.shape[:3])

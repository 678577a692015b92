from torch import Tensor, nn

# About the size of a word vector's entries, so that neither drowns the other.
_INITIAL_STD = 0.4
# Adam moves every weight by about the same step. Stored smaller, these change faster.
_GAIN = 5


class PositionEmbedding(nn.Embedding):
    """A vector for each signed distance. Those past `max_distance` share the last."""

    def __init__(self, width: int, max_distance: int) -> None:
        super().__init__(2 * max_distance + 1, width)
        self.max_distance = max_distance
        nn.init.normal_(self.weight, std=_INITIAL_STD / _GAIN)

    def forward(self, distances: Tensor) -> Tensor:
        limit = self.max_distance
        return _GAIN * super().forward(distances.clamp(-limit, limit) + limit)

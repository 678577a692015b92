from torch import Tensor, nn


class PositionEmbedding(nn.Embedding):
    """A vector for each signed distance. Those past `max_distance` share the last."""

    def __init__(self, width: int, max_distance: int) -> None:
        super().__init__(2 * max_distance + 1, width)
        self.max_distance = max_distance

    def forward(self, distances: Tensor) -> Tensor:
        limit = self.max_distance
        return super().forward(distances.clamp(-limit, limit) + limit)

from torch import Tensor, nn


class LinearClassifier(nn.Module):
    """One vector for each class, and a bias unless `bias` is false."""

    slot = "classifier"

    def __init__(
        self, input_width: int, n_classes: int, *, bias: bool, initial_bias: Tensor
    ) -> None:
        super().__init__()
        self.dropout = nn.Dropout()
        self.classes = nn.Linear(input_width, n_classes, bias=bias)
        if bias:
            self.classes.bias.detach().copy_(initial_bias)

    def forward(self, vectors: Tensor) -> Tensor:
        """(n_pairs, input_width) to (n_pairs, n_classes)."""
        return self.classes(self.dropout(vectors))

from collections.abc import Sequence

import torch
from torch import Tensor, nn


class TokenEmbedding(nn.Module):
    """The sum of hashed embeddings of a token's features and, where there are any, of a
    projection of its frozen word vector."""

    def __init__(
        self,
        *,
        width: int,
        rows: Sequence[int],
        word_dropout: float,
        vectors_width: int,
    ) -> None:
        super().__init__()
        self.word_dropout = word_dropout
        self.table = nn.Embedding(sum(rows), width)
        nn.init.normal_(self.table.weight, std=0.1)
        self.dropout = nn.Dropout()
        self.projection = (
            nn.Linear(vectors_width, width, bias=False) if vectors_width else None
        )

    def forward(self, rows: Tensor, vectors: Tensor | None) -> Tensor:
        """
        rows: (n_tokens, n_features, n_hashes), rows of the table. The word comes first.
        vectors: (n_tokens, vectors_width)
        returns: (n_tokens, width)
        """
        weights = torch.ones(rows.shape, device=rows.device)
        if self.training:
            # Hiding whole words prepares the model for those it has never seen.
            chance = torch.rand(len(rows), 1, device=rows.device)
            weights[:, 0] = chance >= self.word_dropout
        embedded = nn.functional.embedding_bag(
            rows.flatten(1),
            self.table.weight,
            mode="sum",
            per_sample_weights=weights.flatten(1),
        )
        if self.projection is None:
            return embedded
        return embedded + self.projection(self.dropout(vectors))

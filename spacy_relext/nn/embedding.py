from collections.abc import Sequence

import torch
from torch import Tensor, nn

# Beside word vectors, a table that learns at full speed memorizes names first.
_GAIN_BESIDE_VECTORS = 0.4


class TokenEmbedding(nn.Module):
    """The sum of hashed embeddings of a token's features and, where there are any, of its
    frozen word vector. A vector of another width is projected first."""

    def __init__(
        self,
        *,
        width: int,
        rows: Sequence[int],
        word_dropout: float,
        feature_dropout: float,
        vector_dropout: float,
        vectors_width: int,
    ) -> None:
        super().__init__()
        self.word_dropout = word_dropout
        self.feature_dropout = feature_dropout
        self.vector_dropout = vector_dropout
        self.table = nn.Embedding(sum(rows), width)
        # A rare word's row stays near where it starts, and there it is only noise.
        nn.init.normal_(self.table.weight, std=0.02)
        self.projection = (
            nn.Sequential(nn.Dropout(), nn.Linear(vectors_width, width, bias=False))
            if vectors_width not in (0, width)
            else nn.Identity()
        )

    def forward(self, rows: Tensor, vectors: Tensor | None) -> Tensor:
        """
        rows: (n_tokens, n_features, n_hashes), rows of the table. The word comes first.
        vectors: (n_tokens, vectors_width)
        returns: (n_tokens, width)
        """
        weights = torch.ones(rows.shape, device=rows.device)
        if self.training:
            # Hiding whole words prepares the model for those it has never seen. One draw
            # serves all three, so a token loses its word first and its vector last.
            chance = torch.rand(len(rows), 1, device=rows.device)
            weights[:, 0] = chance >= self.word_dropout
            weights[:, 1:] = (chance >= self.feature_dropout)[:, None]
            if vectors is not None:
                vectors = vectors * (chance >= self.vector_dropout)
        embedded = nn.functional.embedding_bag(
            rows.flatten(1),
            self.table.weight,
            mode="sum",
            per_sample_weights=weights.flatten(1),
        )
        if vectors is None:
            return embedded
        return _GAIN_BESIDE_VECTORS * embedded + self.projection(vectors)

from collections.abc import Sequence

import torch
from torch import Tensor, nn


class TokenEmbedding(nn.Module):
    """The sum of hashed embeddings of a token's features and, where there are any, of its
    frozen word vector. A vector of another width is projected first."""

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
            # Hiding whole words prepares the model for those it has never seen.
            chance = torch.rand(len(rows), 1, device=rows.device)
            weights[:, 0] = chance >= self.word_dropout
        embedded = nn.functional.embedding_bag(
            rows.flatten(1),
            self.table.weight,
            mode="sum",
            per_sample_weights=weights.flatten(1),
        )
        return embedded if vectors is None else embedded + self.projection(vectors)

import pytest
import torch

from spacy_relext.nn.embedding import TokenEmbedding


def test_training_hides_word_features_and_vector_at_their_rates():
    embedding = TokenEmbedding(
        width=3,
        rows=[1, 1],
        word_dropout=0.6,
        feature_dropout=0.3,
        vector_dropout=0.1,
        vectors_width=3,
    )
    # Each of the three inputs shows in an output of its own.
    embedding.table.weight.data = torch.eye(3)[:2]
    rows = torch.tensor([[0], [1]]).expand(20000, 2, 1)
    vectors = torch.eye(3)[2].expand(20000, 3)
    hidden = (embedding(rows, vectors) == 0).float().mean(dim=0)
    assert hidden.tolist() == pytest.approx([0.6, 0.3, 0.1], abs=0.02)
    assert embedding.eval()(rows, vectors).all()

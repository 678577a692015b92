import pytest
import torch
from torch.testing import assert_close

from spacy_relext.nn import context
from spacy_relext.nn.context import ContextAttention, ContextSum


@pytest.fixture
def block(make_block):
    # Folded, so that one window has a pair with no neighbours.
    return make_block(fold=True)


@pytest.fixture
def vectors(block):
    return torch.randn(len(block.pairs), 6)


def neighbours(block, vectors, pair):
    windows = block.pair_windows.tolist()
    return [
        vector
        for other, vector in enumerate(vectors)
        if other != pair and windows[other] == windows[pair]
    ]


def test_sum(block, vectors):
    for pair, output in enumerate(ContextSum(6)(vectors, block)):
        expected = sum(neighbours(block, vectors, pair), torch.zeros(6))
        assert_close(output, torch.cat([vectors[pair], expected]))


@pytest.mark.parametrize("queries_at_once", [1, 3, 256])
def test_attention(block, vectors, queries_at_once, monkeypatch):
    monkeypatch.setattr(context, "_QUERIES_AT_ONCE", queries_at_once)
    attention = ContextAttention(6)
    matrix = attention.bilinear.weight
    for pair, output in enumerate(attention(vectors, block)):
        others = neighbours(block, vectors, pair)
        weights = [(other @ matrix @ vectors[pair]).exp() for other in others]
        expected = torch.zeros(6)
        for weight, other in zip(weights, others, strict=True):
            expected = expected + weight / sum(weights) * other
        assert_close(output, torch.cat([vectors[pair], expected]))

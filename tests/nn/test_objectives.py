from math import exp, log

import pytest
import torch

from spacy_relext.nn.objectives import Sigmoid, Softmax


def loss(objective, logits, is_true, is_known):
    flags = (torch.tensor([row], dtype=torch.bool) for row in (is_true, is_known))
    return objective.loss(torch.tensor([logits]), *flags).item()


def test_sigmoid_counts_each_known_class():
    expected = log(1 + exp(-1)) + log(1 + exp(2))
    assert loss(Sigmoid(), [1.0, 2.0, 3.0], [1, 0, 0], [1, 1, 0]) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("is_true", "is_known", "right"),
    [
        ([0, 1], [1, 1], [2]),
        ([0, 0], [1, 1], [3]),
        ([1, 1], [1, 1], [1, 2]),
        ([0, 0], [0, 1], [1, 3]),
        ([0, 0], [0, 0], [1, 2, 3]),
    ],
)
def test_softmax_takes_any_answer_that_the_gold_allows(is_true, is_known, right):
    expected = -log(sum(map(exp, right)) / sum(map(exp, [1, 2, 3])))
    actual = loss(Softmax(), [1.0, 2.0, 3.0], is_true, is_known)
    assert actual == pytest.approx(expected, abs=1e-6)

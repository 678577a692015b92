from math import exp, log

import pytest
import torch

from spacy_relext.models.slots import margin, ranking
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


@pytest.mark.parametrize(
    ("logits", "is_true", "is_known", "right", "hardest"),
    [
        ([1.0, 2.0, -3.0], [1, 0, 0], [1, 1, 1], 1, 2),
        ([1.0, 2.0, -3.0], [0, 1, 0], [1, 1, 1], 2, 1),
        ([1.0, 2.0, -3.0], [1, 0, 0], [1, 0, 1], 1, -3),
        ([1.0, 2.0, -3.0], [0, 0, 0], [1, 1, 1], None, 2),
        ([1.0, 2.0, -3.0], [0, 0, 0], [0, 0, 0], None, None),
        # With an output for "no relation".
        ([1.0, 2.0, -3.0, 4.0], [1, 0, 0], [1, 1, 1], 1, 4),
        ([1.0, 2.0, -3.0, 4.0], [0, 0, 0], [1, 1, 1], 4, 2),
    ],
)
def test_ranking(logits, is_true, is_known, right, hardest):
    expected = 0 if right is None else log(1 + exp(2 * (2.5 - right)))
    expected += 0 if hardest is None else log(1 + exp(2 * (0.5 + hardest)))
    objective = ranking(no_relation_class=len(logits) == 4)
    assert loss(objective, logits, is_true, is_known) == pytest.approx(expected)


def test_a_ranking_score_passes_a_half_where_the_class_beats_other():
    logits = torch.tensor([[0.1, -0.1, 2.0, 1.0]])
    assert (ranking().scores(logits) > 0.5).tolist() == [[True, False, True, True]]
    with_other = ranking(no_relation_class=True).scores(logits)
    assert (with_other > 0.5).tolist() == [[False, False, True]]


@pytest.mark.parametrize("no_relation_class", [False, True])
@pytest.mark.parametrize("true_class", [0, 1, None])
def test_margin(no_relation_class, true_class):
    lengths = [0.95, 0.6, 0.05, 0.3][: 3 + no_relation_class]
    expected = 0
    for j, length in enumerate(lengths):
        if j == (3 if true_class is None else true_class):
            expected += max(0, 0.9 - length) ** 2
        else:
            expected += 0.5 * max(0, length - 0.1) ** 2
    logits = [log(length / (1 - length)) for length in lengths]
    is_true = [j == true_class for j in range(3)]
    actual = loss(margin(no_relation_class=no_relation_class), logits, is_true, [1, 1, 1])
    assert actual == pytest.approx(expected, abs=1e-6)


def test_softmax_starts_with_even_odds_of_a_relation():
    scores = Softmax().scores(Softmax().initial_bias(50)[None])
    assert scores[0].tolist() == pytest.approx([0.01] * 50)

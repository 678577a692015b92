import numpy
import pytest
from sklearn.metrics import average_precision_score

from spacy_relext.scoring.ranking import PrecisionRecall


def test_the_area_is_scikit_learns_average_precision():
    random = numpy.random.default_rng(0)
    scores = random.random(300).round(1)
    is_hit = random.random(300) < scores
    expected = average_precision_score(is_hit, scores)
    assert PrecisionRecall.of(scores, is_hit, is_hit.sum()).area == pytest.approx(expected)
    with_misses = PrecisionRecall.of(scores, is_hit, 2 * is_hit.sum())
    assert with_misses.area == pytest.approx(expected / 2)


def test_precision_at_n_shares_a_tie():
    scores, is_hit = numpy.array([0.9, 0.5, 0.5, 0.1]), numpy.array([1, 1, 0, 0], bool)
    curve = PrecisionRecall.of(scores, is_hit, 4)
    assert [curve.precision_at(n) for n in range(1, 6)] == [1, 0.75, 2 / 3, 0.5, None]
    assert curve.points() == [[0.25, 1], [0.5, 2 / 3]]

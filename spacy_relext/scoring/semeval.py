"""The official measure of SemEval-2010 Task 8."""

from collections.abc import Set
from statistics import fmean

from .counts import LabelCounts, Labelled


def semeval_f(answers: Set[Labelled], key: Set[Labelled]) -> float:
    """The mean F1 of the key's relations, with Other left out.

    An item is `((pair, direction), relation)`, at most one for a pair. Other is the lack
    of an item, and so is a skipped answer. The right relation in the wrong direction is
    both a false alarm and a miss.
    """
    counts = LabelCounts()
    counts.add(answers, key)
    relations = {label for _, label in key}
    return fmean([counts.by_label[label].fscore for label in relations] or [0.0])

"""Precision, recall and F1 over sets of labelled things."""

from collections import defaultdict
from collections.abc import Hashable, Set
from statistics import fmean
from typing import Any

from spacy.scorer import PRFScore

Labelled = tuple[Hashable, str]


class LabelCounts:
    """Hits, false alarms and misses for each label."""

    def __init__(self) -> None:
        self.by_label: defaultdict[str, PRFScore] = defaultdict(PRFScore)

    def add(self, predicted: Set[Labelled], gold: Set[Labelled]) -> None:
        for _, label in predicted & gold:
            self.by_label[label].tp += 1
        for _, label in predicted - gold:
            self.by_label[label].fp += 1
        for _, label in gold - predicted:
            self.by_label[label].fn += 1

    def scores(self, prefix: str) -> dict[str, Any]:
        """The macro average is over every label that is gold or predicted."""
        counts = dict(sorted(self.by_label.items()))
        micro = sum(counts.values(), PRFScore())
        return {
            f"{prefix}micro_p": micro.precision,
            f"{prefix}micro_r": micro.recall,
            f"{prefix}micro_f": micro.fscore,
            f"{prefix}macro_f": fmean([prf.fscore for prf in counts.values()] or [0.0]),
            f"{prefix}per_type": {label: prf.to_dict() for label, prf in counts.items()},
        }

"""What a pipe may ask of its trained model."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from spacy.tokens import Doc

from ..candidates.arrays import Candidates
from ..candidates.classes import ClassMap
from ..decoding.prediction import PairScores
from ..nn.bags import Bags
from ..nn.objectives import Objective


class ModelTraits(NamedTuple):
    """What follows from the config."""

    objective: Objective
    fold_direction: bool
    # Whether a pair's score depends on the other pairs of its window.
    has_context: bool
    # Whether the cost of a pair grows with its window, which lowers the limits.
    reads_each_pair: bool
    # The weight in the loss of how far two readings under dropout disagree.
    consistency: float = 0.0


class PairModel(Protocol):
    """As a Thinc model, it also maps `(docs, candidates)` to a row of outputs for each row
    of `classes(candidates)`."""

    traits: ModelTraits

    @property
    def is_built(self) -> bool: ...

    @property
    def n_labels(self) -> int: ...

    @property
    def entity_types(self) -> Sequence[str]: ...

    @property
    def bags(self) -> Bags | None: ...

    def build(
        self, docs: list[Doc], n_labels: int, entity_types: Sequence[str]
    ) -> None: ...

    def add_label(self) -> None: ...

    def add_entity_types(self, names: Sequence[str]) -> None: ...

    def classes(self, candidates: Candidates) -> ClassMap: ...

    def score(self, docs: list[Doc], candidates: Candidates) -> PairScores: ...

    def attention(
        self, docs: list[Doc], candidates: Candidates
    ) -> list[tuple[list[int], list[list[float]]]]: ...

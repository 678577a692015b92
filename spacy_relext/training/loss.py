"""What each candidate should score, and the loss of the model's outputs against that."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import cast

import numpy
import torch
from numpy.typing import NDArray
from spacy.strings import StringStore
from thinc.api import Model
from thinc.types import Floats2d
from torch import Tensor

from ..candidates.arrays import Candidates, type_name
from ..candidates.classes import ClassMap
from ..candidates.schema import Schema
from ..decoding.bags import bag_keys, numbered
from ..models.protocol import PairModel
from ..nn.bags import Bags
from ..nn.objectives import Objective
from .gold import Gold, covered_labels, label_targets
from .gradients import with_gradient

# At full weight, the many earlier labels drown out a new one.
_REHEARSAL_WEIGHT = numpy.float32(0.2)


def related_types(
    golds: Sequence[Gold],
    candidates: Candidates,
    labels: Sequence[str],
    strings: StringStore,
) -> set[tuple[str, str, str]]:
    """The label, the head's type and the tail's type of the related candidates."""
    pairs, columns = label_targets(golds, candidates, labels, ())[0].nonzero()
    types = candidates.types[candidates.pairs[pairs]].tolist()
    return {
        (labels[column], type_name(head, strings), type_name(tail, strings))
        for column, (head, tail) in zip(columns.tolist(), types, strict=True)
    }


@dataclass(frozen=True)
class Targets:
    candidates: Candidates
    # (n_pairs, n_labels) each. Where labels do not compete, they may hold probabilities,
    # and the weights of those.
    is_true: NDArray
    is_known: NDArray

    @classmethod
    def of(
        cls,
        golds: Sequence[Gold],
        candidates: Candidates,
        labels: Sequence[str],
        schema: Schema,
        model: PairModel,
        earlier: NDArray[numpy.float32] | None = None,
    ) -> "Targets":
        """earlier: the pipe's scores before this training, or NaN. They stand in for the
        labels that were not annotated."""
        objective = model.traits.objective
        is_allowed = schema.allowed(candidates, labels)
        is_true, is_known = label_targets(golds, candidates, labels, schema.symmetric)
        if earlier is None and not objective.needs_all_labels:
            return cls(candidates, is_true & is_allowed, is_known & is_allowed)
        is_open = is_allowed & ~covered_labels(golds, candidates, labels)
        if earlier is not None:
            is_rehearsed = is_open & ~numpy.isnan(earlier)
            if objective.exclusive or model.bags:
                # Its other labels would turn an unjudged pair into a judged one.
                is_rehearsed &= is_known.any(axis=1, keepdims=True)
            scores = numpy.where(is_rehearsed, earlier, 0)
            weights: NDArray = is_rehearsed
            if objective.exclusive:
                scores = _winners(scores, is_true & is_allowed, model.classes(candidates))
            else:
                weights = weights * _REHEARSAL_WEIGHT
            is_true = numpy.maximum(is_true, scores)
            is_known = numpy.maximum(is_known, weights)
            is_open &= ~is_rehearsed
        if objective.needs_all_labels:
            is_known[is_open.any(axis=1) & ~is_true.any(axis=1)] = False
        return cls(candidates, is_true * is_allowed, is_known * is_allowed)

    def judged_only(self) -> "Targets":
        rows = numpy.asarray(self.is_known.any(axis=1))
        return Targets(
            self.candidates.select(rows), self.is_true[rows], self.is_known[rows]
        )

    def loss(self, model: PairModel, outputs: Floats2d) -> tuple[float, Floats2d]:
        """The loss and its gradient, for the model's outputs on these candidates."""
        if not len(self.candidates):
            return 0.0, outputs
        return with_gradient(partial(self._loss, model), outputs, cast(Model, model).ops)

    def _loss(self, model: PairModel, outputs: Tensor) -> Tensor:
        objective = model.traits.objective
        if model.bags:
            return self._bag_loss(objective, outputs, model.bags)
        return self._pair_loss(objective, outputs, model.classes(self.candidates))

    def _pair_loss(self, objective: Objective, logits: Tensor, classes: ClassMap) -> Tensor:
        is_true, is_known = (
            torch.from_numpy(classes.to_classes(by_label)).to(logits.device)
            for by_label in (self.is_true, self.is_known)
        )
        return objective.loss(logits, is_true, is_known)

    def _bag_loss(self, objective: Objective, outputs: Tensor, aggregator: Bags) -> Tensor:
        """A bag is its judged pairs, and has the labels of any of them."""
        judged = self.judged_only()
        if not len(judged.candidates):
            return outputs[:0].sum()
        bags = numbered(bag_keys(judged.candidates), {})
        by_bag = []
        for by_pair in (judged.is_true, judged.is_known):
            by_bag.append(numpy.zeros((bags.max() + 1, by_pair.shape[1]), by_pair.dtype))
            numpy.maximum.at(by_bag[-1], bags, by_pair)
        arrays = numpy.flatnonzero(self.is_known.any(axis=1)), bags, *by_bag
        rows, *tensors = (torch.from_numpy(array).to(outputs.device) for array in arrays)
        return aggregator.loss(objective, outputs[rows], *tensors)


def _winners(
    scores: NDArray[numpy.float32], is_true: NDArray[numpy.bool_], classes: ClassMap
) -> NDArray[numpy.bool_]:
    """The one label of each row that has no gold one, if it is more likely than not."""
    by_class = classes.to_classes(scores)
    is_free = ~classes.to_classes(is_true).any(axis=1, keepdims=True)
    is_best = by_class.argmax(axis=1)[:, None] == numpy.arange(by_class.shape[1])
    return classes.to_labels(is_free & is_best & (by_class > 0.5))

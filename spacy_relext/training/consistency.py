"""Reading a batch twice under dropout, and teaching the readings to agree (R-Drop)."""

from dataclasses import replace
from typing import cast

from spacy.tokens import Doc
from thinc.api import Model
from thinc.types import Floats2d
from torch import Tensor

from ..candidates.arrays import Candidates
from ..models.checks import is_shared
from ..models.protocol import PairModel
from .gradients import with_gradient


def repeated_inputs(
    model: Model, docs: list[Doc], candidates: Candidates
) -> tuple[list[Doc], Candidates]:
    """candidates: those of `docs` followed by their repetition."""
    if not is_shared(model):
        return 2 * docs, candidates
    # A listener has the batch only once, so both readings take the same token vectors.
    windows = candidates.windows.copy()
    windows[:, 0] %= len(docs)
    return docs, replace(candidates, windows=windows)


def consistency_loss(model: Model, outputs: Floats2d) -> tuple[float, Floats2d]:
    """The loss and its gradient, for the outputs on `repeated_inputs`."""
    pair_model = cast(PairModel, model)
    traits, bags = pair_model.traits, pair_model.bags

    def loss(tensor: Tensor) -> Tensor:
        readings = (bags.logits(tensor) if bags else tensor).tensor_split(2)
        return traits.consistency * traits.objective.disagreement(*readings)

    return with_gradient(loss, outputs, model.ops)

"""Refusing a mix of slots when the config is built, not with a shape error in training."""

from dataclasses import fields
from typing import Any

from ..errors import RelextError
from ..nn.network import Slots


def check_slots(slots: Slots, *, fold_direction: bool) -> None:
    for name in (field.name for field in fields(slots) if field.name != "type_width"):
        kind = _kind(getattr(slots, name))
        if kind is not None and getattr(kind, "slot", None) != name:
            raise RelextError(
                f"{getattr(kind, '__name__', type(kind).__name__)} cannot be the "
                f"model's {name}. docs/slots.md lists what fits each slot."
            )
    encoder = _kind(slots.pair_encoder)
    if encoder.classifies:
        why = f"{encoder.__name__} scores the classes itself and makes no pair vector"
        if slots.classifier or slots.context:
            raise RelextError(f"{why}. Set the model's classifier and context to null.")
        if slots.bags and _kind(slots.bags).needs_class_vectors:
            raise RelextError(f"{why} to attend to. Use spacy_relext.AtLeastOne.v1.")
    elif not slots.classifier:
        raise RelextError(
            f"{encoder.__name__} makes pair vectors, so the model needs a classifier: "
            "spacy_relext.LinearClassifier.v1."
        )
    if slots.bags and fold_direction:
        raise RelextError(
            "A bag's sentences name its two entities in either order, so a model with "
            "bags cannot fold the direction. Set fold_direction to false."
        )


def _kind(part: Any) -> Any:
    """The class behind a `partial`."""
    return getattr(part, "func", part)

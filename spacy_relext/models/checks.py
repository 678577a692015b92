"""Refusing a model that cannot work, in place of a shape error or silent zeros."""

from dataclasses import fields
from typing import Any

from spacy.tokens import Doc
from thinc.api import Model

from ..errors import RelextError
from ..nn.network import Slots

_HAS_OUTPUT = {
    "tok2vec-listener": lambda doc: doc.tensor.size > 0,
    "transformer-listener": lambda doc: getattr(doc._, "trf_data", None) is not None,
}


def check_slots(slots: Slots, *, fold_direction: bool) -> None:
    for name in (field.name for field in fields(slots) if field.name != "type_width"):
        kind = _kind(getattr(slots, name))
        if kind is not None and getattr(kind, "slot", None) != name:
            raise RelextError(
                f"{_name(kind)} cannot be the model's {name}. "
                "docs/slots.md lists what fits each slot."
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


def reads_each_pair(slots: Slots) -> bool:
    return getattr(_kind(slots.pair_encoder), "reads_each_pair", True)


def is_shared(tok2vec: Model) -> bool:
    return any(layer.name in _HAS_OUTPUT for layer in tok2vec.walk())


def require_own_tok2vec(tok2vec: Model) -> None:
    if is_shared(tok2vec):
        raise RelextError(
            "A shared tok2vec or transformer has read the names before the relation model "
            "can mask them. Give the model a tok2vec of its own, as `init --entities "
            "given` does, or set mask_entities to false."
        )


def require_upstream(tok2vec: Model, docs: list[Doc]) -> None:
    """A listener makes up zeros for a Doc that its component has not seen."""
    for layer in tok2vec.walk():
        has_output = _HAS_OUTPUT.get(layer.name)
        if has_output and not all(has_output(doc) for doc in docs if len(doc)):
            upstream = getattr(layer, "upstream_name", "*")
            upstream = layer.name.removesuffix("-listener") if upstream == "*" else upstream
            raise RelextError(
                f"The model listens to the component '{upstream}', which has not run on "
                "this Doc. Put it in front or, to take the pipe out of its pipeline, first "
                f'call nlp.replace_listeners("{upstream}", NAME, ["model.tok2vec"]) there, '
                "with the pipe's name."
            )


def _kind(part: Any) -> Any:
    """The class behind a `partial`."""
    return getattr(part, "func", part)


def slot_settings(slots: Slots) -> dict[str, Any]:
    """Each slot's kind and settings, by their keys in the config."""
    settings: dict[str, Any] = {"type_width": slots.type_width}
    for name, part in vars(slots).items():
        if name not in settings:
            settings[name] = part and _name(part)
            own = vars(part) if name == "objective" else getattr(part, "keywords", {})
            settings.update(
                {
                    f"{name}.{key}": value
                    for key, value in own.items()
                    if isinstance(value, int | float | str)
                }
            )
    return settings


def _name(part: Any) -> str:
    return getattr(_kind(part), "__name__", type(part).__name__)

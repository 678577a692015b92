"""Making and loading the pipelines that users name, with clear errors."""

from typing import Any

import spacy
from spacy.language import Language

from .errors import RelextError


def blank_pipeline(lang: str) -> Language:
    try:
        return spacy.blank(lang)
    except ImportError as error:
        raise RelextError(
            f"spaCy cannot make a tokenizer for the language '{lang}'. Give a code such "
            f"as en or de, or xx for any language. {error}"
        ) from None


def load_pipeline(name: str, overrides: dict[str, Any] | None = None) -> Language:
    try:
        return spacy.load(name, config=overrides or {})
    except (OSError, ValueError) as error:
        raise RelextError(
            f"Cannot load the pipeline '{name}'. Give an installed package, or a whole "
            f"folder such as training/model-best. {error}"
        ) from None

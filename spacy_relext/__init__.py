"""Relation extraction for spaCy."""

from .errors import RelextError
from .relation import Relation, get_judged, get_relations, set_relations

__all__ = ["Relation", "RelextError", "get_judged", "get_relations", "set_relations"]

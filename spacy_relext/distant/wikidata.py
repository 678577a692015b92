"""Wikidata's JSON dumps: an array with one entity a line."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tqdm import tqdm

from ..errors import RelextError
from ..files import reading
from ..tally import Tally
from .entity_types import entity_type
from .index import Fact, Item, Property

_INSTANCE_OF = "P31"


def wikipedia_site(lang: str) -> str:
    return f"{lang.replace('-', '_')}wiki"


def read_wikidata(path: Path, lang: str, tally: Tally) -> Iterator[Item | Fact | Property]:
    """The items that have an article in `lang`, their facts, and the properties."""
    is_open_array = False
    with reading(path) as file:
        for number, line in enumerate(tqdm(file, unit=" lines", disable=None), 1):
            line = line.strip().removesuffix(",")
            if line in ("[", "]"):
                is_open_array = line == "["
            elif line:
                try:
                    yield from _entries(json.loads(line), lang, tally)
                except (ValueError, KeyError, TypeError, AttributeError):
                    raise RelextError(
                        f"{path}, line {number}, is not a whole Wikidata entity: "
                        f"{line[:60]!r}. Give a JSON dump, which has one entity a line; "
                        "if it is one, it is cut short or damaged."
                    ) from None
    if is_open_array:
        tally.warn(f"{path} has no closing ], so it is only the start of a dump.")
    if not tally.counts["items indexed"]:
        raise RelextError(
            f"None of the {tally.counts['entities read']} entities in {path} has an "
            f"article in {wikipedia_site(lang)}. Check the file and --lang."
        )


def _entries(
    entity: dict[str, Any], lang: str, tally: Tally
) -> Iterator[Item | Fact | Property]:
    entity_id, kind = entity["id"], entity["type"]
    tally.count("entities read")
    # Old dumps write an empty mapping as []. `mul` holds names for all languages.
    labels, aliases, sitelinks, claims = (
        entity.get(key) or {} for key in ("labels", "aliases", "sitelinks", "claims")
    )
    names = [labels[code]["value"] for code in (lang, "mul") if code in labels]
    site = wikipedia_site(lang)
    if kind == "property":
        tally.count("properties indexed")
        yield Property(entity_id, names[0] if names else entity_id)
    elif site not in sitelinks:
        tally.drop(f"entities with no article in {site}", entity_id)
    else:
        names += [name["value"] for code in (lang, "mul") for name in aliases.get(code, ())]
        facts = list(dict.fromkeys(_facts(entity_id, claims, tally)))
        classes = (fact.tail for fact in facts if fact.property == _INSTANCE_OF)
        tally.count("items indexed")
        tally.count("facts indexed", len(facts))
        yield Item(entity_id, sitelinks[site]["title"], entity_type(classes, claims), names)
        yield from facts


def _facts(head: str, claims: dict[str, Any], tally: Tally) -> Iterator[Fact]:
    for property_id, statements in claims.items():
        for statement in statements:
            value = statement["mainsnak"].get("datavalue", {}).get("value")
            if statement.get("rank") == "deprecated":
                tally.drop("deprecated statements", head)
            elif isinstance(value, dict) and value.get("entity-type") == "item":
                yield Fact(head, property_id, value.get("id") or f"Q{value['numeric-id']}")
            else:
                tally.drop("statements whose value is not an item", head)

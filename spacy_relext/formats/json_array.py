"""Files that are one JSON array of records."""

import json
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from ..errors import RelextError
from ..files import reading
from ..tally import Tally
from .record import Record, explaining


def read_json_array(
    path: Path,
    tally: Tally,
    read_item: Callable[[dict[str, Any], int, Tally], Record],
    *,
    item: str,
    layout: str,
) -> Iterator[Record]:
    """item: what the format calls a record. layout: a sentence on what one holds."""
    with reading(path) as file:
        try:
            items = json.load(file)
        except json.JSONDecodeError as error:
            raise RelextError(
                f"{path} is not one whole JSON array ({error}). Check --format, and "
                "that the file is not cut short."
            ) from None
    if not isinstance(items, list):
        raise RelextError(f"{path} is not an array of {item}s. Check --format.")
    for index, value in enumerate(items):
        with explaining(f"{path}, {item} {index}", layout):
            record = read_item(value, index, tally)
        tally.count("records read")
        yield record

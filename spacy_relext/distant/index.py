"""A knowledge base in a SQLite file, for look-up by article title."""

import json
import sqlite3
from collections.abc import Iterable, Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from ..errors import RelextError
from ..files import replacing

_FORMAT_VERSION = "1"
_TABLES = """
    CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
    CREATE TABLE items (id TEXT, title TEXT, type TEXT, names TEXT);
    CREATE TABLE facts (head TEXT, property TEXT, tail TEXT);
    CREATE TABLE properties (id TEXT PRIMARY KEY, name TEXT);
"""
# Made after the rows are in, which is much faster than keeping them up on the way.
_LOOKUPS = """
    CREATE INDEX items_by_title ON items (title);
    CREATE INDEX facts_by_pair ON facts (head, tail, property);
"""


class Item(NamedTuple):
    id: str
    title: str
    type: str
    names: Sequence[str]


class Fact(NamedTuple):
    head: str
    property: str
    tail: str


class Property(NamedTuple):
    id: str
    name: str


def write_index(path: Path, entries: Iterable[Item | Fact | Property], site: str) -> None:
    with replacing(path) as scratch, closing(sqlite3.connect(scratch)) as database:
        # An unfinished file is thrown away, so it needs no journal.
        database.executescript("PRAGMA journal_mode = OFF;" + _TABLES)
        for entry in entries:
            if isinstance(entry, Fact):
                database.execute("INSERT INTO facts VALUES (?, ?, ?)", entry)
            elif isinstance(entry, Item):
                row = (entry.id, entry.title, entry.type, json.dumps(entry.names))
                database.execute("INSERT INTO items VALUES (?, ?, ?, ?)", row)
            else:
                database.execute("REPLACE INTO properties VALUES (?, ?)", entry)
        settings = [("format_version", _FORMAT_VERSION), ("site", site)]
        database.executemany("INSERT INTO settings VALUES (?, ?)", settings)
        database.commit()
        database.executescript(_LOOKUPS)


class Index:
    def __init__(self, path: Path) -> None:
        cure = "`python -m spacy relext index` makes one."
        if not path.is_file():
            raise RelextError(f"There is no index at {path}. {cure}")
        self._database = sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)
        try:
            settings = dict(self._database.execute("SELECT name, value FROM settings"))
            version, self.site = settings["format_version"], settings["site"]
            # SQLite itself reads a last page that is cut short as if padded with zeros.
            (page_size,) = self._database.execute("PRAGMA page_size").fetchone()
            if path.stat().st_size % page_size:
                raise sqlite3.DatabaseError
        except (sqlite3.DatabaseError, KeyError):
            self.close()
            raise RelextError(f"{path} is not an index, or is cut short. {cure}") from None
        if version != _FORMAT_VERSION:
            self.close()
            raise RelextError(
                f"{path} has format version {version}, and this release reads "
                f"{_FORMAT_VERSION}. Upgrade spacy-relext."
            )

    def close(self) -> None:
        self._database.close()

    def item_titled(self, title: str) -> Item | None:
        query = "SELECT id, type, names FROM items WHERE title = ?"
        row = self._database.execute(query, (title,)).fetchone()
        return row and Item(row[0], title, row[1], json.loads(row[2]))

    def properties_between(self, head: str, tail: str) -> list[str]:
        query = "SELECT DISTINCT property FROM facts WHERE head = ? AND tail = ?"
        return [name for (name,) in self._database.execute(query, (head, tail))]

    def property_names(self) -> dict[str, str]:
        return dict(self._database.execute("SELECT id, name FROM properties"))

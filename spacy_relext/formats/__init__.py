"""Data sets and exports. Each format's reader yields the same plain `Record`."""

from collections.abc import Callable, Iterator
from pathlib import Path

from ..tally import Tally
from .docred import read_docred
from .record import Record
from .semeval import read_semeval

READERS: dict[str, Callable[[Path, Tally], Iterator[Record]]] = {
    "docred": read_docred,
    "semeval": read_semeval,
}

"""Data sets and exports. Each format's reader yields the same plain `Record`."""

from collections.abc import Callable, Iterator
from pathlib import Path

from ..tally import Tally
from .docred import read_docred
from .gids import read_gids
from .opennre import read_opennre
from .record import Record
from .semeval import read_semeval
from .sorokin import read_sorokin
from .spert import read_spert

READERS: dict[str, Callable[[Path, Tally], Iterator[Record]]] = {
    "docred": read_docred,
    "gids": read_gids,
    "opennre": read_opennre,
    "semeval": read_semeval,
    "sorokin": read_sorokin,
    "spert": read_spert,
}

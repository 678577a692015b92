"""Reading users' files with clear errors, and writing without harming what is there."""

import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any

import smart_open
from spacy.tokens import Doc, DocBin

from .errors import RelextError


@contextmanager
def reading(path: Path, *, binary: bool = False) -> Iterator[IO[Any]]:
    """Open UTF-8 text, or bytes. A name that ends in .gz or .bz2 is decompressed."""
    if not path.exists() or path.is_dir():
        raise RelextError(f"There is no file at {path}. Check the path.")
    options = {"mode": "rb"} if binary else {"encoding": "utf-8-sig", "newline": None}
    try:
        with smart_open.open(path.absolute(), **options) as file:
            yield file
    except UnicodeDecodeError:
        raise RelextError(
            f"{path} is not UTF-8 text. Save it as UTF-8 or, if it is compressed, end "
            "its name in .gz or .bz2."
        ) from None
    except EOFError:
        raise RelextError(f"{path} is cut short. Download or copy it again.") from None
    except (OSError, zlib.error) as error:
        raise RelextError(
            f"Cannot read {path}: {error}. Check that it is whole, and compressed as "
            "its name says."
        ) from None


@contextmanager
def staging(folder: Path) -> Iterator[Path]:
    """A scratch folder whose files move into `folder` if the block succeeds."""
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folder, prefix=".unfinished-") as scratch:
        yield Path(scratch)
        for file in Path(scratch).iterdir():
            file.replace(folder / file.name)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A scratch file that becomes `path` if the block succeeds."""
    if path.is_dir():
        raise RelextError(f"{path} is a folder. Give the name of the file to write.")
    with staging(path.parent) as scratch:
        yield scratch / path.name


def require_distinct(*paths: Path | None) -> None:
    """Refuse a command that would write over its own input or output."""
    given = [path.resolve() for path in paths if path is not None]
    for path in given:
        if given.count(path) > 1:
            raise RelextError(f"{path} is given twice. Give each output its own name.")


def new_docbin(docs: Iterable[Doc] = ()) -> DocBin:
    # Relations are user data, which a DocBin drops by default.
    return DocBin(store_user_data=True, docs=docs)

"""Reading DocBins of relations."""

import zlib
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import srsly
from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.training import Corpus, Example
from spacy.util import minibatch
from spacy.vocab import Vocab
from srsly.msgpack import Packer

from ..errors import RelextError
from ..storage import read_annotation
from .survey import NO_RELATIONS_CURE

_DOCS_AT_ONCE = 256
_NO_USER_DATA = b"\x80"  # msgpack's empty map


def create_corpus_reader(
    path: str | Path | None, *, limit: int = 0
) -> Callable[[Language], Iterator[Example]]:
    """Like `spacy.Corpus.v1`, less the options that drop relations, and it stops at a
    corpus that has none. `limit` is the most Docs to read; 0 reads all."""
    if path is None:
        raise RelextError("No corpus is set. Give --paths.train and --paths.dev.")
    return partial(read_examples, path=Path(path), limit=limit)


def read_examples(nlp: Language, *, path: Path, limit: int = 0) -> Iterator[Example]:
    docs = islice(read_docs(path, nlp.vocab), limit or None)
    has_relations = False
    for example in Corpus(path).make_examples(nlp, docs):
        reference = example.reference
        if not has_relations:
            has_relations = bool(read_annotation(reference, reference.text).relations)
        yield example
    if not has_relations:
        raise RelextError(f"{path} holds no relations. {NO_RELATIONS_CURE}")


def read_docs(path: Path, vocab: Vocab) -> Iterator[Doc]:
    """The Docs of a DocBin, or of all `.spacy` files below a folder."""
    files = [path] if path.is_file() else _docbins_below(path)
    if not files:
        raise RelextError(
            f"There is no DocBin at {path}. Give a .spacy file or a folder of them; "
            "`python -m spacy relext convert` makes one."
        )
    for file in files:
        try:
            docbin = DocBin().from_disk(file)
        except (ValueError, KeyError, TypeError, zlib.error):
            raise RelextError(
                f"{file} is not a DocBin, or is cut short. Write it again; "
                "`python -m spacy relext convert` makes one from other formats."
            ) from None
        yield from _docs_of(docbin, vocab)


def _docs_of(docbin: DocBin, vocab: Vocab) -> Iterator[Doc]:
    """`docbin.get_docs`, with one call to srsly for many Docs' user data. Each call
    searches all installed packages for decoders, which takes longer than building a short
    Doc, and is repeated in every epoch."""
    packed, docbin.user_data = docbin.user_data, []
    docs = docbin.get_docs(vocab)
    for batch in minibatch(packed, _DOCS_AT_ONCE):
        array = Packer().pack_array_header(len(batch)) + b"".join(
            data or _NO_USER_DATA for data in batch
        )
        unpacked: Any = srsly.msgpack_loads(array, use_list=False)
        for user_data, doc in zip(unpacked, docs, strict=False):
            doc.user_data.update(user_data)
            yield doc
    yield from docs


def _docbins_below(folder: Path) -> list[Path]:
    return sorted(
        file
        for file in folder.rglob("*.spacy")
        if file.is_file()
        and not any(part.startswith(".") for part in file.relative_to(folder).parts)
    )

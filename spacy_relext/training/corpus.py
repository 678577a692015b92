"""Reading DocBins of relations."""

import zlib
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.training import Corpus, Example
from spacy.vocab import Vocab

from ..errors import RelextError
from ..storage import read_annotation
from .survey import NO_RELATIONS_CURE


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
        yield from docbin.get_docs(vocab)


def _docbins_below(folder: Path) -> list[Path]:
    return sorted(
        file
        for file in folder.rglob("*.spacy")
        if file.is_file()
        and not any(part.startswith(".") for part in file.relative_to(folder).parts)
    )

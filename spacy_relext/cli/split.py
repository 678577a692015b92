from collections import Counter
from pathlib import Path
from typing import Annotated

from spacy.vocab import Vocab
from typer import Argument, Option
from wasabi import msg

from ..distant.splitting import PARTS, assign_parts, describe
from ..errors import RelextError
from ..files import new_docbin, require_distinct, staging
from ..training.corpus import read_docs
from ..training.survey import NO_RELATIONS_CURE

_FEW_RELATIONS = 200


def split(
    corpus: Annotated[Path, Argument(help="A .spacy file, or a folder of them")],
    folder: Annotated[Path, Argument(help="Where train, dev and test.spacy go")],
    dev: Annotated[float, Option(help="Share of the documents for dev")] = 0.1,
    test: Annotated[float, Option(help="Share of the documents for test")] = 0.1,
    seed: Annotated[int, Option(help="Seed of the shuffle")] = 0,
) -> None:
    """Divide a corpus into parts that share no document."""
    require_distinct(corpus, *(folder / f"{part}.spacy" for part in PARTS))
    if folder.resolve().is_relative_to(corpus.resolve()):
        raise RelextError(
            f"{folder} is inside the corpus, so the parts would become part of it. "
            "Choose a folder outside."
        )
    vocab = Vocab()
    documents = [describe(doc) for doc in read_docs(corpus, vocab)]
    if not any(n_relations for _, n_relations in documents):
        raise RelextError(f"{corpus} holds no relations. {NO_RELATIONS_CURE}")
    parts = assign_parts(documents, dev=dev, test=test, seed=seed)

    docbins = {part: new_docbin() for part in PARTS}
    n_relations: Counter[str] = Counter()
    docs = read_docs(corpus, vocab)
    for doc, part, (_, number) in zip(docs, parts, documents, strict=True):
        docbins[part].add(doc)
        n_relations[part] += number
    with staging(folder) as scratch:
        for part, docbin in docbins.items():
            docbin.to_disk(scratch / f"{part}.spacy")
    for part, docbin in docbins.items():
        msg.good(
            f"Wrote {len(docbin):,} documents with {n_relations[part]:,} relations to "
            f"{folder / part}.spacy"
        )
    if n_relations["train"] < _FEW_RELATIONS:
        msg.warn(
            f"{n_relations['train']} training relations are too few examples for a "
            "useful model. Expect to need some hundreds."
        )

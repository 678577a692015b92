from pathlib import Path
from typing import Annotated

from typer import Argument, Option
from wasabi import msg

from ..distant.splitting import split_corpus

_FEW_RELATIONS = 200


def split(
    corpus: Annotated[Path, Argument(help="A .spacy file, or a folder of them")],
    folder: Annotated[Path, Argument(help="Where train, dev and test.spacy go")],
    dev: Annotated[float, Option(help="Share of the documents for dev")] = 0.1,
    test: Annotated[float, Option(help="Share of the documents for test")] = 0.1,
    seed: Annotated[int, Option(help="Seed of the shuffle")] = 0,
) -> None:
    """Divide a corpus into parts that share no document."""
    sizes = split_corpus(corpus, folder, dev=dev, test=test, seed=seed)
    for part, (n_docs, n_relations) in sizes.items():
        msg.good(
            f"Wrote {n_docs:,} documents with {n_relations:,} relations to "
            f"{folder / part}.spacy"
        )
    _, n_training = sizes["train"]
    if n_training < _FEW_RELATIONS:
        msg.warn(
            f"{n_training} training relations are too few examples for a "
            "useful model. Expect to need some hundreds."
        )

"""Dividing a corpus into parts that share no document."""

import random
from collections import Counter
from collections.abc import Sequence
from hashlib import blake2b
from pathlib import Path

from spacy.tokens import Doc
from spacy.vocab import Vocab

from ..errors import RelextError
from ..files import new_docbin, require_distinct, staging
from ..storage import read_annotation
from ..training.corpus import read_docs
from ..training.survey import NO_RELATIONS_CURE

PARTS = ("train", "dev", "test")


def split_corpus(
    corpus: Path, folder: Path, *, dev: float, test: float, seed: int
) -> dict[str, tuple[int, int]]:
    """Write the parts, and return each one's numbers of Docs and relations."""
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
    return {part: (len(docbins[part]), n_relations[part]) for part in PARTS}


def describe(doc: Doc) -> tuple[bytes, int]:
    """A key that copies of a text share, and the number of relations."""
    text = doc.text
    n_relations = len(read_annotation(doc, text).relations)
    return blake2b(text.encode(), digest_size=16).digest(), n_relations


def assign_parts(
    documents: Sequence[tuple[bytes, int]], *, dev: float, test: float, seed: int
) -> list[str]:
    """The part of each described document. Those with relations are dealt out first, so
    that every part with a share gets some."""
    if not (0 <= dev < 1 and 0 <= test < 1 and dev + test < 1):
        raise RelextError(
            f"--dev and --test are shares that add up to less than 1, but got {dev} and "
            f"{test}."
        )
    shares = {part: share for part, share in (("dev", dev), ("test", test)) if share}
    related = {key for key, n_relations in documents if n_relations}
    if len(related) <= len(shares):
        raise RelextError(
            f"Too few examples: the corpus has {sum(n for _, n in documents)} relations "
            f"in {len(related)} different documents, and each of its {len(shares) + 1} "
            "parts needs a document of its own. Add text, or align with more facts."
        )
    parts = {}
    shuffler = random.Random(seed)
    for group, at_least in ((related, 1), ({key for key, _ in documents} - related, 0)):
        keys = sorted(group)
        shuffler.shuffle(keys)
        for n_dealt, (part, share) in enumerate(shares.items()):
            reserved = at_least * (len(shares) - n_dealt)
            size = min(max(round(share * len(group)), at_least), len(keys) - reserved)
            parts.update(dict.fromkeys(keys[:size], part))
            keys = keys[size:]
        parts.update(dict.fromkeys(keys, "train"))
    return [parts[key] for key, _ in documents]

"""Dividing a corpus into parts that share no document."""

import random
from collections.abc import Sequence
from hashlib import blake2b

from spacy.tokens import Doc

from ..errors import RelextError
from ..storage import read_annotation

PARTS = ("train", "dev", "test")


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

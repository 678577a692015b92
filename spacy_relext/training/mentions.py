"""What the mention finder learns from an Example."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy
import torch
from spacy.training import Example
from thinc.api import Ops
from thinc.types import Floats3d

from ..annotation.relation import mention_of
from ..candidates.arrays import UNTYPED
from ..candidates.pairs import SentencePairs
from ..candidates.spans import following, possible_spans
from .gold import Gold
from .gradients import with_gradient

# Where nobody marked the mentions, nearly every span is still none. Without any such
# pressure, a corpus that marks only the ends of relations would teach that all are.
_UNMARKED_WEIGHT = 0.05

# An entity type, and whether such a mention belongs in `doc.ents`. A pronoun does not.
MentionClass = tuple[str, bool]


class GoldSpan(NamedTuple):
    start: int
    end: int
    kind: MentionClass


def gold_spans(example: Example, spans_key: str) -> list[GoldSpan]:
    """The reference's span group or else its entities, on the predicted tokens."""
    reference, gold = example.reference, Gold(example)
    ents = gold.moved(*map(mention_of, reference.ents))
    in_entity = {at for start, end, *_ in ents for at in range(start, end)}
    # Such a corpus keeps its entities in the group, or only as the ends of relations.
    has_no_ents = not reference.has_annotation("ENT_IOB")
    found: dict[tuple[int, int], GoldSpan] = {}
    for mention, placed in gold.placed_mentions(SentencePairs(spans_key)).items():
        if placed:
            is_entity = has_no_ents or not in_entity.isdisjoint(range(*mention[:2]))
            kind = mention.type or UNTYPED, is_entity
            found.setdefault(placed[:2], GoldSpan(placed.start, placed.end, kind))
    return list(found.values())


def span_loss(
    examples: Sequence[Example],
    spans_key: str,
    classes: Sequence[MentionClass],
    logits: Floats3d,
    ops: Ops,
) -> tuple[float, Floats3d]:
    """The cross-entropy of all spans, and its gradient."""
    docs, max_tokens = [example.predicted for example in examples], logits.shape[1]
    targets = numpy.zeros(logits.shape[:2], "int64")
    certainty, first = [], 0
    for example in examples:
        spans = gold_spans(example, spans_key)
        certainty.append(_certainty(example, spans, spans_key))
        for start, end, kind in spans:
            if end - start <= max_tokens and kind in classes:
                targets[first + start, end - start - 1] = 1 + classes.index(kind)
        first += len(example.predicted)
    # One token that is known settles every span over it.
    weights = numpy.maximum.accumulate(
        following(numpy.concatenate(certainty), max_tokens), 1
    )
    weights *= possible_spans(docs, max_tokens)

    def loss(tensor: torch.Tensor) -> torch.Tensor:
        wanted, weighting = (
            torch.from_numpy(a).flatten().to(tensor.device) for a in (targets, weights)
        )
        each = torch.nn.functional.cross_entropy(
            tensor.flatten(0, 1), wanted, reduction="none"
        )
        return each @ weighting

    return with_gradient(loss, logits, ops)


def _certainty(
    example: Example, spans: Sequence[GoldSpan], spans_key: str
) -> numpy.ndarray:
    """(n_tokens,): how sure it is that the token is in no further mention."""
    reference, predicted = example.reference, example.predicted
    is_marked = reference.to_array("ENT_IOB") != 0
    if not is_marked.any():
        # A span group alone is complete, as for spaCy's span categorizer.
        is_marked = numpy.full(len(predicted), spans_key in reference.spans)
    elif not is_marked.all():
        is_marked = numpy.array([bool(iob) for iob in example.get_aligned("ENT_IOB")])
    certainty = numpy.full(len(predicted), _UNMARKED_WEIGHT if spans else 0, "float32")
    certainty[slice(None) if is_marked.all() else is_marked] = 1
    for start, end, _ in spans:
        certainty[start:end] = 1
    return certainty

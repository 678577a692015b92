"""A corpus reader that keeps bags whole.

An Example joins the windows of one bag, and only that bag's pairs are judged in it. So no
batcher, shuffle or `accumulate_gradient` can split a bag, and documents that share pairs
are not chained into one batch.
"""

import random
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy
from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.training import Example

from ..bags import BagKey, bag_keys
from ..candidates import SentencePairs
from ..errors import RelextError
from ..relation import set_relations
from .corpus import create_corpus_reader
from .gold import Gold
from .survey import check_reach

_ENTITY_ATTRS = ["ENT_IOB", "ENT_TYPE", "ENT_KB_ID"]

# Doc, first token, end token.
_Window = tuple[int, int, int]
# First token, end token, type, id.
_End = tuple[int, int, int, int]


class _Member(NamedTuple):
    window: _Window
    head: _End
    tail: _End
    labels: Sequence[str]


def create_bag_reader(
    path: str | Path | None,
    *,
    limit: int = 0,
    max_bag_size: int = 16,
    component: str = "relation_extractor",
) -> Callable[[Language], Iterator[Example]]:
    """max_bag_size: a bag of more pairs is replaced by a random sample of this many.
    component: the pipe whose `candidates` setting says what the pairs are."""
    if max_bag_size < 1:
        raise RelextError(f"max_bag_size must be at least 1, but got {max_bag_size}.")
    read = create_corpus_reader(path, limit=limit)
    return partial(_read_bags, read=read, max_bag_size=max_bag_size, component=component)


def _read_bags(
    nlp: Language,
    *,
    read: Callable[[Language], Iterator[Example]],
    max_bag_size: int,
    component: str,
) -> Iterator[Example]:
    if component not in nlp.component_names:
        raise RelextError(
            f"The bag reader's component is '{component}', but the pipeline has only "
            f"{nlp.component_names}. Set it to the name of the relation pipe."
        )
    finder = nlp.get_pipe(component).candidates  # type: ignore[attr-defined]
    docs = [example.reference for example in read(nlp)]
    # Bags with the same windows share an Example, and so one encoding of the words.
    by_windows: defaultdict[tuple[_Window, ...], list[_Member]] = defaultdict(list)
    for members in _bags(docs, finder, component).values():
        if len(members) > max_bag_size:
            members = random.sample(members, max_bag_size)
        by_windows[tuple(sorted({member.window for member in members}))] += members
    for windows, members in by_windows.items():
        reference = _joined(docs, windows, members, finder)
        yield Example(nlp.make_doc(reference.text), reference)


def _bags(
    docs: Sequence[Doc], finder: SentencePairs, component: str
) -> dict[BagKey, list[_Member]]:
    bags = defaultdict(list)
    n_relations = n_reachable = 0
    for index, doc in enumerate(docs):
        gold = Gold(Example(doc, doc))
        labels = defaultdict(list)
        for pair, label in sorted(gold.triples):
            labels[pair].append(label)
        found = finder([gold.layout(finder)])
        windows = [(index, start, end) for _, start, end in found.windows.tolist()]
        columns = (*found.mentions.T[1:], found.types, found.kb_ids)
        ends = list(zip(*(column.tolist() for column in columns), strict=True))
        for key, window, (head, tail), pair in zip(
            bag_keys(found, first_doc=index),
            found.pair_windows.tolist(),
            found.pairs.tolist(),
            map(tuple, found.pair_offsets.tolist()),
            strict=True,
        ):
            if gold.is_judged(pair):
                own = labels.get(pair, ())
                bags[key].append(_Member(windows[window], ends[head], ends[tail], own))
                n_reachable += len(own)
        n_relations += len(gold.triples)
    check_reach(component, n_relations, n_reachable)
    return bags


def _joined(
    docs: Sequence[Doc],
    windows: Sequence[_Window],
    members: Sequence[_Member],
    finder: SentencePairs,
) -> Doc:
    """One sentence for each window, with its entities and the members' judgements."""
    words: list[str] = []
    spaces, shifts, entities = [], {}, []
    is_start: list[bool | int | None] = []
    for window in windows:
        index, start, end = window
        tokens = docs[index][start:end]
        shifts[window] = len(words) - start
        words += [token.text for token in tokens]
        spaces += [bool(token.whitespace_) for token in tokens[:-1]] + [True]
        is_start += [token.i == start for token in tokens]
        entities += [(token.ent_iob, token.ent_type, token.ent_kb_id) for token in tokens]
    joined = Doc(docs[0].vocab, words=words, spaces=spaces, sent_starts=is_start)
    joined.from_array(_ENTITY_ATTRS, numpy.array(entities, "uint64"))  # type: ignore[arg-type]

    def moved(window: _Window, start: int, end: int, label: int, kb_id: int) -> Span:
        shift = shifts[window]
        return Span(joined, start + shift, end + shift, label, kb_id=kb_id)

    if finder.spans_key is not None:
        joined.spans[finder.spans_key] = [
            moved(window, span.start, span.end, span.label, span.kb_id)
            for window in windows
            for span in finder.spans(docs[window[0]])
            if window[1] <= span.start < span.end <= window[2]
        ]
    pairs = [(moved(m.window, *m.head), moved(m.window, *m.tail)) for m in members]
    relations = [
        (*pair, label)
        for pair, member in zip(pairs, members, strict=True)
        for label in member.labels
    ]
    set_relations(joined, relations, judged=pairs)
    return joined

import json

import pytest
from spacy.training import Example

from spacy_relext import RelextError, get_judged

from ..helpers import train, triples

SENTENCE = {
    "tokens": ["We", "compare", "graph", "parsers", "with", "taggers"],
    "entities": [
        {"type": "Method", "start": 2, "end": 4},
        {"type": "Term", "start": 2, "end": 3},
        {"type": "Method", "start": 5, "end": 6},
    ],
    "relations": [
        {"type": "Compare", "head": 2, "tail": 0},
        {"type": "Used-for", "head": 1, "tail": 0},
    ],
}


def read_with(read, **changes):
    return read("spert", json.dumps([{**SENTENCE, **changes}]))


def test_nested_entities_are_in_a_span_group(read):
    (doc,), _ = read_with(read)
    assert [ent.text for ent in doc.ents] == ["graph parsers", "taggers"]
    assert [(span.text, span.label_) for span in doc.spans["sc"]] == [
        ("graph", "Term"),
        ("graph parsers", "Method"),
        ("taggers", "Method"),
    ]
    assert triples(doc) == [
        ("graph", "Used-for", "graph parsers"),
        ("taggers", "Compare", "graph parsers"),
    ]
    assert get_judged(doc) is None


def test_nested_and_symmetric_relations_are_learned(read, nlp):
    (gold,), _ = read_with(read)
    settings = {
        "candidates": {"spans_key": "sc"},
        "schema": [{"label": "Compare", "symmetric": True}],
    }
    nlp.add_pipe("relation_extractor", config=settings)
    examples = [Example(nlp.make_doc(gold.text), gold)]
    train(nlp, examples)
    assert nlp.evaluate(examples)["rel_gold_micro_f"] == 1
    doc = nlp.make_doc(gold.text)
    doc.spans["sc"] = [
        doc.char_span(s.start_char, s.end_char, s.label_) for s in gold.spans["sc"]
    ]
    assert triples(nlp(doc)) == [
        ("graph", "Used-for", "graph parsers"),
        ("graph parsers", "Compare", "taggers"),
    ]


def test_a_repeated_entity_passes_its_relations_to_the_first(read):
    entities = [*SENTENCE["entities"], {"type": "Tool", "start": 5, "end": 6}]
    relations = [{"type": "Uses", "head": 3, "tail": tail} for tail in (1, 2)]
    (doc,), tally = read_with(read, entities=entities, relations=relations)
    assert triples(doc) == [("taggers", "Uses", "graph")]
    assert tally.dropped == {
        "mentions on the same words as another": 1,
        "relations without two different ends": 1,
    }


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"relations": [{"type": "Uses", "head": -1, "tail": 0}]}, "not listed"),
        ({"relations": [{"type": "Uses", "head": 0, "tail": 3}]}, "not listed"),
        ({"relations": [{"type": None, "head": 0, "tail": 1}]}, "not a name"),
        ({"entities": [{"type": "Term", "start": 5, "end": 7}]}, "outside the text"),
    ],
)
def test_a_bad_record_is_named(read, changes, message):
    with pytest.raises(RelextError, match=f"sentence 0.*{message}"):
        read_with(read, **changes)


def test_scierc(read, real_data):
    docs, _ = read("spert", real_data / "scierc" / "dev.json")
    assert sum(len(triples(doc)) for doc in docs) == 455

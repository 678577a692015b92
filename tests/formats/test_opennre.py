import json

import pytest

from spacy_relext import RelextError

from ..helpers import judged, load_docs, triples

TEXT = "Ada left Leeds for Oslo"
ADA = {"name": "Ada", "id": "m.1", "pos": [0, 3]}
LEEDS = {"name": "Leeds", "id": "m.2", "pos": [9, 14]}
OSLO = {"name": "Oslo", "id": "m.3", "pos": [19, 23]}


def line(relation, h=ADA, t=LEEDS, **more):
    return {"text": TEXT, "h": h, "t": t, "relation": relation, **more}


def lines(*records, write=json.dumps):
    return "".join(f"{write(record)}\n" for record in records)


@pytest.mark.parametrize("write", [json.dumps, repr])
def test_the_lines_of_a_text_become_one_doc(read, write):
    other = {**line("NA"), "text": "Ada left Leeds"}
    records = line("born"), other, line("lived"), line("born"), line("NA", t=OSLO)
    (doc, _), tally = read("opennre", lines(*records, write=write))
    assert triples(doc) == [("Ada", "born", "Leeds"), ("Ada", "lived", "Leeds")]
    assert judged(doc) == [("Ada", "Leeds"), ("Ada", "Oslo")]
    assert [ent.kb_id_ for ent in doc.ents] == ["m.1", "m.2", "m.3"]
    assert tally.first_dropped == {"records that repeat another": "line 4"}


def test_a_mention_with_two_ids_keeps_both_bags(read):
    docs, _ = read("opennre", lines(line("born"), line("NA", t={**LEEDS, "id": "m.9"})))
    assert [doc.ents[1].kb_id_ for doc in docs] == ["m.2", "m.9"]


def test_a_list_of_relations(read):
    (doc,), _ = read("opennre", lines(line("a", anno_relation_list=["a", "b"])))
    assert [label for _, label, _ in triples(doc)] == ["a", "b"]


def test_token_offsets_and_a_suffix_as_the_direction(read):
    ends = {"h": {"pos": [0, 1]}, "t": {"pos": [2, 4]}}
    records = [
        {"token": ["smoke", verb, "grass", "fire"], **ends, "relation": relation}
        for verb, relation in (("from", "Cause(e2,e1)"), ("and", "Other"))
    ]
    (related, other), _ = read("opennre", lines(*records))
    assert triples(related) == [("grass fire", "Cause", "smoke")]
    assert (triples(other), len(judged(other))) == ([], 2)


def test_a_name_that_is_not_at_its_position(read):
    _, tally = read("opennre", lines(line("born", t={**LEEDS, "name": "Oslo"})))
    assert "'Oslo' has the position of 'Leeds'" in tally.warnings[0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (lines(line("born"))[:-9], "not one whole JSON object"),
        ("__import__('os')\n", "not one whole JSON object"),
        ('{"text": "a"}\n', "no 'relation'"),
        (lines(line("born", t={"pos": [9, 99]})), "outside the text"),
    ],
)
def test_refuses(read, text, message):
    with pytest.raises(RelextError, match=f"line 2.*{message}"):
        read("opennre", lines(line("born")) + text)


def test_a_further_name_for_no_relation(spacy_cli, nlp, tmp_path):
    source, output = tmp_path / "lines.txt", tmp_path / "out.spacy"
    source.write_text(lines(line("born"), line("none", t=OSLO)))
    options = "--format", "opennre", "--no-relation", "none"
    spacy_cli("relext", "convert", source, output, *options)
    (doc,) = load_docs(output, nlp)
    assert (len(triples(doc)), len(judged(doc))) == (1, 2)


@pytest.mark.parametrize("name", ["semeval-tokens.txt", "chinese-text.jsonl"])
def test_real_files_keep_every_relation(read, real_data, name):
    path = real_data / "exports" / "opennre" / name
    expected = set()
    for record in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
        if record["relation"] not in ("Other", "unknown"):
            text = record.get("text") or " ".join(record["token"])
            expected.add(
                (text, *record["h"]["pos"], *record["t"]["pos"], record["relation"])
            )
    docs, _ = read("opennre", path)
    assert sum(len(triples(doc)) for doc in docs) == len(expected)

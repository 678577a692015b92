import pytest

from spacy_relext import RelextError, get_judged

from ..helpers import judged, load_docs, triples


def row(head, tail, label, text, ids="/m/1\t/m/2"):
    return f"{ids}\t{head}\t{tail}\t{label}\t{text} ###END### \n"


BORN = row("Ada_Berg", "Leeds", "born", "Leeds is old. Ada_Berg was born there.")


@pytest.mark.parametrize("text", [BORN, "\ufeff" + BORN.replace("\n", "\r\n\r\n")])
def test_a_row_is_one_window_with_one_judged_order(read, text):
    (doc,), _ = read("gids", text)
    assert [sent.text for sent in doc.sents] == ["Leeds is old. Ada Berg was born there."]
    assert triples(doc) == [("Ada Berg", "born", "Leeds")]
    assert judged(doc) == [("Ada Berg", "Leeds")]
    assert [ent.kb_id_ for ent in doc.ents] == ["/m/2", "/m/1"]


@pytest.mark.parametrize(
    ("text", "tail", "start"),
    [
        ("Ada left New_York for York", "York", 22),
        ("Ada left New_York for York, once", "York", 22),
        ("Ada saw Yorkshire", "Yorkshire", 8),
    ],
)
def test_a_name_is_found_as_a_whole_word_first(read, text, tail, start):
    (doc,), _ = read("gids", row("Ada", "York", "NA", text))
    assert (triples(doc), judged(doc)) == ([], [("Ada", tail)])
    assert doc.ents[1].start_char == start


def test_a_missing_name_is_counted(read):
    docs, tally = read("gids", BORN + row("Ada", "Oslo", "NA", "Ada stayed home."))
    assert len(docs) == 1
    assert tally.first_dropped == {"records whose text lacks one of the names": "line 2"}


@pytest.mark.parametrize(
    ("text", "message"), [(BORN[:-15], "cut short"), ("a,b,c\n", "6 filled columns")]
)
def test_refuses(read, text, message):
    with pytest.raises(RelextError, match=f"line 2: .*{message}"):
        read("gids", BORN + text)


def test_the_real_corpus_is_held_out_by_bag(spacy_cli, nlp, real_data, tmp_path):
    parts = tmp_path / "train.spacy", tmp_path / "dev.spacy"
    source = real_data / "gids" / "dev.tsv"
    spacy_cli("relext", "convert", source, parts[0], "--dev", parts[1], "--format", "gids")
    train, dev = (
        {(a.kb_id_, b.kb_id_) for doc in load_docs(path, nlp) for a, b in get_judged(doc)}
        for path in parts
    )
    assert train.isdisjoint(dev)
    assert (len(train), len(dev)) == (973, 109)

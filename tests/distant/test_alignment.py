from contextlib import closing

import pytest

from spacy_relext import RelextError, get_judged
from spacy_relext.distant.alignment import Aligner
from spacy_relext.distant.index import Index, write_index
from spacy_relext.distant.wikidata import read_wikidata
from spacy_relext.tally import Tally

from ..helpers import triples
from .dumps import ENTITIES, export, page, wikidata

ADA = "Ada Byrne (poet)"


@pytest.fixture
def align(nlp, tmp_path):
    def run(xml):
        tally = Tally()
        (tmp_path / "kb.json").write_text(wikidata(*ENTITIES))
        (tmp_path / "wiki.xml").write_text(xml, encoding="utf-8")
        entries = read_wikidata(tmp_path / "kb.json", "en", Tally())
        write_index(tmp_path / "index", entries, "enwiki")
        with closing(Index(tmp_path / "index")) as index:
            return list(Aligner(index, nlp, tally).align(tmp_path / "wiki.xml")), tally

    return run


def test_links_redirects_and_the_subject(align):
    text = (
        "[[Datei:a.png|A [[Leeds]] view]]'''Ada M. Byrne''' was born in [[loidis]]. "
        "She wrote in [[Leeds]].\n\nByrne saw [[New_York|the city]] and [[Oslo]]."
    )
    pages = page(ADA, text), page("Loidis", redirect="Leeds"), page("Talk:A", text, 1)
    (doc,), tally = align(export(*pages))
    assert [sent.text for sent in doc.sents] == [
        "Ada M. Byrne was born in loidis.",
        "Byrne saw the city and Oslo.",
    ]
    assert [(ent.text, ent.label_, ent.kb_id_) for ent in doc.ents] == [
        ("Ada M. Byrne", "PERSON", "Q1"),
        ("loidis", "GPE", "Q2"),
        ("Byrne", "PERSON", "Q1"),
        ("the city", "GPE", "Q3"),
    ]
    assert triples(doc) == [("Ada M. Byrne", p, "loidis") for p in ("P19", "P20")]
    assert get_judged(doc) is None
    assert tally.dropped == {
        "links to a page that the index lacks": 1,
        "sentences with fewer than two mentions": 1,
        "pages that are not articles": 1,
    }


def test_other_names_are_neither_the_subject_nor_outside_entities(align):
    text = "In May 1921 Addie met Tom Byrne and [[Ian Byrne]] at Byrne Hall, [[Leeds]]."
    (doc,), _ = align(export(page(ADA, text)))
    assert [ent.text for ent in doc.ents] == ["Addie", "Leeds"]
    missing = [token.text for token in doc if not token.ent_iob_]
    assert missing == ["Tom", "Byrne", "Ian", "Byrne", "Byrne", "Hall"]


def test_a_redirect_with_its_own_item_is_that_item(align):
    pages = page("Other", "[[Leeds]], [[New York]]"), page("Leeds", redirect="New York")
    (doc,), _ = align(export(*pages))
    assert [ent.kb_id_ for ent in doc.ents] == ["Q2", "Q3"]


def test_a_link_holds_its_sentence_together(align):
    (doc,), _ = align(export(page(ADA, "Byrne loved [[Leeds|Hurrah! Leeds]] dearly.")))
    assert len(triples(doc)) == 2


def test_another_wiki_is_noticed(align):
    _, tally = align(export(page("A")).replace("enwiki", "dewiki"))
    assert "is from dewiki" in tally.warnings[0]


@pytest.mark.parametrize(
    ("xml", "message"),
    [
        (export(page(ADA))[:-20], "cut short"),
        ("", "not whole XML"),
        (wikidata(*ENTITIES), "Give a MediaWiki export"),
        ("<html></html>", "<html> at its root"),
    ],
    ids=["cut", "empty", "json", "html"],
)
def test_bad_dumps(align, xml, message):
    with pytest.raises(RelextError, match=message):
        align(xml)

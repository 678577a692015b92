import bz2
import gzip
from contextlib import closing

import pytest

from spacy_relext import RelextError
from spacy_relext.distant.index import Index, Item, write_index
from spacy_relext.distant.wikidata import read_wikidata
from spacy_relext.tally import Tally

from .dumps import ENTITIES, item, statement, wikidata

DUMP = wikidata(*ENTITIES).encode()


def indexed(dump, folder):
    tally = Tally()
    write_index(folder / "index.db", read_wikidata(dump, "en", tally), "enwiki")
    return closing(Index(folder / "index.db")), tally


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("dump.json", DUMP),
        ("dump.json", b"\xef\xbb\xbf" + DUMP.replace(b"\n", b"\r\n\r\n")),
        ("dump.jsonl", DUMP[2:-2].replace(b",\n", b"\n")),
        ("dump.json.gz", gzip.compress(DUMP)),
        ("dump.json.bz2", bz2.compress(DUMP[:99]) + bz2.compress(DUMP[99:])),
    ],
    ids=["plain", "windows", "lines", "gz", "multistream"],
)
def test_look_ups(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    opened, tally = indexed(tmp_path / name, tmp_path)
    with opened as index:
        title = "Ada Byrne (poet)"
        assert index.item_titled(title) == Item("Q1", title, "PERSON", ["Addie"])
        assert index.item_titled("Nowhere") is None
        assert index.properties_between("Q1", "Q2") == ["P19", "P20"]
        assert index.properties_between("Q2", "Q1") == []
        assert index.property_names() == {"P19": "place of birth"}
    assert tally.dropped == {"entities with no article in enwiki": 1}
    assert tally.warnings == []


def test_only_current_item_values_are_facts(tmp_path):
    entity = item("Q1", "Ada")
    lexeme = {"mainsnak": {"datavalue": {"value": {"entity-type": "lexeme", "id": "L2"}}}}
    unknown = {"mainsnak": {"snaktype": "somevalue"}}
    entity["claims"] = {"P1": [statement("Q2", "deprecated"), lexeme, unknown]}
    (tmp_path / "dump.json").write_text(wikidata(entity))
    tally = Tally()
    assert len(list(read_wikidata(tmp_path / "dump.json", "en", tally))) == 1
    assert sorted(tally.dropped.values()) == [1, 2]


def test_the_first_lines_of_a_dump_are_read_with_a_warning(tmp_path):
    (tmp_path / "dump.json").write_bytes(b"\n".join(DUMP.splitlines()[:3]))
    tally = Tally()
    list(read_wikidata(tmp_path / "dump.json", "en", tally))
    assert tally.counts["items indexed"] == 2
    assert "only the start" in tally.warnings[0]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("dump.json", DUMP[:-30], "line 6.*cut short"),
        ("dump.json", b"<mediawiki>", "Give a JSON dump"),
        ("dump.json", b"", "None of the 0 entities"),
        ("dump.json", gzip.compress(DUMP), "end its name in .gz"),
        ("dump.json.gz", gzip.compress(DUMP)[:-30], "cut short"),
        ("dump.json.bz2", DUMP, "compressed as its name says"),
    ],
    ids=["cut", "xml", "empty", "unnamed gz", "cut gz", "not bz2"],
)
def test_a_bad_dump_leaves_the_old_index(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    (tmp_path / "index.db").write_text("old")
    with pytest.raises(RelextError, match=message):
        indexed(tmp_path / name, tmp_path)
    assert (tmp_path / "index.db").read_text() == "old"
    assert len(list(tmp_path.iterdir())) == 2


@pytest.mark.parametrize("kept", [0, 100, 5000, -4096, -100])
def test_an_index_that_is_cut_short(tmp_path, kept):
    path = tmp_path / "index.db"
    write_index(path, [], "enwiki")
    path.write_bytes(path.read_bytes()[:kept])
    with pytest.raises(RelextError, match="not an index, or is cut short"):
        Index(path)


@pytest.mark.parametrize(
    "name", ["wikidata-100-items.json.bz2", "wikidata-2015-1000-entities.json.bz2"]
)
def test_real_dumps(real_data, tmp_path, name):
    opened, _ = indexed(real_data / "wikimedia" / name, tmp_path)
    with opened as index:
        belgium = index.item_titled("Belgium")
        assert (belgium.id, belgium.type) == ("Q31", "GPE")
        assert "P47" in index.properties_between("Q31", "Q183")

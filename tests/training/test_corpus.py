import pytest
from spacy.training import Corpus

from spacy_relext import RelextError
from spacy_relext.training.corpus import create_corpus_reader, read_docs

from ..helpers import SENTENCES, annotated, example, save_docs, triples

FAR_APART = ("[Ada:PER] left. [Leeds:LOC] wept for [Bob:PER].", [(0, 1, "born_in")])


@pytest.fixture
def docs(nlp):
    return [annotated(nlp, *sentence) for sentence in SENTENCES]


def test_reads_a_folder_and_presets_no_entities(nlp, docs, tmp_path):
    save_docs(tmp_path / "b.spacy", docs[2:])
    save_docs(tmp_path / "a.spacy", docs[:2])
    examples = list(create_corpus_reader(tmp_path)(nlp))
    assert [triples(eg.reference) for eg in examples] == list(map(triples, docs))
    assert not any(eg.predicted.has_annotation("ENT_IOB") for eg in examples)
    assert len(list(create_corpus_reader(tmp_path, limit=3)(nlp))) == 3


@pytest.mark.parametrize("store_user_data", [True, False])
def test_every_doc_of_a_long_docbin_gets_its_own_user_data(nlp, store_user_data, tmp_path):
    docs = [nlp.make_doc(str(number)) for number in range(600)]
    for doc in docs[::7]:
        doc.user_data["._.", "own", 0, 1] = (doc.text, None)
    path = save_docs(tmp_path / "train.spacy", docs, store_user_data=store_user_data)
    assert [(doc.text, doc.user_data) for doc in read_docs(path, nlp.vocab)] == [
        (doc.text, doc.user_data if store_user_data else {}) for doc in docs
    ]


@pytest.mark.parametrize("reader", [create_corpus_reader, Corpus])
def test_docbin_without_user_data(nlp, docs, reader, tmp_path):
    path = save_docs(tmp_path / "train.spacy", docs, store_user_data=False)
    nlp.add_pipe("relation_extractor")
    with pytest.raises(RelextError, match=r"no relations.*store_user_data=True"):
        nlp.initialize(lambda: reader(path)(nlp))


@pytest.mark.parametrize("damage", [lambda data: data[:50], lambda _: b"", lambda _: b"{}"])
def test_damaged_docbin(nlp, docs, damage, tmp_path):
    path = save_docs(tmp_path / "train.spacy", docs)
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(RelextError, match="not a DocBin, or is cut short"):
        list(create_corpus_reader(path)(nlp))


def test_missing_docbin(nlp, tmp_path):
    with pytest.raises(RelextError, match="There is no DocBin"):
        list(create_corpus_reader(tmp_path / "absent.spacy")(nlp))


def test_relations_out_of_reach(nlp):
    nlp.add_pipe("relation_extractor")
    with pytest.raises(RelextError, match="1 of the 1 gold relations"):
        nlp.initialize(lambda: [example(nlp, *FAR_APART)])
    with pytest.warns(UserWarning, match="1 of the 2 gold relations"):
        nlp.initialize(lambda: [example(nlp, *FAR_APART), example(nlp, *SENTENCES[0])])


def test_no_negatives(nlp):
    nlp.add_pipe("relation_extractor")
    with pytest.warns(UserWarning, match="find a relation everywhere"):
        nlp.initialize(lambda: [example(nlp, *SENTENCES[0], judged=[])])

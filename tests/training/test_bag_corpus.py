import pytest

from spacy_relext import RelextError, get_judged
from spacy_relext.training.bag_corpus import create_bag_reader

from ..helpers import annotated, judged, save_docs, slot, triples

BORN = "[Ada:PER:1] was born in [Leeds:LOC:2].", [(0, 1, "born_in")]
CROWDED = (
    "It rained. [Tom:PER:3] met [Berg:PER:1] in [Leeds:LOC:2] with [someone:PER].",
    [(1, 2, "born_in")],
)


@pytest.fixture
def read(nlp, tmp_path):
    nlp.add_pipe("relation_extractor", config={"model": {"bags": slot("AtLeastOne")}})

    def run(*sentences, **settings):
        docs = [annotated(nlp, *sentence) for sentence in sentences]
        path = save_docs(tmp_path / "corpus.spacy", docs)
        return list(create_bag_reader(path, **settings)(nlp))

    return run


def bags_in(example):
    return {(head.kb_id_, tail.kb_id_) for head, tail in get_judged(example.reference)}


def test_a_bag_from_two_documents_is_one_example(read):
    examples = read(BORN, CROWDED)
    (bag,) = (eg.reference for eg in examples if ("1", "2") in bags_in(eg))
    assert [sent.text for sent in bag.sents] == [
        "Ada was born in Leeds.",
        "Tom met Berg in Leeds with someone.",
    ]
    assert triples(bag) == [("Ada", "born_in", "Leeds"), ("Berg", "born_in", "Leeds")]
    # The other pairs stay as context, and are judged in another Example.
    assert len(bag.ents) == 6
    assert ("Tom", "Berg") not in judged(bag)
    assert sum(len(judged(eg.reference)) for eg in examples) == 2 + 4 * 3


def test_unjudged_pairs_join_no_bag(read):
    unjudged = "[Ada:PER:1] hated [Leeds:LOC:2].", [], []
    (example,) = read((*BORN, [(0, 1)]), unjudged)
    assert judged(example.reference) == [("Ada", "Leeds")]


@pytest.mark.parametrize("kb_id", ["", ":NIL"])
def test_pairs_without_ids_are_bags_of_their_own(read, kb_id):
    sentence = f"[Ada:PER{kb_id}] was born in [Leeds:LOC:2].", BORN[1]
    assert len(read(sentence, sentence)) == 2


def test_a_huge_bag_is_sampled_anew(read):
    sentences = [(f"{n}: {BORN[0]}", BORN[1], []) for n in range(30)]
    (first,), (second,) = (read(*sentences, max_bag_size=4) for _ in range(2))
    assert len(triples(first.reference)) == 4
    assert first.text != second.text


def test_the_loss_is_the_bags_whatever_the_batches(read, nlp):
    examples = read(BORN, CROWDED)
    nlp.initialize(lambda: examples)
    pipe = nlp.get_pipe("relation_extractor")
    embedding = pipe.model.get_ref("tok2vec").shims[0].module
    embedding.word_dropout = embedding.feature_dropout = 0
    apart = sum(pipe.update([example])[pipe.name] for example in examples)
    assert pipe.update(examples)[pipe.name] == pytest.approx(apart, rel=1e-4)


def test_warns_of_bags_that_batches_would_split(read, nlp):
    examples = read(BORN) + read(CROWDED)
    with pytest.warns(UserWarning, match="BagCorpus"):
        nlp.initialize(lambda: examples)


@pytest.mark.parametrize(
    ("settings", "message"),
    [({"max_bag_size": 0}, "at least 1"), ({"component": "other"}, "has only")],
)
def test_refuses(read, settings, message):
    with pytest.raises(RelextError, match=message):
        read(BORN, **settings)

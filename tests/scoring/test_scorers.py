import pytest
from spacy.training import Example

from spacy_relext.scoring.scorers import score_relations, score_semeval

from ..helpers import SENTENCES, annotated, example, with_entities

THREE = "[Ada:P] met [Bob:P] and [Eve:P]."


def scored(nlp, predicted, gold, judged=None):
    return Example(annotated(nlp, THREE, predicted), annotated(nlp, THREE, gold, judged))


def test_micro_and_macro(nlp):
    predicted = [(0, 1, "a"), (2, 0, "a"), (1, 2, "b"), (0, 1, "c")]
    scores = score_relations(
        [scored(nlp, predicted, [(0, 1, "a"), (0, 2, "a"), (1, 2, "b")])]
    )
    assert scores["rel_micro_p"] == pytest.approx(2 / 4)
    assert scores["rel_micro_r"] == pytest.approx(2 / 3)
    assert scores["rel_micro_f"] == pytest.approx(4 / 7)
    assert scores["rel_macro_f"] == pytest.approx((0.5 + 1 + 0) / 3)
    assert scores["rel_per_type"]["a"] == pytest.approx({"p": 0.5, "r": 0.5, "f": 0.5})


def test_unjudged_pairs_are_not_scored(nlp):
    predicted = [(0, 1, "a"), (1, 0, "a"), (0, 2, "a")]
    never_annotated = Example(annotated(nlp, THREE, predicted), with_entities(nlp, THREE))
    examples = [scored(nlp, predicted, [(0, 1, "a")], judged=[(1, 0)]), never_annotated]
    assert score_relations(examples)["rel_micro_p"] == pytest.approx(1 / 2)
    with pytest.warns(UserWarning, match="store_user_data"):
        assert score_relations([never_annotated])["rel_micro_f"] is None


def test_what_was_never_a_candidate_is_a_miss(trained):
    marked = SENTENCES[0][0] + " [Oslo:LOC] wept."
    relations = [(0, 1, "born_in"), (0, 2, "born_in"), (0, 1, "never_seen")]
    scores = trained.evaluate([example(trained, marked, relations)])
    assert scores["rel_gold_micro_p"] == 1
    assert scores["rel_gold_micro_r"] == pytest.approx(1 / 3)
    # This pipeline finds no entities of its own.
    assert scores["rel_micro_r"] == 0


@pytest.mark.parametrize(("number", "official"), [(1, "64.09"), (2, "6.35")])
def test_semeval_equals_the_official_scorer(nlp, real_data, number, official):
    def read(name):
        path = real_data / "semeval2010" / "scorer-examples" / f"{name}{number}.txt"
        return dict(line.split() for line in path.read_text().splitlines())

    def doc(answer):
        label, _, order = answer.partition("(")
        pair = (0, 1) if order == "e1,e2)" else (1, 0)
        relations = [(*pair, label)] if order else []
        return annotated(nlp, "[a:X] [b:X]", relations, judged=[(0, 1), (1, 0)])

    answers = read("proposed_answer")
    examples = [
        Example(doc(answers.get(item, "Other")), doc(truth))
        for item, truth in read("answer_key").items()
    ]
    assert f"{100 * score_semeval(examples)['rel_semeval_f']:.2f}" == official


@pytest.mark.parametrize(("score", "expected"), [(0.9, 1), (0.5, 0)])
def test_semeval_takes_one_answer_a_pair(nlp, score, expected):
    predicted = [(0, 1, "a", score), (1, 0, "a", 0.7)]
    assert (
        score_semeval([scored(nlp, predicted, [(0, 1, "a")])])["rel_semeval_f"] == expected
    )

import pytest
import spacy
import torch
from torch.distributions import Bernoulli, Categorical, kl_divergence

from spacy_relext import RelextError
from spacy_relext.nn.objectives import Sigmoid, Softmax

from ..helpers import (
    ONE_LABEL_SENTENCES,
    assert_has_learned,
    example,
    slot,
    train,
    training_examples,
)

NAME = "relation_extractor"
STEADY = slot("TokenEmbed", word_dropout=0.0, feature_dropout=0.0)


@pytest.mark.parametrize(
    ("objective", "distribution"), [(Sigmoid(), Bernoulli), (Softmax(), Categorical)]
)
def test_disagreement_is_the_divergence_both_ways(objective, distribution):
    logits = torch.randn(2, 5, 3)
    first, second = (distribution(logits=reading) for reading in logits)
    expected = (kl_divergence(first, second) + kl_divergence(second, first)).sum()
    torch.testing.assert_close(objective.disagreement(*logits), expected)


def first_update(drop, **model):
    """The loss, and the gradient of the classifier."""
    spacy.util.fix_random_seed(0)
    nlp = spacy.blank("en")
    pipe = nlp.add_pipe(NAME, config={"model": {"tok2vec": STEADY, **model}})
    examples = training_examples(nlp, ONE_LABEL_SENTENCES)
    nlp.initialize(lambda: examples)
    loss = pipe.update(examples, drop=drop)[NAME]
    return loss, pipe.model.shim.module.classifier.classes.weight.grad


@pytest.mark.parametrize("fold", [False, True])
def test_each_pair_is_compared_with_its_own_second_reading(fold):
    once, _ = first_update(0.0, fold_direction=fold)
    twice, _ = first_update(0.0, fold_direction=fold, consistency=1000.0)
    assert twice == pytest.approx(2 * once, rel=1e-4)


def test_disagreement_counts_by_its_weight():
    low, middle, high = (first_update(0.5, consistency=w) for w in (100.0, 200.0, 300.0))
    assert middle[0] > low[0]
    assert high[0] - middle[0] == pytest.approx(middle[0] - low[0], rel=1e-3)
    assert not torch.allclose(low[1], high[1])


def test_a_batch_without_pairs(nlp):
    nlp.add_pipe(NAME, config={"model": {"consistency": 1.0}})
    nlp.initialize(lambda: training_examples(nlp))
    assert nlp.update([example(nlp, "[Ada:PER] sleeps.", [])]) == {NAME: 0}


@pytest.mark.filterwarnings("ignore:.*a bag of its own")
@pytest.mark.parametrize("form", ["listener", "bags", "masked", "transformer"])
def test_other_models_learn_with_it(nlp, form, tiny_bert):
    model = {
        "listener": {
            "tok2vec": {"@architectures": "spacy.Tok2VecListener.v1", "width": 96}
        },
        "bags": {"bags": slot("SelectiveAttention"), "objective": slot("Softmax")},
        "masked": {"mask_entities": True},
        "transformer": {"tok2vec": slot("MarkedTransformer", name=str(tiny_bert))},
    }[form]
    if form == "listener":
        nlp.add_pipe("tok2vec")
    nlp.add_pipe(NAME, config={"model": {"consistency": 1.0, **model}})
    train(nlp, training_examples(nlp, ONE_LABEL_SENTENCES))
    assert_has_learned(nlp, ONE_LABEL_SENTENCES)


def test_a_negative_weight_is_refused(nlp):
    with pytest.raises(RelextError, match="0 or more"):
        nlp.add_pipe(NAME, config={"model": {"consistency": -1.0}})

"""Both kinds of multi-instance learning against their equations, one bag at a time."""

import pytest
import torch
from torch.testing import assert_close

from spacy_relext.models import slots
from spacy_relext.nn.bags import AtLeastOne, SelectiveAttention
from spacy_relext.nn.classifier import LinearClassifier

# A bag's pairs need not be adjacent.
BAGS = torch.tensor([0, 1, 0, 2, 1, 0, 3, 3])
LABELS = [[1], [], [0], [0, 2]]
N_LABELS = 3
IS_TRUE = torch.tensor([[label in own for label in range(N_LABELS)] for own in LABELS])
IS_KNOWN = torch.ones_like(IS_TRUE)


def best_pair(aggregator, classifier, vectors, wanted, scores):
    return max(vectors, key=lambda vector: scores(classifier(vector))[wanted])


def attended_mean(aggregator, classifier, vectors, wanted, scores):
    class_vector = classifier.classes.weight[wanted]
    odds = [(x @ aggregator.diagonal.diag() @ class_vector).exp() for x in vectors]
    return sum(own / sum(odds) * x for own, x in zip(odds, vectors, strict=True))


@pytest.mark.parametrize("exclusive", [True, False], ids=["softmax", "sigmoid"])
@pytest.mark.parametrize(
    ("kind", "bag_vector"), [(AtLeastOne, best_pair), (SelectiveAttention, attended_mean)]
)
def test_loss_gradients_and_scores(kind, bag_vector, exclusive):
    objective = slots.softmax() if exclusive else slots.sigmoid()
    bias = torch.full((N_LABELS + exclusive,), 0.3)
    classifier = LinearClassifier(5, len(bias), bias=True, initial_bias=bias)
    classifier, aggregator = classifier.double().eval(), kind(5).double()
    for parameter in aggregator.parameters():
        torch.nn.init.normal_(parameter)
    vectors = (3 * torch.randn(len(BAGS), 5, dtype=torch.float64)).requires_grad_()

    def scores(logits):
        return logits.softmax(dim=0) if exclusive else logits.sigmoid()

    def probability(bag, wanted):
        own = vectors[torch.eq(BAGS, bag)]
        vector = bag_vector(aggregator, classifier, own, wanted, scores)
        return scores(classifier(vector))[wanted]

    expected = 0
    for bag, labels in enumerate(LABELS):
        if exclusive:
            likelihoods = [probability(bag, label) for label in labels or [N_LABELS]]
        else:
            likelihoods = [
                probability(bag, label) if label in labels else 1 - probability(bag, label)
                for label in range(N_LABELS)
            ]
        expected = expected - torch.stack(likelihoods).log().sum()

    outputs = aggregator(classifier(vectors), vectors, classifier)
    loss = aggregator.loss(objective, outputs, BAGS, IS_TRUE, IS_KNOWN)
    assert_close(loss, expected)
    inputs = [vectors, *classifier.parameters(), *aggregator.parameters()]
    assert_close(*(torch.autograd.grad(value, inputs) for value in (loss, expected)))

    for bag, actual in enumerate(aggregator.scores(objective, outputs, BAGS)):
        assert_close(actual, torch.stack([probability(bag, i) for i in range(N_LABELS)]))


@pytest.mark.parametrize("no_relation_class", [False, True])
@pytest.mark.parametrize("make", [slots.ranking, slots.margin])
def test_bags_of_one_pair_have_the_pairs_loss(make, no_relation_class):
    objective = make(no_relation_class=no_relation_class)
    logits = torch.randn(3, objective.n_outputs(N_LABELS))
    gold = IS_TRUE[:3], IS_KNOWN[:3]
    actual = AtLeastOne(5).loss(objective, logits, torch.arange(3), *gold)
    assert_close(actual, objective.loss(logits, *gold))

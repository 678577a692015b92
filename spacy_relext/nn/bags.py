"""Multi-instance learning: a bag of pairs has one set of labels.

The classifier is linear, so the logits of a weighted mean of pair vectors are the weighted
mean of their logits. A bag is therefore scored from its pairs' outputs alone, wherever and
whenever each was encoded. A pair's outputs are its logits, followed by its relevance for
each class if the aggregator learns one.
"""

import torch
from torch import Tensor, nn

from .block import take_rows
from .objectives import Objective


class Bags(nn.Module):
    slot = "bags"
    needs_class_vectors = False
    # How many times as wide as the logits a pair's outputs are.
    n_parts = 1

    def forward(self, logits: Tensor, vectors: Tensor, classifier: nn.Module) -> Tensor:
        """The pairs' outputs."""
        return logits

    def logits(self, outputs: Tensor) -> Tensor:
        return outputs[:, : outputs.shape[1] // self.n_parts]

    def weights(self, objective: Objective, outputs: Tensor, bags: Tensor) -> Tensor:
        """How much each pair counts for each class of its bag: (n_pairs, n_classes),
        summing to 1 over a bag.

        bags: (n_pairs,), each pair's bag, numbered from 0
        """
        raise NotImplementedError

    def scores(self, objective: Objective, outputs: Tensor, bags: Tensor) -> Tensor:
        """(n_bags, n_labels), from 0 to 1."""
        raise NotImplementedError

    def loss(
        self,
        objective: Objective,
        outputs: Tensor,
        bags: Tensor,
        is_true: Tensor,
        is_known: Tensor,
    ) -> Tensor:
        """is_true, is_known: (n_bags, n_labels)"""
        logits, weights = self.logits(outputs), self.weights(objective, outputs, bags)
        n_bags, n_labels = is_true.shape
        by_class = logits.new_zeros(n_bags, logits.shape[1])
        by_class = by_class.index_add(0, bags, weights * logits)
        if not objective.exclusive:
            return objective.loss(by_class, is_true, is_known)

        # Where classes compete, each true one is an example of its own, and all classes
        # are scored on the pairs that speak for that one.
        is_unrelated = ~is_true.any(dim=1)
        is_asked, total = is_true, logits.new_zeros(())
        if logits.shape[1] > n_labels:
            is_asked = torch.cat([is_true, is_unrelated[:, None]], dim=1)
        else:
            unrelated = (values[is_unrelated] for values in (by_class, is_true, is_known))
            total = objective.loss(*unrelated)
        asked_bags, asked_classes = is_asked.nonzero().unbind(1)
        mixing = weights.T[asked_classes] * (bags == asked_bags[:, None])
        targets = nn.functional.one_hot(asked_classes, logits.shape[1])[:, :n_labels]
        return total + objective.loss(mixing @ logits, targets.bool(), is_known[asked_bags])


class AtLeastOne(Bags):
    """For each class, a bag is its most probable pair (Zeng et al. 2015)."""

    def __init__(self, input_width: int) -> None:
        super().__init__()

    def weights(self, objective: Objective, outputs: Tensor, bags: Tensor) -> Tensor:
        odds = objective.log_scores(outputs.detach())
        is_best = (odds == take_rows(_bag_maxima(odds, bags), bags)).to(odds.dtype)
        return is_best / _bag_totals(is_best, bags)

    def scores(self, objective: Objective, outputs: Tensor, bags: Tensor) -> Tensor:
        return _bag_maxima(objective.scores(outputs), bags)


class SelectiveAttention(Bags):
    """For the class with the vector r, a bag is the mean of its pair vectors x, weighted
    by softmax(x A r), where A is diagonal (Lin et al. 2016)."""

    needs_class_vectors = True
    n_parts = 2

    def __init__(self, input_width: int) -> None:
        super().__init__()
        self.diagonal = nn.Parameter(torch.ones(input_width))

    def forward(self, logits: Tensor, vectors: Tensor, classifier: nn.Module) -> Tensor:
        class_vectors = classifier.get_parameter("classes.weight")
        return torch.cat([logits, (vectors * self.diagonal) @ class_vectors.T], dim=1)

    def weights(self, objective: Objective, outputs: Tensor, bags: Tensor) -> Tensor:
        relevance = outputs.chunk(2, dim=1)[1]
        highest = take_rows(_bag_maxima(relevance.detach(), bags), bags)
        odds = (relevance - highest).exp()
        return odds / _bag_totals(odds, bags)

    def scores(self, objective: Objective, outputs: Tensor, bags: Tensor) -> Tensor:
        logits, weights = self.logits(outputs), self.weights(objective, outputs, bags)
        # Right for a bag of one pair, which most are.
        scores = _bag_maxima(objective.scores(logits), bags)
        for bag, pairs in enumerate(bags.argsort().split(bags.bincount().tolist())):
            if len(pairs) > 1:
                # Row c has all classes' logits for the bag as class c sees it.
                scores[bag] = objective.scores(weights[pairs].T @ logits[pairs]).diagonal()
        return scores


def _bag_maxima(values: Tensor, bags: Tensor) -> Tensor:
    maxima = values.new_zeros(int(bags.max()) + 1, values.shape[1])
    rows = bags[:, None].expand_as(values)
    return maxima.scatter_reduce(0, rows, values, "amax", include_self=False)


def _bag_totals(values: Tensor, bags: Tensor) -> Tensor:
    """For each pair, the sum over its bag."""
    return take_rows(torch.zeros_like(values).index_add(0, bags, values), bags)

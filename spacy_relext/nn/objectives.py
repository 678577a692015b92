"""How logits become a loss in training, and scores in prediction."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import torch
from torch import Tensor, nn


class Objective(ABC):
    slot = "objective"
    # Whether a pair has at most one class.
    exclusive: bool
    # Whether "no relation" is a further output, after the classes.
    no_relation_class: bool = False

    @property
    def needs_all_labels(self) -> bool:
        """Whether a pair without any known class is taught to be "no relation"."""
        return self.no_relation_class

    def n_outputs(self, n_classes: int) -> int:
        return n_classes + self.no_relation_class

    def initial_bias(self, n_classes: int) -> Tensor:
        """Where the classifier's bias starts: (n_outputs,)."""
        return torch.zeros(self.n_outputs(n_classes))

    def log_scores(self, logits: Tensor) -> Tensor:
        """The logarithm of every output's score: (n_pairs, n_outputs)."""
        return nn.functional.logsigmoid(logits)

    def scores(self, logits: Tensor) -> Tensor:
        """(n_pairs, n_outputs) to (n_pairs, n_classes), each from 0 to 1."""
        n_classes = logits.shape[1] - self.no_relation_class
        return self.log_scores(logits)[:, :n_classes].exp()

    @abstractmethod
    def loss(self, logits: Tensor, is_true: Tensor, is_known: Tensor) -> Tensor:
        """The sum over all pairs.

        logits: (n_pairs, n_outputs)
        is_true: (n_pairs, n_classes)
        is_known: (n_pairs, n_classes), false where nobody judged
        """

    def disagreement(self, first: Tensor, second: Tensor) -> Tensor:
        """The KL divergence of two sets of logits, summed over all pairs and both ways."""
        gaps = self._probabilities(first) - self._probabilities(second)
        return (gaps * (first - second)).sum()

    def _probabilities(self, logits: Tensor) -> Tensor:
        return logits.sigmoid()

    def _answers(self, is_true: Tensor, is_known: Tensor) -> tuple[Tensor, Tensor]:
        """The outputs that are right, and those that are wrong: (n_pairs, n_outputs)."""
        is_wrong = is_known & ~is_true
        if not self.no_relation_class:
            return is_true, is_wrong
        is_related = is_true.any(dim=1, keepdim=True)
        is_unrelated = ~is_related & is_known.any(dim=1, keepdim=True)
        return torch.cat([is_true, is_unrelated], 1), torch.cat([is_wrong, is_related], 1)


class Sigmoid(Objective):
    """Each class is a yes or no of its own, so a pair can have several."""

    exclusive = False

    def initial_bias(self, n_classes: int) -> Tensor:
        # Nearly every answer is no. Starting there spares the first steps for the rest.
        return torch.full((n_classes,), -4.0)

    def loss(self, logits: Tensor, is_true: Tensor, is_known: Tensor) -> Tensor:
        return nn.functional.binary_cross_entropy_with_logits(
            logits, is_true.to(logits.dtype), is_known.to(logits.dtype), reduction="sum"
        )


class Softmax(Objective):
    """One choice among the classes and, in the last output, "no relation"."""

    exclusive = True
    no_relation_class = True
    needs_all_labels = False

    def initial_bias(self, n_classes: int) -> Tensor:
        # "No relation" starts as likely as all the classes together.
        return torch.tensor([1.0] * n_classes + [max(n_classes, 1)]).log()

    def log_scores(self, logits: Tensor) -> Tensor:
        return logits.log_softmax(dim=1)

    def _probabilities(self, logits: Tensor) -> Tensor:
        return logits.softmax(dim=1)

    def loss(self, logits: Tensor, is_true: Tensor, is_known: Tensor) -> Tensor:
        # Any answer that the gold does not contradict is right: each of several true
        # classes or, without one, "no relation" and the classes that nobody judged.
        is_unrelated = ~is_true.any(dim=1, keepdim=True)
        is_right = torch.cat([is_true | (is_unrelated & ~is_known), is_unrelated], dim=1)
        right = logits.masked_fill(~is_right, -torch.inf)
        return (logits.logsumexp(dim=1) - right.logsumexp(dim=1)).sum()


@dataclass(kw_only=True)
class Ranking(Objective):
    """The pairwise ranking loss of dos Santos et al. (2015). It lifts the true class above
    one margin, and pushes the highest wrong one below the other."""

    exclusive = True

    scale: float
    positive_margin: float
    negative_margin: float
    no_relation_class: bool

    def log_scores(self, logits: Tensor) -> Tensor:
        if not self.no_relation_class:
            return super().log_scores(logits)
        # A score over 0.5 means that the class beats "no relation", and the reverse.
        classes, no_relation = logits[:, :-1], logits[:, -1:]
        lead = no_relation - classes.amax(dim=1, keepdim=True)
        return super().log_scores(torch.cat([classes - no_relation, lead], dim=1))

    def loss(self, logits: Tensor, is_true: Tensor, is_known: Tensor) -> Tensor:
        is_right, is_wrong = self._answers(is_true, is_known)
        right = logits.masked_fill(~is_right, -torch.inf).amax(dim=1)
        wrong = logits.masked_fill(~is_wrong, -torch.inf).amax(dim=1)
        # Either term is zero for a pair that has no such class.
        too_low = torch.where(is_right.any(dim=1), self.positive_margin - right, -torch.inf)
        too_high = self.negative_margin + wrong
        return nn.functional.softplus(self.scale * torch.cat([too_low, too_high])).sum()


@dataclass(kw_only=True)
class Margin(Objective):
    """The loss of capsule networks: a true class's score is to be above one margin, and
    every other below the other. A capsule's score is its length."""

    exclusive = True

    positive_margin: float
    negative_margin: float
    negative_weight: float
    no_relation_class: bool

    def loss(self, logits: Tensor, is_true: Tensor, is_known: Tensor) -> Tensor:
        is_right, is_wrong = self._answers(is_true, is_known)
        lengths = logits.sigmoid()
        too_short = (self.positive_margin - lengths).relu().square() * is_right
        too_long = (lengths - self.negative_margin).relu().square() * is_wrong
        return (too_short + self.negative_weight * too_long).sum()

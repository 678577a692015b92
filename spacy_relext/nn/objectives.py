"""How logits become a loss in training, and scores in prediction."""

from abc import ABC, abstractmethod

import torch
from torch import Tensor, nn


class Objective(ABC):
    slot = "objective"
    # Whether a pair has at most one class.
    exclusive: bool
    # Where the classifier's bias starts.
    initial_bias: float = 0.0

    def n_outputs(self, n_classes: int) -> int:
        return n_classes

    @abstractmethod
    def scores(self, logits: Tensor) -> Tensor:
        """(n_pairs, n_outputs) to (n_pairs, n_classes), each from 0 to 1."""

    @abstractmethod
    def loss(self, logits: Tensor, is_true: Tensor, is_known: Tensor) -> Tensor:
        """The sum over all pairs.

        logits: (n_pairs, n_outputs)
        is_true: (n_pairs, n_classes)
        is_known: (n_pairs, n_classes), false where nobody judged
        """


class Sigmoid(Objective):
    """Each class is a yes or no of its own, so a pair can have several."""

    exclusive = False
    # Nearly every answer is no. Starting there spares the first steps for the rest.
    initial_bias = -4.0

    def scores(self, logits: Tensor) -> Tensor:
        return logits.sigmoid()

    def loss(self, logits: Tensor, is_true: Tensor, is_known: Tensor) -> Tensor:
        return nn.functional.binary_cross_entropy_with_logits(
            logits, is_true.to(logits.dtype), is_known.to(logits.dtype), reduction="sum"
        )


class Softmax(Objective):
    """One choice among the classes and, in the last output, "no relation"."""

    exclusive = True

    def n_outputs(self, n_classes: int) -> int:
        return n_classes + 1

    def scores(self, logits: Tensor) -> Tensor:
        return logits.softmax(dim=1)[:, :-1]

    def loss(self, logits: Tensor, is_true: Tensor, is_known: Tensor) -> Tensor:
        # Any answer that the gold does not contradict is right: each of several true
        # classes or, without one, "no relation" and the classes that nobody judged.
        is_unrelated = ~is_true.any(dim=1, keepdim=True)
        is_right = torch.cat([is_true | (is_unrelated & ~is_known), is_unrelated], dim=1)
        right = logits.masked_fill(~is_right, -torch.inf)
        return (logits.logsumexp(dim=1) - right.logsumexp(dim=1)).sum()

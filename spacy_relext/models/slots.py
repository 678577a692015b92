"""The registered parts of a relation model. `setup.cfg` gives them their names."""

from collections.abc import Callable
from functools import partial

from ..errors import RelextError
from ..nn.bilstm import BiLSTM
from ..nn.classifier import LinearClassifier
from ..nn.context import ContextAttention, ContextSum
from ..nn.objectives import Objective, Sigmoid, Softmax
from ..nn.pcnn import PCNN
from ..nn.span_pair import SpanPair


def bilstm(*, hidden_width: int = 128, depth: int = 1) -> Callable:
    return _sized(BiLSTM, hidden_width=hidden_width, depth=depth)


def span_pair(*, hidden_width: int = 256) -> Callable:
    return _sized(SpanPair, hidden_width=hidden_width)


def pcnn(
    *,
    n_filters: int = 230,
    window_size: int = 3,
    position_width: int = 5,
    max_distance: int = 60,
) -> Callable:
    return _sized(
        PCNN,
        n_filters=n_filters,
        window_size=window_size,
        position_width=position_width,
        max_distance=max_distance,
    )


def context_sum() -> Callable:
    return ContextSum


def context_attention() -> Callable:
    return ContextAttention


def linear_classifier() -> Callable:
    return LinearClassifier


def sigmoid() -> Objective:
    return Sigmoid()


def softmax() -> Objective:
    return Softmax()


def _sized(module: type, **sizes: int) -> Callable:
    for name, size in sizes.items():
        if size < 1:
            raise RelextError(
                f"{module.__name__}'s {name} must be at least 1, but got {size}."
            )
    return partial(module, **sizes)

"""A loss that is written in PyTorch, as Thinc wants it."""

from collections.abc import Callable
from typing import TypeVar, cast

import torch
from thinc.api import Ops, torch2xp, xp2torch
from thinc.types import Floats2d, Floats3d
from torch import Tensor

Outputs = TypeVar("Outputs", Floats2d, Floats3d)


def with_gradient(
    loss_of: Callable[[Tensor], Tensor], outputs: Outputs, ops: Ops
) -> tuple[float, Outputs]:
    tensor = xp2torch(outputs, requires_grad=True)
    with torch.enable_grad():
        loss = loss_of(tensor)
    (gradient,) = torch.autograd.grad(loss, tensor)
    return loss.item(), cast(Outputs, torch2xp(gradient, ops=ops))

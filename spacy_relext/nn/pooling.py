"""From (n_pairs, n_positions, width) to (n_pairs, width), over the positions of a mask
(n_pairs, n_positions) that has at least one for each pair."""

import torch
from torch import Tensor, nn


def masked_maximum(values: Tensor, is_pooled: Tensor) -> Tensor:
    penalty = torch.where(is_pooled, 0.0, -torch.inf).to(values.dtype)
    # As images with the channels last: the only maximum over a middle axis whose forward
    # and backward pass are both vectorized on a CPU.
    images = (values + penalty[..., None])[:, None].permute(0, 3, 1, 2)
    return nn.functional.max_pool2d(images, (1, values.shape[1])).flatten(1)


class AttentionPooling(nn.Module):
    """The mean of the vectors h, weighted by softmax(w · h)."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.query = nn.Linear(width, 1, bias=False)

    def forward(self, values: Tensor, is_pooled: Tensor) -> Tensor:
        scores = self.query(values)[..., 0].masked_fill(~is_pooled, -torch.inf)
        return (scores.softmax(dim=1)[:, None] @ values)[:, 0]

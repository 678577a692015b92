"""PPCNet against its equations, written out with one vote at a time."""

import pytest
import torch
from torch.testing import assert_close

from spacy_relext.models import slots
from spacy_relext.nn.capsules import Routing


def squashed(vector):
    length = vector.norm()
    return length**2 / (1 + length**2) * vector / length


def routed(capsules, attention, matrices, n_iterations):
    votes = [[capsule @ matrix for matrix in matrices] for capsule in capsules]
    agreement = torch.zeros(len(capsules), len(matrices), dtype=torch.float64)
    for _ in range(n_iterations):
        shares = agreement.softmax(dim=1)
        classes = [
            squashed(
                sum(shares[i, j] * attention[i] * own[j] for i, own in enumerate(votes))
            )
            for j in range(len(matrices))
        ]
        agreement = agreement + torch.stack(
            [torch.stack(list(map(torch.dot, own, classes))) for own in votes]
        )
    return torch.stack(classes)


@pytest.mark.parametrize("n_iterations", [1, 3])
def test_routing(n_iterations):
    routing = Routing(
        capsule_width=5, class_width=4, n_classes=3, n_iterations=n_iterations
    ).double()
    capsules, attention = torch.randn(2, 6, 5).double(), torch.rand(2, 6).double()
    for pair, classes in enumerate(routing(capsules, attention)):
        expected = routed(capsules[pair], attention[pair], routing.matrices, n_iterations)
        assert_close(torch.stack(list(map(squashed, classes))), expected)


@pytest.mark.parametrize("positions_first", [False, True], ids=["PPCNet", "CapsuleNet"])
@pytest.mark.parametrize("kind", ["capsule", "token"])
def test_a_score_is_the_length_of_a_class_capsule(block, tokens, positions_first, kind):
    build = slots.ppcnet(
        hidden_width=3,
        position_width=4,
        max_distance=5,
        n_capsules=2,
        positions_first=positions_first,
        attention=kind,
    )
    network = build(7, 3).double().eval()
    scores = network(network.encode_once(tokens, block), block, block.pairs).sigmoid()
    for pair, actual in list(zip(block.pairs, scores, strict=True))[::5]:
        window = block.mention_windows[pair[0]]
        length = block.lengths[window]
        starts, ends = block.mention_starts[pair], block.mention_ends[pair]
        to_head = network.head_positions(torch.arange(length) - starts[0])
        to_tail = network.tail_positions(torch.arange(length) - starts[1])
        inputs = tokens[window, :length]
        if positions_first:
            inputs = torch.cat([inputs, to_head, to_tail], dim=1)
        (states,) = network.lstm(inputs[None], length[None])
        parts = [states] if positions_first else [states, to_head, to_tail]
        capsules, attention = [], []
        for k in range(2):
            slices = torch.cat([part.chunk(2, dim=1)[k] for part in parts], dim=1)
            keys = slices if kind == "capsule" else states
            query = sum(keys[a:b].mean(dim=0) for a, b in zip(starts, ends, strict=True))
            for token in range(length):
                capsules.append(squashed(slices[token]))
                attention.append((query @ keys[token] - 3).sigmoid())
        classes = routed(capsules, attention, network.routing.matrices, 3)
        assert_close(actual, classes.norm(dim=1))

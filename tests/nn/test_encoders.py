import pytest
import torch
from torch.testing import assert_close

from spacy_relext.nn.bilstm import BiLSTM
from spacy_relext.nn.convolution import PCNN
from spacy_relext.nn.span_pair import RangeMaxima

from .plain_pcnn import plain_pcnn


@pytest.mark.parametrize("window_size", [1, 2, 3, 5])
@pytest.mark.parametrize("max_distance", [3, 60])
def test_pcnn_equals_the_plain_form_in_outputs_and_gradients(
    block, tokens, window_size, max_distance
):
    pcnn = PCNN(
        7,
        n_filters=11,
        window_size=window_size,
        position_width=5,
        max_distance=max_distance,
    ).double()
    windows = block.pair_windows
    heads, tails = block.mention_starts[block.pairs].T
    plain = plain_pcnn(pcnn, tokens[windows], block.lengths[windows], heads, tails)
    fast = pcnn(pcnn.encode_once(tokens, block), block, block.pairs)
    assert_close(fast, plain)

    inputs = [tokens, *pcnn.parameters()]
    direction = torch.randn_like(plain)
    assert_close(
        torch.autograd.grad(fast, inputs, direction),
        torch.autograd.grad(plain, inputs, direction),
    )


@pytest.mark.parametrize("with_gradient", [False, True])
def test_range_maxima_over_every_range(block, tokens, with_gradient):
    ranges = [
        (window, start, end)
        for window, length in enumerate(block.lengths.tolist())
        for start in range(length + 1)
        for end in range(length + 1)
    ]
    empty = tokens.new_zeros(7)
    expected = torch.stack(
        [tokens[w, a:b].amax(0) if a < b else empty for w, a, b in ranges]
    )
    with torch.set_grad_enabled(with_gradient):
        actual = RangeMaxima(tokens)(*torch.tensor(ranges).T)
    assert_close(actual, expected)
    if with_gradient:
        assert_close(*(torch.autograd.grad(x.sum(), tokens) for x in (actual, expected)))


def test_bilstm_equals_pytorchs_on_each_window_alone(block, tokens):
    ours = BiLSTM(7, hidden_width=4, depth=2).double().eval()
    theirs = torch.nn.LSTM(7, 4, num_layers=2, bidirectional=True).double()
    theirs.load_state_dict(
        {
            name.replace("l0", f"l{depth}") + suffix: weight
            for suffix, layers in (("", ours.rightward), ("_reverse", ours.leftward))
            for depth, layer in enumerate(layers)
            for name, weight in layer.state_dict().items()
        }
    )
    states = ours(tokens, block.lengths)
    for window, length in enumerate(block.lengths):
        assert_close(states[window, :length], theirs(tokens[window, :length])[0])

import torch
from torch import Tensor, nn

from .bilstm import BiLSTM
from .pair_encoder import PlainPairEncoder
from .pooling import AttentionPooling, masked_maximum

# Neither mention, the head, the tail, and both where they overlap.
_N_MARKERS = 4


class MarkerLSTM(PlainPairEncoder):
    """The pair encoder of Sorokin and Gurevych (2017): an LSTM reads the window once for
    each pair, with a marker on every token that says whether it is the head or the tail.
    Read in both directions and pooled, it is the BiLSTM and Att-BiLSTM baselines."""

    def __init__(
        self,
        input_width: int,
        *,
        hidden_width: int,
        marker_width: int,
        bidirectional: bool,
        pooling: str,
    ) -> None:
        super().__init__()
        self.output_width = hidden_width * (1 + bidirectional)
        self.pooling = pooling
        self.markers = nn.Embedding(_N_MARKERS, marker_width)
        width = input_width + marker_width
        self.lstm = (
            BiLSTM(width, hidden_width=hidden_width, depth=1)
            if bidirectional
            else nn.LSTM(width, hidden_width, batch_first=True)
        )
        for name, bias in self.lstm.named_parameters():
            if "bias_hh" in name:
                # Forget gates start open, so that a marker is still felt many words later.
                nn.init.constant_(bias[hidden_width : 2 * hidden_width], 1.0)
        if pooling == "attention":
            self.attention = AttentionPooling(self.output_width)

    def encode(
        self, tokens: Tensor, is_token: Tensor, is_head: Tensor, is_tail: Tensor
    ) -> Tensor:
        inputs = torch.cat([tokens, self.markers(is_head + 2 * is_tail)], dim=2)
        lengths = is_token.sum(dim=1)
        is_two_way = isinstance(self.lstm, BiLSTM)
        states = self.lstm(inputs, lengths) if is_two_way else self.lstm(inputs)[0]
        if self.pooling == "max":
            return masked_maximum(states, is_token)
        if self.pooling == "attention":
            return self.attention(states, is_token)
        last = states[torch.arange(len(states), device=states.device), lengths - 1]
        if not is_two_way:
            return last
        # The leftward direction ends on the first token.
        return torch.cat([last.chunk(2, dim=1)[0], states[:, 0].chunk(2, dim=1)[1]], dim=1)

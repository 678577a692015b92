"""A PyTorch module inside Thinc, built late and trained with PyTorch's optimizer."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, cast

import srsly
import torch
from thinc.api import Optimizer, PyTorchShim, torch2xp, xp2torch
from thinc.types import FloatsXd
from thinc.util import get_torch_default_device
from torch import Tensor, nn

from ..errors import RelextError

_FORMAT_VERSION = 1


class LazyShim(PyTorchShim):
    """Holds a function that builds the module. The sizes that it is called with depend
    on the data, so they are saved with the weights."""

    def __init__(self, make_module: Callable[..., nn.Module]) -> None:
        super().__init__(None)
        self._make_module = make_module
        self._optimizers: tuple[Optimizer, torch.optim.Optimizer] | None = None

    @property
    def is_built(self) -> bool:
        return self._model is not None

    @property
    def module(self) -> Any:
        return self._model

    def build(self, **sizes: int) -> None:
        self.cfg = sizes
        self._model = self._make_module(**sizes).to(get_torch_default_device())
        self._optimizers = None

    def run(self, *inputs: Any, is_train: bool, dropout: float) -> Tensor:
        """Call the module. In training, the result can be backpropagated."""
        # Thinc's shim returns to training mode after a prediction, which would switch
        # on dropout under another thread that is still predicting.
        if self._model.training != is_train:
            self._model.train(is_train)
        if is_train:
            for layer in self._model.modules():
                if isinstance(layer, nn.Dropout):
                    layer.p = dropout
        with torch.set_grad_enabled(is_train):
            return self._model(*inputs)

    def finish_update(self, optimizer: Optimizer) -> None:
        """Take the step that `optimizer` describes. For Adam that is done by PyTorch,
        which is several times as fast, and clips the gradient as a whole."""
        if not self.is_built or all(p.grad is None for p in self._model.parameters()):
            return
        if optimizer.use_radam or not (optimizer.b1 and optimizer.b2):
            super().finish_update(optimizer)
        else:
            self._adam_step(optimizer)
            self._update_averages(optimizer)
        self._model.zero_grad()

    def _adam_step(self, settings: Optimizer) -> None:
        if self._optimizers is None or self._optimizers[0] is not settings:
            kind = torch.optim.AdamW if settings.L2_is_weight_decay else torch.optim.Adam
            self._optimizers = settings, kind(self._model.parameters(), fused=True)
        adam = self._optimizers[1]
        adam.param_groups[0].update(
            lr=settings.learn_rate,
            betas=(settings.b1, settings.b2),
            eps=settings.eps,
            weight_decay=settings.L2,
        )
        if settings.grad_clip:
            nn.utils.clip_grad_norm_(self._model.parameters(), settings.grad_clip)
        adam.step()

    def _update_averages(self, optimizer: Optimizer) -> None:
        if optimizer.averages is None:
            return
        for name, parameter in self._model.named_parameters():
            key = (self.id, name)
            optimizer.nr_update[key] += 1
            if key not in optimizer.averages:
                optimizer.averages[key] = cast(FloatsXd, torch2xp(parameter.data.clone()))
            # The rate of Thinc's own averages. The tensor shares the array's memory.
            rate = max(9 / (10 + optimizer.nr_update[key]), 1e-4)
            xp2torch(optimizer.averages[key]).lerp_(parameter.detach(), rate)

    @contextmanager
    def use_params(self, params: dict) -> Iterator[None]:
        originals = []
        for name, parameter in self._model.named_parameters() if self.is_built else ():
            if (self.id, name) in params:
                originals.append((parameter, parameter.detach().clone()))
                parameter.detach().copy_(xp2torch(params[self.id, name]))
        try:
            yield
        finally:
            for parameter, original in originals:
                parameter.detach().copy_(original)

    def to_device(self, device_type: str, device_id: int) -> None:
        if self.is_built:
            super().to_device(device_type, device_id)
            self._optimizers = None

    def to_bytes(self) -> bytes:
        weights = None
        if self.is_built:
            state = self._model.state_dict()
            weights = {name: tensor.cpu().numpy() for name, tensor in state.items()}
        return srsly.msgpack_dumps(
            {"version": _FORMAT_VERSION, "sizes": self.cfg, "weights": weights}
        )

    def from_bytes(self, bytes_data: bytes) -> "LazyShim":
        saved = srsly.msgpack_loads(bytes_data)
        if saved["version"] > _FORMAT_VERSION:
            raise RelextError(
                f"This model has format version {saved['version']}, and this release "
                f"reads up to {_FORMAT_VERSION}. Upgrade spacy-relext."
            )
        if saved["weights"] is None:
            return self
        self.build(**saved["sizes"])
        state = {name: torch.tensor(array) for name, array in saved["weights"].items()}
        try:
            self._model.load_state_dict(state)
        except RuntimeError as error:
            raise RelextError(
                "The saved weights do not fit the model that the config describes. Load "
                f"the pipeline with the model settings it was trained with. {error}"
            ) from None
        return self

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_optimizers": None}

"""The Thinc model of the pipe: from `(docs, candidates)` to a row of logits a pair."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, cast

import numpy
import torch
from spacy.tokens import Doc
from thinc.api import Model, torch2xp, xp2torch
from thinc.types import Floats2d

from ..candidates.arrays import UNTYPED, Candidates
from ..candidates.classes import ClassMap
from ..decoding.prediction import BagOutputs, PairScores
from ..errors import RelextError
from ..nn.bags import Bags
from ..nn.block import n_token_tags, take_rows
from ..nn.context import ContextAttention
from ..nn.network import RelationNetwork, Slots
from ..nn.objectives import Objective
from ..nn.related_pairs import RelatedPairAttention
from ..util.arrays import Ints
from ..util.devices import precision
from .blocks import make_blocks
from .checks import check_slots, reads_each_pair, require_own_tok2vec, slot_settings
from .fixed import Fixed, require_unchanged
from .inputs import ModelInput, joined, marks_mentions, prediction_inputs, token_vectors
from .masking import masked
from .protocol import ModelTraits
from .shim import LazyShim, shim_of
from .token_embed import require_vectors


def build_relation_model(
    tok2vec: Model[Any, list[Floats2d]],
    *,
    type_width: int = 32,
    sentence_encoder: Callable | None = None,
    pair_encoder: Callable,
    context: Callable | None = None,
    classifier: Callable | None,
    objective: Objective,
    bags: Callable | None = None,
    fold_direction: bool = False,
    mask_entities: bool = False,
    mixed_precision: bool | None = False,
    consistency: float = 0.0,
) -> Model[ModelInput, Floats2d]:
    """Join the slots.

    type_width: the width of the entity type that is joined to each token; 0 for none.
    fold_direction: encode two mentions once, in text order, with a class for each label
        and direction.
    mask_entities: read each mention as the name of its type.
    mixed_precision: multiply in bfloat16 while training; None does so on hardware that
        has it. Weights and predictions keep their full precision.
    consistency: if above 0, training reads each text twice under dropout, and the loss
        gains their disagreement times this (R-Drop, Liang et al. 2021).
    """
    slots = Slots(
        type_width, sentence_encoder, pair_encoder, context, classifier, objective, bags
    )
    check_slots(slots, fold_direction=fold_direction)
    if mask_entities:
        require_own_tok2vec(tok2vec)
    if consistency < 0:
        raise RelextError(f"consistency is 0 or more, but got {consistency}.")
    return RelationModel(
        tok2vec,
        slots,
        fold_direction=fold_direction,
        mask_entities=mask_entities,
        mixed_precision=mixed_precision,
        consistency=consistency,
    )


class RelationModel(Model):
    """A `PairModel`. Loading overwrites `attrs`, so no setting that may change is there."""

    def __init__(
        self,
        tok2vec: Model,
        slots: Slots,
        *,
        fold_direction: bool,
        mask_entities: bool,
        mixed_precision: bool | None,
        consistency: float = 0.0,
    ) -> None:
        super().__init__(
            "relext_relation_model",
            _forward,
            init=_init,
            layers=[tok2vec],
            refs={"tok2vec": tok2vec},
            shims=[LazyShim(partial(RelationNetwork, slots), slot_settings(slots))],
            attrs={
                "fold_direction": Fixed(fold_direction),
                "dropout_rate": 0.0,
                "n_classes": 0,
                "entity_types": [UNTYPED],
            },
        )
        has_context = slots.context is not None
        self.traits = ModelTraits(
            slots.objective,
            fold_direction,
            has_context,
            has_context or reads_each_pair(slots),
            consistency,
        )
        self.mask_entities = mask_entities
        self.mixed_precision = mixed_precision

    @property
    def shim(self) -> LazyShim:
        return shim_of(self, LazyShim)

    @property
    def tok2vec(self) -> Model:
        return self.get_ref("tok2vec")

    @property
    def is_built(self) -> bool:
        return self.shim.is_built

    @property
    def n_labels(self) -> int:
        return self.attrs["n_classes"] // self._n_directions

    @property
    def n_outputs(self) -> int:
        return self.traits.objective.n_outputs(self.attrs["n_classes"])

    @property
    def entity_types(self) -> Sequence[str]:
        return self.attrs["entity_types"]

    @property
    def bags(self) -> Bags | None:
        return self.shim.module.bags

    def build(self, docs: list[Doc], n_labels: int, entity_types: Sequence[str]) -> None:
        self.attrs["n_classes"] = n_labels * self._n_directions
        for layer in self._layers_with_types:
            layer.attrs["entity_types"] = list(entity_types)
        self.initialize(X=(docs, None))

    def add_label(self) -> None:
        """It comes after the others, in each direction. The model keeps what it knows."""
        n_labels = self.n_labels
        sources: list[int | None] = []
        for direction in range(self._n_directions):
            sources += [*range(direction * n_labels, (direction + 1) * n_labels), None]
        sources += range(self.attrs["n_classes"], self.n_outputs)
        self.attrs["n_classes"] += self._n_directions
        self.shim.grow(sources, n_classes=self.attrs["n_classes"])

    def add_entity_types(self, names: Sequence[str]) -> None:
        """Each starts as the type that it was read as so far."""
        known = self.entity_types
        untyped = n_token_tags(known.index(UNTYPED))
        sources = [*range(n_token_tags(len(known))), *[untyped, untyped + 1] * len(names)]
        for layer in self._layers_with_types:
            layer.attrs["entity_types"] = [*known, *names]
            shim_of(layer, LazyShim).grow(sources, n_entity_types=len(known) + len(names))

    def classes(self, candidates: Candidates) -> ClassMap:
        return ClassMap.of(candidates, fold=self.traits.fold_direction)

    def score(self, docs: list[Doc], candidates: Candidates) -> PairScores:
        classes, bags, objective = (
            self.classes(candidates),
            self.bags,
            self.traits.objective,
        )
        if len(candidates):
            outputs = xp2torch(self.predict((docs, classes.encoded)))
        else:
            # Some listeners crash on empty Docs.
            outputs = torch.zeros(0, self.n_outputs * (bags.n_parts if bags else 1))
        values = objective.scores(bags.logits(outputs) if bags else outputs).cpu().numpy()
        scores = PairScores(classes, values, objective.exclusive)
        if bags is None:
            return scores
        aggregate = partial(_score_bags, bags, objective)
        return scores._replace(bags=BagOutputs(outputs.cpu().numpy(), aggregate))

    @torch.no_grad()
    def attention(
        self, docs: list[Doc], candidates: Candidates
    ) -> list[tuple[list[int], list[list[float]]]]:
        """For each window, the rows of its pairs and how much each attends to each."""
        network = self.shim.module.eval()
        if not isinstance(network.context, ContextAttention | RelatedPairAttention):
            raise RelextError(
                "This model has no attention over pairs. Train one whose context is "
                "spacy_relext.ContextAttention.v2, such as the preset `context`."
            )
        if not len(candidates):
            return []
        inputs = self.as_read(docs, candidates)
        tokens, blocks, rows = prediction_inputs(
            self.tok2vec, self.shim, inputs, self.entity_types
        )
        pairs, found = rows.argsort(), []
        for block in blocks:
            vectors = torch.cat(list(network.pair_vectors(tokens, block)))
            for weights in network.context.window_weights(vectors, block):
                found.append((pairs[: len(weights)].tolist(), weights.tolist()))
                pairs = pairs[len(weights) :]
        return found

    def as_read(self, docs: list[Doc], candidates: Candidates) -> ModelInput:
        if self.mask_entities and len(candidates):
            return masked(docs, candidates, self.entity_types)
        return docs, candidates

    def from_dict(self, msg: dict) -> Model:
        # Thinc would refuse another width too, but not name the setting.
        saved = msg["nodes"][msg["nodes"][0]["refs"]["tok2vec"]]["dims"].get("nO")
        if saved and (width := self.tok2vec.maybe_get_dim("nO")):
            require_unchanged("tok2vec.width", width, saved)
        return super().from_dict(msg)

    @property
    def _n_directions(self) -> int:
        return 2 if self.traits.fold_direction else 1

    @property
    def _layers_with_types(self) -> list[Model]:
        return [self, self.tok2vec] if marks_mentions(self.tok2vec) else [self]


def _score_bags(
    bags: Bags, objective: Objective, outputs: numpy.ndarray, numbers: Ints
) -> numpy.ndarray:
    return bags.scores(objective, *map(torch.from_numpy, (outputs, numbers))).numpy()


def _init(model: RelationModel, X: ModelInput | None = None, Y: Any = None) -> None:
    if X is None:
        raise RelextError("A relation model is initialized by its pipe: nlp.initialize.")
    docs, tok2vec = X[0], model.tok2vec
    if any(layer.name == "static_vectors" for layer in tok2vec.walk()):
        # spaCy's own layer would fail with a bare IndexError.
        require_vectors(docs[0].vocab, setting="include_static_vectors")
    tok2vec.initialize(X=docs)
    model.shim.build(
        token_width=tok2vec.maybe_get_dim("nO") or tok2vec.predict(docs)[0].shape[1],
        n_entity_types=len(model.entity_types),
        n_classes=model.attrs["n_classes"],
    )


def _forward(
    model: RelationModel, inputs: ModelInput, is_train: bool
) -> tuple[Floats2d, Callable]:
    docs, candidates = inputs = model.as_read(*inputs)
    if len(candidates) and not is_train:
        return _predict(model, inputs), lambda _: []
    shim = model.shim
    doc_vectors, backprop_tok2vec = token_vectors(model.tok2vec, inputs, is_train=is_train)
    if not len(candidates):
        # A shared tok2vec only learns once every listener has sent its gradient.
        zeros = [model.ops.alloc2f(*vectors.shape) for vectors in doc_vectors]
        return model.ops.alloc2f(0, model.n_outputs), lambda _: backprop_tok2vec(zeros)

    tokens = joined(docs, doc_vectors, shim.device).requires_grad_()
    lengths = [len(doc) for doc in docs]
    blocks, rows = make_blocks(candidates, lengths, model.entity_types, shim.device)
    with precision(shim.device, model.mixed_precision):
        logits = shim.run(
            tokens, blocks, is_train=True, dropout=model.attrs["dropout_rate"]
        )
    logits = take_rows(logits.float(), torch.from_numpy(rows).to(shim.device))

    def backprop(d_logits: Floats2d) -> Any:
        logits.backward(xp2torch(d_logits, device=shim.device))
        d_tokens = cast(torch.Tensor, tokens.grad).split(lengths)
        return backprop_tok2vec([torch2xp(part, ops=model.ops) for part in d_tokens])

    return cast(Floats2d, torch2xp(logits, ops=model.ops)), backprop


@torch.no_grad()
def _predict(model: RelationModel, inputs: ModelInput) -> Floats2d:
    shim = model.shim
    shim.set_mode(is_train=False)
    tokens, blocks, rows = prediction_inputs(
        model.tok2vec, shim, inputs, model.entity_types
    )
    logits = take_rows(shim.module(tokens, blocks), torch.from_numpy(rows).to(shim.device))
    return cast(Floats2d, torch2xp(logits, ops=model.ops))

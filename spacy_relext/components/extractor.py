"""The `relation_extractor` component."""

import warnings
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.training import Example, validate_examples, validate_get_examples
from spacy.vocab import Vocab
from thinc.api import Optimizer, set_dropout_rate
from thinc.types import Floats2d

from ..candidates.arrays import UNTYPED, Candidates, Layout
from ..candidates.schema import Schema
from ..decoding.prediction import PairScores
from ..errors import RelextError
from ..models.protocol import PairModel
from ..training.anchor import Anchor
from ..training.consistency import consistency_loss, repeated_inputs
from ..training.corpus import sample_docs
from ..training.counts import count_examples
from ..training.earlier import earlier_scores
from ..training.finders import (
    require_annotating_finder,
    types_that_pipeline_finds,
    with_found_types,
    with_wrong_mentions,
)
from ..training.gold import Gold
from ..training.loss import Targets, related_types
from .relation_pipe import RelationPipe


class RelationExtractor(RelationPipe, TrainablePipe):
    """Finds typed, directed relations between a Doc's entities, with a trained model."""

    def __init__(
        self,
        vocab: Vocab,
        model: PairModel,
        name: str,
        *,
        learn_schema: bool,
        train_on: str,
        **shared: Any,
    ) -> None:
        """shared: the settings of a `RelationPipe`."""
        if train_on not in ("gold", "predicted", "both"):
            raise RelextError(
                f'train_on is "gold" or "predicted", or "both", but got {train_on!r}.'
            )
        super().__init__(name, **shared)
        self.vocab = vocab
        self.model: Any = model
        # Loading overwrites `cfg`, so it holds only what was learned. A setting kept
        # there would ignore `spacy.load(..., config=...)`.
        self.cfg: dict[str, Any] = {"labels": []}
        self.learn_schema = learn_schema
        self._whole_schema: tuple[list | None, Schema] = None, self._schema
        self.train_on = train_on
        self._reported_types: set[str] = set()
        self._takes_new_labels = True
        self._new_labels: set[str] = set()
        # It holds the whole pipeline's weights, whose steps come before this pipe's.
        self.anchor: Anchor | None = None

    @property
    def pair_model(self) -> PairModel:
        """`model`, less its Thinc side."""
        return self.model

    @property
    def entity_types(self) -> Sequence[str]:
        return self.pair_model.entity_types

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(self.cfg["labels"])

    @property
    def inherited_labels(self) -> tuple[str, ...]:
        """Those that came with loaded weights. They are the first of `labels`."""
        return tuple(label for label in self.labels if label not in self._new_labels)

    @property
    def label_data(self) -> list[str]:
        return list(self.labels)

    @property
    def schema(self) -> Schema:
        """The config's, with the types that `learn_schema` has seen in training."""
        learned = self.cfg.get("related_types") if self.learn_schema else None
        if learned is not self._whole_schema[0]:
            self._whole_schema = learned, self._schema.with_types(learned or ())
        return self._whole_schema[1]

    def add_label(self, label: str) -> int:
        if not isinstance(label, str) or not label:
            raise RelextError(f"A label is a non-empty string, but got {label!r}.")
        if label in self.labels:
            return 0
        if self.pair_model.is_built:
            self.pair_model.add_label()
        self.cfg["labels"].append(label)
        self._new_labels.add(label)
        return 1

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        labels: list[str] | None = None,
        keep_weights: bool = False,
    ) -> None:
        """Build a new model for the examples' entity types and relation labels, or for
        just `labels` if they are given.

        keep_weights: go on from the model that it has, which grows in training.
        """
        validate_get_examples(get_examples, "RelationExtractor.initialize")
        found = count_examples(get_examples(), self.candidates, self.schema, self.limits)
        wanted = [*self.labels, *(sorted(found.labels) if labels is None else labels)]
        # `nlp.initialize()` passes a dummy without entities: enough, if labels are known.
        if found.n_mentions or not wanted:
            found.check(self.name, self.pair_model.traits)
        self._takes_new_labels = labels is None
        if keep_weights and self.pair_model.is_built:
            for label in wanted:
                self.add_label(label)
            return
        self.cfg["labels"] = list(dict.fromkeys(wanted))
        self._new_labels, self.anchor = set(wanted), None
        entity_types = {UNTYPED, *found.entity_types}
        if self.train_on == "predicted" and nlp is not None:
            entity_types.update(types_that_pipeline_finds(nlp))
            require_annotating_finder(nlp, self.name)
        sample = sample_docs(get_examples())
        self.pair_model.build(sample, len(self.labels), sorted(entity_types))
        self.warn_of_stray_settings(knows_its_types=bool(found.n_mentions))
        if found.n_relations and self.pair_model.bags:
            found.check_bags(self.name)

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        losses = {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        examples = list(examples)
        validate_examples(examples, "RelationExtractor.update")
        self.require_model()
        docs = [example.predicted for example in examples]
        if not any(len(doc) for doc in docs):
            return losses
        golds = self._golds(examples)
        layouts = self._layouts_to_learn(golds, docs)
        if reads_twice := self.pair_model.traits.consistency > 0:
            examples, golds, layouts = 2 * examples, 2 * golds, 2 * layouts
        candidates = self._admitted(layouts)
        self._make_room_for(golds, candidates.type_names(docs))
        if self.learn_schema:
            known = set(map(tuple, self.cfg.get("related_types", ())))
            seen = related_types(golds, candidates, self.labels, docs[0].vocab.strings)
            if not seen <= known:
                self.cfg["related_types"] = sorted(known | seen)
        if not self.pair_model.traits.has_context:
            candidates = self._targets(examples, golds, candidates).judged_only().candidates
        set_dropout_rate(self.model, drop)
        inputs = docs, self.pair_model.classes(candidates).encoded
        logits, backprop = self.model.begin_update(
            repeated_inputs(self.model, *inputs) if reads_twice else inputs
        )
        loss, d_logits = self.get_loss(examples, (candidates, logits))
        if reads_twice and len(logits):
            further, d_further = consistency_loss(self.model, logits)
            loss, d_logits = loss + further, d_logits + d_further
        backprop(d_logits)
        if sgd not in (None, False):
            self.finish_update(sgd)
        losses[self.name] += loss
        return losses

    def finish_update(self, sgd: Optimizer) -> None:
        super().finish_update(sgd)
        if self.anchor:
            self.anchor.pull()

    def get_loss(
        self, examples: Iterable[Example], scores: tuple[Candidates, Floats2d]
    ) -> tuple[float, Floats2d]:
        """The loss and its gradient, for candidates and the model's logits for them."""
        candidates, logits = scores
        examples = list(examples)
        targets = self._targets(examples, self._golds(examples), candidates)
        return targets.loss(self.pair_model, logits)

    def score_candidates(self, docs: list[Doc], candidates: Candidates) -> PairScores:
        if len(candidates):
            self._warn_of_unseen_types(candidates, docs)
        return self.pair_model.score(docs, candidates)

    def require_model(self) -> None:
        if not self.pair_model.is_built:
            raise RelextError(
                f"'{self.name}' is untrained. Load a trained pipeline, or train this "
                "one: `python -m spacy train`, or nlp.initialize and then nlp.update."
            )

    def from_disk(
        self, path: str | Path, *, exclude: Iterable[str] = ()
    ) -> "RelationExtractor":
        try:
            super().from_disk(path, exclude=exclude)
            if self.pair_model.is_built and self.pair_model.n_labels != len(self.labels):
                raise ValueError("the labels do not match the weights")
        except (RelextError, MemoryError, PermissionError):
            raise
        except Exception as error:
            raise RelextError(
                f"The files of '{self.name}' in {path} are damaged, or were saved from "
                f"another model than the config describes ({error}). Copy or train the "
                "pipeline again."
            ) from None
        if self.pair_model.is_built:
            self.warn_of_stray_settings()
        return self

    def _layouts_to_learn(self, golds: Sequence[Gold], docs: list[Doc]) -> list[Layout]:
        if self.train_on == "gold":
            return self._gold_layouts(golds)
        found = [self.candidates.layout(doc) for doc in docs]
        if self.train_on == "predicted":
            return found
        return list(map(with_wrong_mentions, self._gold_layouts(golds), found))

    def _layouts_to_score(self, examples: Sequence[Example]) -> list[Layout]:
        layouts = super()._layouts_to_score(examples)
        if self.train_on != "predicted":
            return layouts
        found = [self.candidates.layout(example.predicted) for example in examples]
        return with_found_types(layouts, found)

    def _make_room_for(self, golds: Sequence[Gold], entity_types: set[str]) -> None:
        """A sourced pipe is not initialized again, so it meets what is new in training."""
        if new_types := entity_types - {*self.entity_types}:
            self.pair_model.add_entity_types(sorted(new_types))
        unknown = {label for gold in golds for _, label in gold.triples} - {*self.labels}
        for label in sorted(unknown):
            if self._takes_new_labels:
                self.add_label(label)
            else:
                warnings.warn(
                    f"'{self.name}' was initialized without the label {label!r}, so it "
                    f"ignores it. List it in [initialize.components.{self.name}] labels.",
                    stacklevel=2,
                )

    def _targets(
        self, examples: Sequence[Example], golds: Sequence[Gold], candidates: Candidates
    ) -> Targets:
        references = [example.reference for example in examples]
        earlier = earlier_scores(references, self.name, candidates, len(self.labels))
        return Targets.of(
            golds, candidates, self.labels, self.schema, self.pair_model, earlier
        )

    def _warn_of_unseen_types(self, candidates: Candidates, docs: list[Doc]) -> None:
        known = self.entity_types
        if unseen := candidates.type_names(docs) - {*known, *self._reported_types}:
            self._reported_types |= unseen
            warnings.warn(
                f"'{self.name}' was not trained on the entity types {sorted(unseen)}, and "
                f"reads them as {UNTYPED}, which can cost most of its accuracy. It knows "
                f"{known}. Rename its corpus's types with `convert --rename-type OLD=NEW` "
                "and train again, or train it on these entities: "
                "`python -m spacy relext init PRESET CONFIG --entities PIPELINE`.",
                stacklevel=2,
            )

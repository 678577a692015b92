"""The training configs that `init` writes."""

from importlib.resources import files

from spacy.language import Language
from spacy.util import load_model_from_config
from thinc.api import Config

from ..errors import RelextError
from ..factory import FACTORY
from ..pipelines import blank_pipeline, load_pipeline

PRESETS = ("default", "pcnn", "pcnn_bags", "crcnn", "ppcnet", "context")
# A preset's file is merged over that of the preset it is a variant of.
_PARENTS = {"pcnn_bags": ("pcnn",)}

DEFAULT_TAGGER = "en_core_web_sm"
_TAGGING_FACTORIES = (
    "tok2vec",
    "transformer",
    "tagger",
    "morphologizer",
    "attribute_ruler",
)


def make_config(
    preset: str,
    *,
    lang: str | None = None,
    entities: str = "train",
    tagger: str | None = None,
) -> Config:
    """A complete config.

    entities: "train" for a new NER, "given" for none, or the name or path of a pipeline
        to keep frozen in front.
    tagger: the pipeline whose tagger is kept frozen in front of a preset that reads tags.
    """
    if preset not in PRESETS:
        raise RelextError(f"There is no preset '{preset}'. Choose from {PRESETS}.")
    config = _read("base")
    for name in (*_PARENTS.get(preset, ()), preset):
        config = config.merge(_read(name))
    config["nlp"]["lang"] = blank_pipeline(lang or "en").lang
    if entities == "train":
        config = config.merge(_read("ner"))
    config = load_model_from_config(config, auto_fill=True).config

    component = config["components"][FACTORY]
    is_behind_pipeline = entities not in ("train", "given")
    needs_tagger = (
        "TAG" in component["model"]["tok2vec"]["attrs"] and not is_behind_pipeline
    )
    if tagger and not needs_tagger:
        raise RelextError(
            "--tagger is for a preset that reads tags (ppcnet), where --entities names no "
            "pipeline to take them from. Leave it out."
        )
    if is_behind_pipeline:
        _put_behind(config, load_pipeline(entities), entities, lang)
    elif needs_tagger:
        _add_tagger(config, tagger)

    weights = config["training"]["score_weights"]
    weights.update({name: 0.0 for name, weight in weights.items() if weight})
    if entities == "given":
        # Nothing finds entities here, so only the figures on gold ones mean anything.
        weights.update(rel_micro_f=None, rel_micro_p=None, rel_micro_r=None)
    if component["model"]["bags"]:
        weights.update(rel_bag_auc=1.0)
    else:
        weights["rel_gold_micro_f" if entities == "given" else "rel_micro_f"] = 1.0
    return config


def _read(name: str) -> Config:
    text = files(__name__).joinpath(f"{name}.cfg").read_text(encoding="utf-8")
    return Config().from_str(text, interpolate=False)


def _add_tagger(config: Config, name: str | None) -> None:
    lang = config["nlp"]["lang"]
    if name is None:
        if lang != "en":
            raise RelextError(
                f"This preset reads part-of-speech tags. Name a pipeline for {lang} that "
                "has a tagger, with --tagger."
            )
        # Not loaded, so that the config can be written before the download.
        _freeze(config, DEFAULT_TAGGER, ["tok2vec", "tagger"], ["tag_acc"])
        return
    source = load_pipeline(name)
    metas = {pipe: source.get_pipe_meta(pipe) for pipe in source.pipe_names}
    pipes = [pipe for pipe, meta in metas.items() if meta.factory in _TAGGING_FACTORIES]
    if source.lang != lang or not {"tagger", "morphologizer"} & {
        metas[p].factory for p in pipes
    }:
        raise RelextError(
            f"--tagger needs a pipeline for {lang} with a tagger, but {name} is for "
            f"{source.lang} and has {source.pipe_names}."
        )
    _take_from(config, source, name, pipes)


def _put_behind(config: Config, source: Language, name: str, lang: str | None) -> None:
    if lang not in (None, source.lang):
        raise RelextError(f"--lang is {lang}, but {name} is a pipeline for {source.lang}.")
    _take_from(
        config, source, name, [pipe for pipe in source.pipe_names if pipe != FACTORY]
    )
    # Its entity types need not be the corpus's, so the pipe learns from its real output.
    config["components"][FACTORY]["train_on"] = "predicted"


def _take_from(config: Config, source: Language, name: str, pipes: list[str]) -> None:
    """Put some of a pipeline's components in front, with its tokenizer and vectors."""
    scores = [
        key
        for pipe in pipes
        for key in source.get_pipe_meta(pipe).default_score_weights or ()
    ]
    _freeze(config, name, pipes, scores)
    config["nlp"].update(lang=source.lang, tokenizer=source.config["nlp"]["tokenizer"])
    config["initialize"]["before_init"] = {
        "@callbacks": "spacy.copy_from_base_model.v1",
        "tokenizer": name,
        "vocab": None,
    }
    if source.vocab.vectors.size:
        config["paths"]["vectors"] = name


def _freeze(config: Config, source: str, pipes: list[str], scores: list[str]) -> None:
    config["nlp"]["pipeline"] = [*pipes, *config["nlp"]["pipeline"]]
    config["components"].update({pipe: {"source": source} for pipe in pipes})
    config["training"].update(frozen_components=pipes, annotating_components=pipes)
    # Scoring a parser or tagger against a corpus without their annotation tells nothing.
    config["training"]["score_weights"].update(dict.fromkeys(scores))

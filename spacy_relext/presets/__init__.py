"""The training configs that `init` writes."""

from importlib.resources import files

from spacy.language import Language
from spacy.util import load_model_from_config
from thinc.api import Config

from ..errors import RelextError
from ..factory import FACTORY
from ..pipelines import blank_pipeline, load_pipeline

PRESETS = ("default", "pcnn")


def make_config(preset: str, *, lang: str | None = None, entities: str = "train") -> Config:
    """A complete config.

    entities: "train" for a new NER, "given" for none, or the name or path of a pipeline
        to keep frozen in front.
    """
    if preset not in PRESETS:
        raise RelextError(f"There is no preset '{preset}'. Choose from {PRESETS}.")
    config = _read("base").merge(_read(preset))
    config["nlp"]["lang"] = blank_pipeline(lang or "en").lang
    if entities == "train":
        config = config.merge(_read("ner"))
    config = load_model_from_config(config, auto_fill=True).config
    if entities not in ("train", "given"):
        _put_behind(config, load_pipeline(entities), entities, lang)

    weights = config["training"]["score_weights"]
    if entities == "given":
        # Nothing finds entities here, so only the figures on gold ones mean anything.
        weights.update(rel_micro_f=None, rel_micro_p=None, rel_micro_r=None)
        weights.update(rel_gold_micro_f=1.0, rel_gold_micro_p=0.0, rel_gold_micro_r=0.0)
    else:
        weights.update({name: 0.0 for name, weight in weights.items() if weight})
        weights.update(rel_micro_f=1.0)
    return config


def _read(name: str) -> Config:
    text = files(__name__).joinpath(f"{name}.cfg").read_text(encoding="utf-8")
    return Config().from_str(text, interpolate=False)


def _put_behind(config: Config, source: Language, name: str, lang: str | None) -> None:
    if lang not in (None, source.lang):
        raise RelextError(f"--lang is {lang}, but {name} is a pipeline for {source.lang}.")
    frozen = [pipe for pipe in source.pipe_names if pipe != FACTORY]
    config["nlp"].update(
        lang=source.lang,
        pipeline=[*frozen, FACTORY],
        tokenizer=source.config["nlp"]["tokenizer"],
    )
    config["components"].update({pipe: {"source": name} for pipe in frozen})
    # Its entity types need not be the corpus's, so the pipe learns from its real output.
    config["components"][FACTORY]["train_on"] = "predicted"
    config["training"].update(frozen_components=frozen, annotating_components=frozen)
    # Scoring a parser or tagger against a corpus without their annotation tells nothing.
    for pipe in frozen:
        scores = source.get_pipe_meta(pipe).default_score_weights
        config["training"]["score_weights"].update(dict.fromkeys(scores or ()))
    config["initialize"]["before_init"] = {
        "@callbacks": "spacy.copy_from_base_model.v1",
        "tokenizer": name,
        "vocab": None,
    }
    if source.vocab.vectors.size:
        config["paths"]["vectors"] = name

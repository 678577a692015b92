"""The training configs that `init` writes."""

from importlib.resources import files

from spacy.language import Language
from spacy.util import load_model_from_config
from thinc.api import Config

from ..components.factory import FACTORY, MENTIONS
from ..components.lookup import mentions_key, require_relation_pipe
from ..components.zero_shot import ZeroShotExtractor
from ..errors import RelextError
from ..loading import load
from ..loading.relations_file import is_relations_file
from ..models.transformer import require_transformers
from ..ready import is_ready, ready_config
from ..rehearsal.reader import READER as REHEARSAL_READER
from ..util.languages import blank_pipeline

PRESETS = ("default", "pcnn", "pcnn_bags", "crcnn", "ppcnet", "context", "transformer")
# A preset's file is merged over that of the preset it is a variant of.
_PARENTS = {"pcnn_bags": ("pcnn",)}

_CONTEXT = "spacy_relext.ContextAttention.v2"
_READY_WEIGHTS = "spacy_relext.ReadyWeights.v1"
_REHEARSAL = "corpora.rehearsal"

DEFAULT_TAGGER = "en_core_web_sm"
_TAGGING_FACTORIES = (
    "tok2vec",
    "transformer",
    "tagger",
    "morphologizer",
    "attribute_ruler",
)

_ENCODERS = {"en": "FacebookAI/roberta-base", "zh": "google-bert/bert-base-chinese"}
_MULTILINGUAL_ENCODER = "FacebookAI/xlm-roberta-base"
# For the languages whose tokens are characters.
_TOKENS_PER_WORD = {"zh": 1.6}


def make_config(
    preset: str,
    *,
    lang: str | None = None,
    entities: str = "train",
    tagger: str | None = None,
    context: bool = False,
) -> Config:
    """A complete config.

    entities: "train" for a new NER, "joint" for a new mention finder, "given" for none, or
        the name or path of a pipeline to keep frozen in front.
    tagger: the pipeline whose tagger is kept frozen in front of a preset that reads tags.
    context: let each pair attend to the pairs that share a mention with it.
    """
    if preset not in PRESETS:
        raise RelextError(f"There is no preset '{preset}'. Choose from {PRESETS}.")
    if context and preset not in ("default", "transformer"):
        raise RelextError(
            f"--context is for default and transformer. {preset} follows a paper, so leave "
            "it out."
        )
    if preset == "transformer":
        require_transformers()
    config = _read("base")
    for name in (*_PARENTS.get(preset, ()), preset):
        config = config.merge(_read(name))
    if is_relations_file(entities):
        raise RelextError(
            "--entities takes a pipeline. To train on what a relations file finds, run "
            "`python -m spacy relext teach`."
        )
    source = None if entities in ("train", "joint", "given") else load(entities)
    if source and lang not in (None, source.lang):
        raise RelextError(
            f"--lang is {lang}, but {entities} is a pipeline for {source.lang}."
        )
    config["nlp"]["lang"] = (source or blank_pipeline(lang or "en")).lang
    if entities == "train":
        config = config.merge(_read("ner"))
        if preset == "transformer":
            config = config.merge(_read("transformer_ner"))
    elif entities == "joint":
        config = config.merge(
            _read("transformer_joint" if preset == "transformer" else "joint")
        )
    config = load_model_from_config(config, auto_fill=True).config
    _suit_language(config)

    component = config["components"][FACTORY]
    if context:
        component["model"]["context"] = {"@architectures": _CONTEXT}
    reads_tags = "TAG" in component["model"]["tok2vec"].get("attrs", ())
    needs_tagger = reads_tags and not source
    if tagger and not needs_tagger:
        raise RelextError(
            "--tagger is for a preset that reads tags (ppcnet), where --entities names no "
            "pipeline to take them from. Leave it out."
        )
    if source:
        _put_behind(config, source, entities)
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


def make_resuming_config(name: str) -> Config:
    """A trained pipeline's own config, changed so that training starts from its weights."""
    config = _fine_tuning_config() if is_ready(name) else _sourcing_config(name)
    training = config["training"]
    if training["train_corpus"] != _REHEARSAL:
        corpus = f"${{{training['train_corpus']}}}"
        config["corpora"]["rehearsal"] = {"@readers": REHEARSAL_READER, "corpus": corpus}
        training["train_corpus"] = _REHEARSAL
    return config


def _sourcing_config(name: str) -> Config:
    source = load(name)
    require_relation_pipe(source)
    config = source.config.copy()
    config["nlp"].update(pipeline=list(source.pipe_names), disabled=[])
    config["components"] = {pipe: {"source": name} for pipe in source.pipe_names}
    config["initialize"]["components"] = {}
    config["paths"].update(_read("base")["paths"])
    _take_tokenizer_and_vectors(config, source, name)
    return config


def _fine_tuning_config() -> Config:
    """spaCy cannot source `en`, so a callback loads its weights."""
    # A user's entity types need not be those of `en`.
    config = ready_config(for_training=True)
    config["initialize"]["before_init"] = {"@callbacks": _READY_WEIGHTS}
    config["initialize"]["components"] = {
        name: {"keep_weights": True} for name in (MENTIONS, FACTORY)
    }
    return config


def _suit_language(config: Config) -> None:
    lang, components = config["nlp"]["lang"], config["components"]
    if "transformer" in components:
        encoder = _ENCODERS.get(lang, _MULTILINGUAL_ENCODER)
        components["transformer"]["model"]["name"] = encoder
    limits = (
        (config["training"]["batcher"], "size"),
        (components[FACTORY]["model"]["pair_encoder"], "max_distance"),
    )
    for section, key in limits:
        if key in section:
            section[key] = round(section[key] * _TOKENS_PER_WORD.get(lang, 1))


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
    source = load(name)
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


def _put_behind(config: Config, source: Language, name: str) -> None:
    if "transformer" in source.pipe_names and "transformer" in config["components"]:
        # The name is taken, so the pipe's own settings stop referring to it.
        model = config.interpolate()["components"][FACTORY]["model"]
        config["components"][FACTORY]["model"] = model
        config["nlp"]["pipeline"].remove("transformer")
        config["nlp"]["disabled"] = []
    _take_from(
        config,
        source,
        name,
        [
            pipe
            for pipe, own in source.pipeline
            if pipe != FACTORY and not isinstance(own, ZeroShotExtractor)
        ],
    )
    # Its entity types need not be the corpus's, so the pipe learns from its real output.
    config["components"][FACTORY]["train_on"] = "predicted"
    config["components"][FACTORY]["candidates"]["spans_key"] = mentions_key(source)


def _take_from(config: Config, source: Language, name: str, pipes: list[str]) -> None:
    """Put some of a pipeline's components in front, with its tokenizer and vectors."""
    scores = [
        key
        for pipe in pipes
        for key in source.get_pipe_meta(pipe).default_score_weights or ()
    ]
    _freeze(config, name, pipes, scores)
    if is_ready(name):
        config["components"].update(
            {pipe: source.config["components"][pipe] for pipe in pipes}
        )
        config["nlp"]["after_creation"] = source.config["nlp"]["after_creation"]
        config["initialize"]["before_init"] = {
            "@callbacks": _READY_WEIGHTS,
            "components": pipes,
        }
    else:
        _take_tokenizer_and_vectors(config, source, name)


def _take_tokenizer_and_vectors(config: Config, source: Language, name: str) -> None:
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

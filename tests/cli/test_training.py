"""Training and evaluating as users do it, from the command line."""

import pytest
import spacy
import srsly
from thinc.compat import has_gpu

from spacy_relext import RelextError, get_attention
from spacy_relext.presets import PRESETS

from ..helpers import (
    ONE_LABEL_SENTENCES,
    ROOT,
    SENTENCES,
    annotated,
    save_docs,
    slot,
    triples,
)

RAW = "Ada was born in Leeds."
ENCODER = "--components.transformer.model.name"
LEARNED = [("Ada", "born_in", "Leeds")]


@pytest.fixture
def corpus(nlp, tmp_path):
    docs = [annotated(nlp, *sentence) for sentence in ONE_LABEL_SENTENCES]
    return save_docs(tmp_path / "corpus.spacy", docs)


@pytest.fixture
def config(tmp_path):
    return tmp_path / "config.cfg"


@pytest.fixture
def spacy_train(spacy_cli, config, corpus, tmp_path):
    def run(*overrides):
        paths = "--paths.train", corpus, "--paths.dev", corpus, "--output", tmp_path
        steps = "--training.max_steps", 100, "--training.eval_frequency", 50
        spacy_cli("train", config, *paths, *steps, *overrides)
        return tmp_path / "model-best"

    return run


@pytest.mark.parametrize("preset", PRESETS)
def test_configs_are_what_init_writes(spacy_cli, preset, config):
    spacy_cli("relext", "init", preset, config)
    name = "config" if preset == "default" else preset
    assert config.read_text() == (ROOT / "configs" / f"{name}.cfg").read_text()


@pytest.mark.filterwarnings("ignore:.*a bag of its own")
@pytest.mark.parametrize("preset", PRESETS)
def test_preset_with_a_new_ner(
    spacy_cli, spacy_train, preset, config, corpus, tagger, tiny_bert, tmp_path
):
    options = ("--tagger", tagger) if preset == "ppcnet" else ()
    spacy_cli("relext", "init", preset, config, *options)
    overrides = {
        # Its markers are three numbers, and take longer to be noticed.
        "context": ("--training.max_steps", 300),
        "transformer": (ENCODER, tiny_bert),
    }
    model = spacy_train(*overrides.get(preset, ()))
    assert triples(spacy.load(model)(RAW)) == LEARNED
    metrics = tmp_path / "metrics.json"
    printed = spacy_cli(
        "relext", "evaluate", model, corpus, "--output", metrics, "--show", 1
    )
    assert "predicted 100.00 100.00 100.00 100.00" in printed
    assert printed.endswith("Ada --[born_in]-> Leeds")
    assert srsly.read_json(metrics)["rel_gold_per_type"]["born_in"]["f"] == 1


@pytest.mark.parametrize(
    ("preset", "entities"), [("default", "joint"), ("transformer", "train")]
)
def test_context_for_a_preset(spacy_cli, spacy_train, preset, entities, config, tiny_bert):
    spacy_cli("relext", "init", preset, config, "--entities", entities, "--context")
    model = spacy_train(*((ENCODER, tiny_bert) if preset == "transformer" else ()))
    nlp = spacy.load(model)
    assert triples(nlp(RAW)) == LEARNED
    assert all(pair.context for pair in get_attention(nlp, RAW))
    resume = "relext", "init", model, config, "--force"
    assert "Leave out" in spacy_cli(*resume, "--context", fails=True)


@pytest.mark.parametrize("pipeline", ["ner,relation_extractor", "relation_extractor"])
def test_stock_commands(spacy_cli, spacy_train, pipeline, config, corpus, tmp_path):
    spacy_cli("init", "config", config, "--pipeline", pipeline)
    model = spacy_train()
    spacy_cli("evaluate", model, corpus, "--output", tmp_path / "metrics.json")
    scores = srsly.read_json(tmp_path / "metrics.json")
    assert scores["rel_gold_micro_f"] == 1
    assert scores["rel_micro_f"] == pipeline.startswith("ner")


def test_given_entities_and_overrides(spacy_cli, spacy_train, config, corpus, tmp_path):
    spacy_cli("relext", "init", "default", config, "--entities", "given")
    pipe = "--components.relation_extractor"
    model = spacy_train(f"{pipe}.scorer.@scorers", "spacy_relext.SemEvalScorer.v1")
    assert spacy.load(model).pipe_names == ["relation_extractor"]
    evaluate = "relext", "evaluate", model, corpus
    assert "SemEval macro-F1: 100.00" in spacy_cli(*evaluate)
    assert "SemEval macro-F1: 0.00" in spacy_cli(*evaluate, f"{pipe}.threshold", 1.0)

    search = "relation_extractor", "threshold", "rel_gold_micro_f", "--n_trials", 3
    assert "Best threshold: 0.5" in spacy_cli("find-threshold", model, corpus, *search)
    paths = "--paths.train", corpus, "--paths.dev", corpus
    spacy_cli("init", "labels", config, tmp_path / "labels", *paths)
    assert srsly.read_json(tmp_path / "labels" / "relation_extractor.json") == ["born_in"]


def test_the_same_seed_gives_the_same_model(spacy_cli, spacy_train, config):
    spacy_cli("relext", "init", "default", config, "--entities", "given")
    streamed = "--training.max_epochs", -1, "--corpora.train.shuffle", "true"
    steps = "--training.max_steps", 3, "--training.eval_frequency", 3

    def weights(seed):
        model = spacy_train(*streamed, *steps, "--system.seed", seed).with_name(
            "model-last"
        )
        return (model / "relation_extractor" / "model").read_bytes()

    assert weights(1) == weights(1) != weights(2)


@pytest.fixture
def ruler(nlp, tmp_path):
    """A pipeline that finds the corpus's entities, under other types than the corpus's."""
    names = {"A": ("Ada", "Nils Berg", "Omar"), "B": ("Leeds", "Oslo", "Lima")}
    patterns = [{"pattern": name, "label": kind} for kind in names for name in names[kind]]
    nlp.add_pipe("entity_ruler").add_patterns(patterns)
    nlp.to_disk(tmp_path / "ruler")
    return tmp_path / "ruler"


@pytest.mark.parametrize("preset", ["default", "transformer"])
def test_behind_a_frozen_pipeline(spacy_cli, spacy_train, preset, ruler, config, tiny_bert):
    spacy_cli("relext", "init", preset, config, "--entities", ruler)
    overrides = (ENCODER, tiny_bert) if preset == "transformer" else ()
    trained = spacy.load(spacy_train(*overrides))
    assert trained.pipe_names == ["entity_ruler", "relation_extractor"]
    assert triples(trained(RAW)) == LEARNED
    types = trained.get_pipe("relation_extractor").entity_types
    assert {"A", "B"} <= set(types)
    with pytest.raises(RelextError, match="annotating_components"):
        spacy_train(*overrides, "--training.annotating_components", "[]")


def test_behind_a_pipeline_with_a_transformer(
    spacy_cli, spacy_train, nlp, ruler, config, tiny_bert
):
    model = slot("SharedTransformer", name=str(tiny_bert))
    nlp.add_pipe("transformer", config={"model": model}).initialize(list)
    nlp.to_disk(ruler)
    spacy_cli("relext", "init", "transformer", config, "--entities", ruler)
    model = spacy_train("--components.relation_extractor.model.tok2vec.name", tiny_bert)
    assert triples(spacy.load(model)(RAW)) == LEARNED


@pytest.mark.parametrize("entities", ["train", "given"])
def test_training_a_trained_pipeline_on_new_labels(
    spacy_cli, spacy_train, entities, nlp, config, corpus, tiny_bert, tmp_path
):
    spacy_cli("relext", "init", "transformer", config, "--entities", entities)
    model = spacy_train(ENCODER, tiny_bert, "--training.max_steps", 1)
    first = model.rename(tmp_path / "first")
    save_docs(corpus, [annotated(nlp, *sentence) for sentence in SENTENCES])
    assert "Leave out" in spacy_cli(
        "relext", "init", first, config, "--lang", "en", fails=True
    )
    spacy_cli("relext", "init", first, config, "--force")
    second = spacy.load(spacy_train("--training.max_steps", 150))
    assert second.get_pipe("relation_extractor").labels[0] == "born_in"
    score = "rel_micro_f" if entities == "train" else "rel_gold_micro_f"
    assert second.meta["performance"][score] == 1


def test_chinese(spacy_cli, spacy_train, config, corpus):
    spacy_cli("relext", "init", "transformer", config, "--lang", "zh")
    assert "bert-base-chinese" in config.read_text()
    spacy_cli("relext", "init", "pcnn", config, "--lang", "zh", "--force")
    assert "max_distance = 96" in config.read_text()

    chinese = spacy.blank("zh")
    sentences = [
        ("[小明:PER]出生在[北京:LOC]。", [(0, 1, "出生地")]),
        ("[小红:PER]没去过[上海:LOC]。", []),
    ]
    save_docs(corpus, [annotated(chinese, *sentence) for sentence in sentences])
    spacy_cli("relext", "init", "default", config, "--lang", "zh", "--force")
    doc = spacy.load(spacy_train())("小明出生在北京。")
    assert triples(doc) == [("小明", "出生地", "北京")]
    spacy_cli("relext", "init", "default", config, "--force")
    with pytest.raises(RelextError, match=r"4 of the 4 entities.*--lang"):
        spacy_train("--nlp.lang", "zh")


@pytest.mark.skipif(has_gpu, reason="there is a GPU")
def test_a_missing_gpu_names_what_to_install(spacy_cli, corpus, tmp_path):
    for command in (
        ("evaluate", "blank:en", corpus),
        ("compare", corpus, tmp_path, "pcnn"),
    ):
        assert "install" in spacy_cli("relext", *command, "--gpu-id", 0, fails=True)


def test_init_refuses(spacy_cli, config):
    init = "relext", "init", "default", config
    assert "no preset 'x'" in spacy_cli("relext", "init", "x", config, fails=True)
    assert "language 'qq'" in spacy_cli(*init, "--lang", "qq", fails=True)
    assert "Cannot load" in spacy_cli(*init, "--entities", "no_such", fails=True)
    assert "Leave it out" in spacy_cli(*init, "--tagger", "blank:en", fails=True)
    capsules = "relext", "init", "ppcnet", config
    assert "follows a paper" in spacy_cli(*capsules, "--context", fails=True)
    assert "with a tagger" in spacy_cli(*capsules, "--tagger", "blank:en", fails=True)
    assert "with --tagger" in spacy_cli(*capsules, "--lang", "de", fails=True)
    config.write_text("mine")
    assert "--force" in spacy_cli(*init, fails=True)
    assert config.read_text() == "mine"
    spacy_cli(*init, "--force")


def test_evaluate_refuses(spacy_cli, nlp, trained, corpus, tmp_path):
    def error(model, data):
        return spacy_cli("relext", "evaluate", model, data, fails=True)

    assert "Cannot load" in error(tmp_path / "absent", corpus)
    assert "has no relation_extractor" in error("blank:en", corpus)
    nlp.add_pipe("relation_extractor")
    nlp.to_disk(tmp_path / "untrained")
    assert "is untrained" in error(tmp_path / "untrained", corpus)
    trained.to_disk(tmp_path / "trained")
    bare = save_docs(tmp_path / "bare.spacy", [nlp.make_doc(RAW)])
    assert "store_user_data=True" in error(tmp_path / "trained", bare)

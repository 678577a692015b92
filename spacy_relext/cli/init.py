from pathlib import Path
from typing import Annotated

from spacy.util import is_package
from thinc.api import Config
from typer import Argument, Option
from wasabi import msg

from ..components.factory import FACTORY, MENTIONS
from ..errors import RelextError
from ..evaluation.diagnosis.fitting import fitting_candidates
from ..presets import DEFAULT_TAGGER, PRESETS, make_config, make_resuming_config
from ..ready import is_ready
from ..util.files import replacing
from ..util.languages import blank_pipeline
from ..util.spacy_internals import import_code


def init(
    preset: Annotated[
        str,
        Argument(
            help=f"{', '.join(PRESETS)}, or en or another trained pipeline to go on from"
        ),
    ],
    config: Annotated[Path, Argument(help="The config file to write")],
    lang: Annotated[
        str | None, Option(help="Language code; en, or the frozen pipeline's")
    ] = None,
    entities: Annotated[
        str,
        Option(
            help="'train' for a new NER, 'joint' for a mention finder that shares the "
            "encoder, 'given' for none, or a pipeline to keep frozen in front"
        ),
    ] = "train",
    tagger: Annotated[
        str | None,
        Option(
            help=f"For ppcnet: the pipeline to take tags from [default: {DEFAULT_TAGGER}]"
        ),
    ] = None,
    corpus: Annotated[
        Path | None,
        Option(help="Fit the candidates' window and span group to this training corpus"),
    ] = None,
    stream: Annotated[
        bool, Option("--stream", help="Read the training corpus a few files at a time")
    ] = False,
    force: Annotated[bool, Option("--force", help="Overwrite the file")] = False,
    code: Annotated[Path | None, Option(help="Python file to import first")] = None,
    context: Annotated[
        bool,
        Option(
            "--context", help="Let each pair see the pairs that share a mention with it"
        ),
    ] = False,
) -> None:
    """Write a training config."""
    import_code(code)
    if preset in PRESETS or not (
        is_ready(preset) or Path(preset).is_dir() or is_package(preset)
    ):
        settings = make_config(
            preset, lang=lang, entities=entities, tagger=tagger, context=context
        )
    elif lang or tagger or corpus or context or entities != "train":
        raise RelextError(
            f"{preset} is a trained pipeline, which keeps its language and components. "
            "Leave out --lang, --entities, --corpus, --context and --tagger."
        )
    else:
        settings = make_resuming_config(preset)
    if corpus:
        _fit_to(corpus, settings)
    if stream:
        settings["training"]["max_epochs"] = -1
        settings["corpora"]["train"]["shuffle"] = True
    content = f"{settings.to_str(interpolate=False)}\n".encode()
    if config.is_file() and config.read_bytes() != content and not force:
        raise RelextError(f"{config} exists. Give --force to overwrite it.")
    with replacing(config) as scratch:
        scratch.write_bytes(content)
    msg.good(f"Wrote {config}")
    source = settings["components"].get("tagger", {}).get("source")
    if source == DEFAULT_TAGGER and not is_package(source):
        print(f"python -m spacy download {source}")
    train = "" if corpus else " --paths.train TRAIN.spacy"
    print(f"python -m spacy train {config}{train} --paths.dev DEV.spacy --output training")


def _fit_to(corpus: Path, settings: Config) -> None:
    fitting = fitting_candidates(blank_pipeline(settings["nlp"]["lang"]), corpus)
    candidates = settings["components"][FACTORY]["candidates"]
    # Behind a mention finder, the pipe must read the group that it writes.
    fitting["spans_key"] = fitting["spans_key"] or candidates["spans_key"]
    if finder := settings["components"].get(MENTIONS):
        finder["spans_key"] = fitting["spans_key"]
    candidates.update(fitting)
    settings["paths"]["train"] = str(corpus)
    if fitting["sentences"] > 1:
        msg.info(f"Pairs will spread over up to {fitting['sentences']} sentences")
    if fitting["spans_key"]:
        msg.info(f"Mentions will come from the span group {fitting['spans_key']!r}")

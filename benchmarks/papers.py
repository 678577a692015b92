"""The papers' models and claims, each study as one run of `compare`.

    python -m benchmarks.papers DATA RESULTS [STUDY ...] [--only NAME ...] [options]

DATA has the folders semeval2010, gids and redocred. Further options, such as --workers 2
or --part dev, go to `compare`. A rerun resumes.
"""

import argparse
import json
import shlex
from pathlib import Path
from typing import Any, NamedTuple

from .commands import DATA_SETS, convert, spacy

MODEL = "components.relation_extractor.model"


class Study(NamedTuple):
    data_set: str
    seeds: int
    # From a name to a preset and overrides: of its model's settings, or whole options.
    models: dict[str, tuple[str, dict[str, Any]]]


def slot(name: str, **settings: Any) -> dict[str, Any]:
    return {"@architectures": f"spacy_relext.{name}.v1", **settings}


def small_cnn(pooling: str) -> dict[str, Any]:
    """With PCNN's sizes, so that only the pooling differs."""
    return {"pair_encoder": slot("CNN", n_filters=230, position_width=25, pooling=pooling)}


def bilstm(pooling: str) -> dict[str, Any]:
    sizes = {"hidden_width": 128, "marker_width": 25}
    return {
        "pair_encoder": slot("MarkerLSTM", bidirectional=True, pooling=pooling, **sizes)
    }


FOLDED_RANKING = {
    "fold_direction": True,
    "objective": slot("Ranking"),
    "--components.relation_extractor.threshold": 0.5,
    "--training.max_steps": 6000,
}

STUDIES = {
    "semeval": Study(
        "semeval",
        3,
        {
            "PCNN": ("pcnn", {}),
            "CR-CNN": ("crcnn", {}),
            "PPCNet": ("ppcnet", {}),
        },
    ),
    "semeval-claims": Study(
        "semeval",
        1,
        {
            "CNN": ("pcnn", small_cnn("max")),
            "Att-CNN": ("pcnn", small_cnn("attention")),
            "BiLSTM": ("pcnn", bilstm("last")),
            "Att-BiLSTM": ("pcnn", bilstm("attention")),
            "CR-CNN-softmax": ("crcnn", {"objective": slot("Softmax")}),
            "CR-CNN-with-Other": ("crcnn", {"objective.no_relation_class": True}),
            "default-with-ranking": ("default", FOLDED_RANKING),
            "CapsuleNet": ("ppcnet", {"pair_encoder.positions_first": True}),
        },
    ),
    "gids": Study("gids", 3, {"at-least-one": ("pcnn_bags", {})}),
    "gids-claims": Study(
        "gids",
        1,
        {
            "attention": ("pcnn_bags", {"bags": slot("SelectiveAttention")}),
            # The same batches, with every sentence taught its bag's label.
            "sentence-labels": ("pcnn_bags", {"bags": None}),
        },
    ),
    "redocred": Study("redocred", 3, {"ContextAtt": ("context", {})}),
    "redocred-claims": Study(
        "redocred",
        1,
        {
            "LSTM": ("context", {"context": None}),
            "ContextSum": ("context", {"context": slot("ContextSum")}),
        },
    ),
}


def spec(name: str, preset: str, overrides: dict[str, Any]) -> str:
    options = [
        (key if key.startswith("--") else f"--{MODEL}.{key}", json.dumps(value))
        for key, value in overrides.items()
    ]
    return f"{name}={preset} {shlex.join(word for option in options for word in option)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("data", type=Path)
    parser.add_argument("results", type=Path)
    parser.add_argument("studies", nargs="*", help=f"of {', '.join(STUDIES)}; default: all")
    parser.add_argument("--only", nargs="+", help="train just these models")
    args, further = parser.parse_known_args()
    for title in args.studies or STUDIES:
        study = STUDIES[title]
        data = DATA_SETS[study.data_set]
        corpus = args.results / "corpora" / study.data_set
        if not (corpus / "test.spacy").is_file():
            convert(data, args.data / data.folder, corpus)
        specs = [
            spec(name, *model)
            for name, model in study.models.items()
            if name in (args.only or study.models)
        ]
        options = "--seeds", study.seeds, "--paths.vectors", "en_core_web_lg"
        compare = "relext", "compare", corpus, args.results / title
        spacy(*compare, *specs, *options, *data.scoring_overrides(), *further)


if __name__ == "__main__":
    main()

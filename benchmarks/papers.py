"""The papers' models and claims, each study as one run of `compare`.

    python -m benchmarks.papers DATA RESULTS [STUDY ...] [--only NAME ...] [options]

DATA has the folders semeval2010, gids and redocred. Further options, such as --workers 2
or --part dev, go to `compare`. A rerun resumes.
"""

from typing import Any

from . import pair_counts
from .studies import Study, run_studies, slot

# The threshold where Other is a class. CR-CNN's own is tuned to a model without one.
EVEN = {"--components.relation_extractor.threshold": 0.5}
# CR-CNN's variants read only from one mention to the other, in smaller batches.
NO_MARGIN = {
    "pair_encoder.margin": 0,
    "--training.batcher.size": 500,
    "--training.max_steps": 6000,
    "--training.eval_frequency": 500,
}
# PPCNet's variants train without consistency, which needs more dropout.
ONE_READING = {
    "consistency": 0.0,
    "pair_encoder.max_distance": 60,
    "--training.dropout": 0.3,
    "--training.batcher.size": 500,
}
BY_PAIRS = (
    *("--code", pair_counts.__file__),
    *("--components.relation_extractor.scorer.@scorers", pair_counts.SCORER),
)


def small_cnn(pooling: str) -> dict[str, Any]:
    """With PCNN's sizes, so that only the pooling differs."""
    return {"pair_encoder": slot("CNN", n_filters=230, position_width=25, pooling=pooling)}


def bilstm(pooling: str) -> dict[str, Any]:
    sizes = {"hidden_width": 128, "marker_width": 25}
    return {
        "pair_encoder": slot("MarkerLSTM", bidirectional=True, pooling=pooling, **sizes)
    }


STUDIES = {
    "semeval": Study(
        "semeval",
        3,
        {
            "PCNN": ("pcnn", {}),
            "CR-CNN-no-margin": ("crcnn", NO_MARGIN),
            "PPCNet-one-reading": ("ppcnet", ONE_READING),
        },
    ),
    "semeval-refit": Study(
        "semeval",
        3,
        {"CR-CNN": ("crcnn", {}), "PPCNet": ("ppcnet", {})},
        options=("--refit",),
    ),
    "semeval-claims": Study(
        "semeval",
        1,
        {
            "CNN": ("pcnn", small_cnn("max")),
            "Att-CNN": ("pcnn", small_cnn("attention")),
            "BiLSTM": ("pcnn", bilstm("last")),
            "Att-BiLSTM": ("pcnn", bilstm("attention")),
            "CR-CNN-softmax": (
                "crcnn",
                {"objective": slot("Softmax"), **EVEN, **NO_MARGIN},
            ),
            "CR-CNN-with-Other": (
                "crcnn",
                {"objective.no_relation_class": True, **EVEN, **NO_MARGIN},
            ),
            "CapsuleNet": ("ppcnet", {"pair_encoder.positions_first": True, **ONE_READING}),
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
    "redocred": Study(
        "redocred",
        3,
        {"ContextAtt": ("context", {}), "LSTM": ("context", {"context": None})},
        options=BY_PAIRS,
    ),
    "redocred-claims": Study(
        "redocred",
        1,
        {"ContextSum": ("context", {"context": slot("ContextSum", version=2)})},
        options=BY_PAIRS,
    ),
}


if __name__ == "__main__":
    run_studies(STUDIES, __doc__, "--paths.vectors", "en_core_web_lg")

"""`default` and `transformer`, each with and without context from the other pairs.

    python -m benchmarks.pair_context DATA RESULTS [STUDY ...] [--only NAME ...] [options]

DATA has the folders redocred and fire. Further options, such as --gpu-id 0 or --part dev,
go to `compare`. A rerun resumes.
"""

from .studies import Study, run_studies, slot
from .transformer_accuracy import MINILM, VECTORS, schedule, transformer

CONTEXT = {"context": slot("ContextAttention", version=2)}


def with_and_without(data_set: str, steps: int) -> Study:
    plain = {
        "default": ("default", VECTORS | schedule(steps)),
        "MiniLM": transformer(MINILM, steps),
    }
    attending = {
        f"{name}-context": (preset, overrides | CONTEXT)
        for name, (preset, overrides) in plain.items()
    }
    return Study(data_set, 3, plain | attending)


STUDIES = {
    "redocred": with_and_without("redocred", 3000),
    "fire": with_and_without("fire", 2000),
}


if __name__ == "__main__":
    run_studies(STUDIES, __doc__)

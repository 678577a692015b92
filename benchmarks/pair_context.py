"""`default` and `transformer`, each with and without context from the other pairs.

    python -m benchmarks.pair_context DATA RESULTS [STUDY ...] [--only NAME ...] [options]

DATA has the folders redocred and fire. Further options, such as --gpu-id 0 or --part dev,
go to `compare`. A rerun resumes.
"""

from typing import Any

from .studies import Study, run_studies, slot
from .transformer_accuracy import MINILM, VECTORS, schedule, transformer

CONTEXT = {"context": slot("ContextAttention", version=2)}


def with_and_without(
    name: str, preset: str, overrides: dict[str, Any]
) -> dict[str, tuple[str, dict[str, Any]]]:
    return {name: (preset, overrides), f"{name}-context": (preset, overrides | CONTEXT)}


STUDIES = {
    **{
        name: Study(
            name, 3, with_and_without("default", "default", VECTORS | schedule(steps))
        )
        for name, steps in (("redocred", 3000), ("fire", 2000))
    },
    **{
        f"{name}-MiniLM": Study(
            name, 1, with_and_without("MiniLM", *transformer(MINILM, 1000))
        )
        for name in ("redocred", "fire")
    },
}


if __name__ == "__main__":
    run_studies(STUDIES, __doc__)

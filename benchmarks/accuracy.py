"""Train a preset without an NER, and score a test part on gold entities.

    python -m benchmarks.accuracy semeval FOLDER [--vectors en_core_web_lg] [--seed 0]
    python -m benchmarks.accuracy redocred FOLDER

FOLDER holds the data set's files. Everything goes through the commands that users run,
with the config as `init` writes it. The checkpoint is the best on dev.
"""

import argparse
import json
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from .commands import DATA_SETS, convert, spacy


def measure(args: argparse.Namespace, work: Path) -> dict[str, object]:
    data = DATA_SETS[args.data_set]
    train, dev, test = (work / f"{part}.spacy" for part in ("train", "dev", "test"))
    convert(data, args.folder, work)
    spacy("relext", "init", args.preset, work / "config.cfg", "--entities", "given")

    settings = {
        "--output": work,
        "--gpu-id": args.gpu_id,
        "--paths.train": train,
        "--paths.dev": dev,
        "--paths.vectors": args.vectors or "null",
        "--system.seed": args.seed,
    }
    options = [word for item in settings.items() for word in item]
    start = time.perf_counter()
    spacy("train", work / "config.cfg", *options, *data.scoring_overrides())
    minutes = (time.perf_counter() - start) / 60

    result: dict[str, object] = {"training_minutes": round(minutes, 1)}
    for part in (dev, test):
        metrics = part.with_suffix(".json")
        evaluate = "relext", "evaluate", work / "model-best", part
        spacy(*evaluate, "--output", metrics, "--gpu-id", args.gpu_id)
        result[part.stem] = round(100 * json.loads(metrics.read_text())[data.measure], 2)
    return result


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data_set", choices=DATA_SETS)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--preset", default="default")
    parser.add_argument("--vectors")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--gpu-id", type=int, default=-1)
    parser.add_argument("--keep", type=Path, help="a new folder for the corpus and model")
    args = parser.parse_args()
    with TemporaryDirectory() as scratch:
        result = measure(args, args.keep or Path(scratch))
    print(json.dumps({**vars(args), **result}, default=str))


if __name__ == "__main__":
    main()

"""The data sets, and the commands that users run on them."""

import json
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple


class DataSet(NamedTuple):
    folder: str
    format: str
    # A tenth of this file is held out as dev.
    train: str
    test: str
    scorer: str
    measure: str

    def scoring_overrides(self) -> list[str]:
        """Make the data set's own measure the one that picks the checkpoint."""
        weights = {"rel_micro_f": None, "rel_gold_micro_f": 0.0} | {self.measure: 1.0}
        return [
            "--components.relation_extractor.scorer.@scorers",
            f"spacy_relext.{self.scorer}.v1",
            "--training.score_weights",
            json.dumps(weights),
        ]


DATA_SETS = {
    "semeval": DataSet(
        folder="semeval2010",
        format="semeval",
        train="TRAIN_FILE.TXT",
        test="TEST_FILE_FULL.TXT",
        scorer="SemEvalScorer",
        measure="rel_semeval_f",
    ),
    "redocred": DataSet(
        folder="redocred",
        format="docred",
        train="dev_revised.json",
        test="test_revised.json",
        scorer="RelationScorer",
        measure="rel_gold_micro_f",
    ),
    "gids": DataSet(
        folder="gids",
        format="gids",
        train="test.tsv",
        test="dev.tsv",
        scorer="BagScorer",
        measure="rel_bag_auc",
    ),
}


def spacy(*args: object) -> None:
    command = [sys.executable, "-m", "spacy", *map(str, args)]
    subprocess.run(command, check=True, stdout=sys.stderr)


def convert(data: DataSet, source: Path, corpus: Path) -> None:
    """Write train, dev and test.spacy."""
    command = "relext", "convert", "--format", data.format
    dev = "--dev", corpus / "dev.spacy"
    spacy(*command, source / data.train, corpus / "train.spacy", *dev)
    spacy(*command, source / data.test, corpus / "test.spacy")

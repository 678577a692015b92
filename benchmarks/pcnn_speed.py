"""PCNN inference: the encode-once form against one convolution for each pair.

    python -m benchmarks.pcnn_speed PATH/TO/test_revised.json [--documents 100]

Both use the same weights on one thread, and their scores must agree. The plain form gets
every advantage: its pairs are sorted by length and batched beforehand, and the best of
several batch sizes counts.
"""

import argparse
import time
from collections.abc import Callable
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, cast

import numpy
import torch
from spacy.training import Example
from spacy.util import load_model_from_config
from torch import Tensor

from spacy_relext.candidates import Candidates
from spacy_relext.formats.docred import read_docred
from spacy_relext.formats.record import record_to_doc
from spacy_relext.models.blocks import make_blocks
from spacy_relext.models.shim import LazyShim
from spacy_relext.pipelines import relation_pipe
from spacy_relext.presets import make_config
from spacy_relext.tally import Tally
from tests.nn.plain_pcnn import plain_pcnn

BATCH_SIZES = (16, 64, 256)
REPEATS = 3


def best_time(run: Callable[[], Any]) -> tuple[float, Any]:
    seconds = []
    for _ in range(REPEATS):
        start = time.perf_counter()
        result = run()
        seconds.append(time.perf_counter() - start)
    return min(seconds), result


def plain_batches(
    candidates: Candidates, doc_lengths: list[int], size: int
) -> tuple[list[tuple[Tensor, ...]], numpy.ndarray]:
    """The batches, and each pair's row among them. Padding is the row after the tokens."""
    docs, starts, ends = candidates.windows[candidates.pair_windows].T
    lengths = ends - starts
    first_rows = numpy.cumsum([0, *doc_lengths])[docs] + starts
    heads, tails = candidates.mentions[candidates.pairs, 1].T - starts
    order = lengths.argsort(kind="stable")
    batches = []
    for pairs in numpy.split(order, range(size, len(order), size)):
        positions = numpy.arange(lengths[pairs].max())
        rows = first_rows[pairs, None] + positions
        rows[positions >= lengths[pairs, None]] = sum(doc_lengths)
        arrays = rows, lengths[pairs], heads[pairs], tails[pairs]
        batches.append(tuple(map(torch.from_numpy, arrays)))
    return batches, order.argsort()


def run_plain(network: Any, tokens: Tensor, batches: list[tuple[Tensor, ...]]) -> Tensor:
    embed = partial(torch.nn.functional.embedding, weight=tokens)
    return torch.cat(
        [
            network.classifier(plain_pcnn(network.pair_encoder, embed(rows), *positions))
            for rows, *positions in batches
        ]
    )


@torch.no_grad()
def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("redocred_file", type=Path)
    parser.add_argument("--documents", type=int, default=100, help="how many of the first")
    args = parser.parse_args()
    torch.set_num_threads(1)

    config = make_config("pcnn", entities="given")
    # Folding would halve the pairs, for the plain form as much as for the fast one.
    config["components"]["relation_extractor"]["model"]["fold_direction"] = False
    nlp = load_model_from_config(config)
    records = islice(read_docred(args.redocred_file, Tally()), args.documents)
    docs = [record_to_doc(record, nlp, Tally()) for record in records]
    nlp.initialize(lambda: [Example(doc, doc) for doc in docs])
    pipe = relation_pipe(nlp)
    pipe_seconds, prediction = best_time(lambda: pipe.predict(docs))

    candidates, lengths = prediction.candidates, [len(doc) for doc in docs]
    network = cast(LazyShim, pipe.model.shims[0]).module
    vectors = pipe.model.get_ref("tok2vec").predict(docs)
    tokens = torch.from_numpy(numpy.concatenate([*vectors, vectors[0][:1] * 0]))
    blocks, _ = make_blocks(candidates, lengths, ["ENTITY"], tokens.device)
    network_seconds, _ = best_time(lambda: network(tokens, blocks))

    plain_seconds = {}
    for size in BATCH_SIZES:
        batches, rows = plain_batches(candidates, lengths, size)
        plain_seconds[size], logits = best_time(
            partial(run_plain, network, tokens, batches)
        )
        scores = pipe.model.attrs["objective"].scores(logits[rows])
        numpy.testing.assert_allclose(scores, prediction.scores, atol=1e-5)

    baseline = min(plain_seconds.values())
    print(f"{len(candidates):,} pairs in {len(candidates.windows):,} sentences")
    for name, seconds in (
        *((f"plain network, batches of {n}", s) for n, s in plain_seconds.items()),
        ("encode-once network", network_seconds),
        ("encode-once, Docs to scores", pipe_seconds),
    ):
        rate = len(candidates) / seconds
        print(f"{name:32}{rate:10,.0f} pairs/s{baseline / seconds:7.1f}x")


if __name__ == "__main__":
    main()

"""The SVM baseline on SemEval, with the inputs that the neural baselines have.

    python -m benchmarks.svm CORPUS

CORPUS holds SemEval's train, dev and test.spacy. The features are words, their tags and
their vectors, each by its place relative to the two mentions. C is chosen on dev.
"""

import argparse
from pathlib import Path
from typing import Any

import numpy
import spacy
from scipy import sparse
from sklearn.feature_extraction import DictVectorizer
from sklearn.svm import LinearSVC
from spacy.language import Language
from spacy.tokens import Doc, DocBin, Span

from spacy_relext import get_relations
from spacy_relext.scoring.semeval import semeval_f

COSTS = (0.03, 0.1, 0.3)
OTHER = "Other"
# Words have many features of size 1, and would drown a unit vector.
VECTOR_LENGTH = 3


def pieces(doc: Doc) -> dict[str, Span]:
    first, second = doc.ents
    return {
        "before": doc[max(0, first.start - 2) : first.start],
        "first": first,
        "between": doc[first.end : second.start],
        "second": second,
        "after": doc[second.end : second.end + 2],
    }


def word_features(doc: Doc) -> dict[str, int]:
    places = pieces(doc)
    between = places["between"]
    names = [
        f"{place} {value}"
        for place, span in places.items()
        for token in span
        for value in (token.norm_, token.tag_)
    ]
    names += [f"bigram {token.nbor(-1).norm_} {token.norm_}" for token in between[1:]]
    names += [f"opens {token.norm_}" for token in between[:1]]
    names += [f"closes {token.norm_}" for token in between[-1:]]
    names += [f"tags {[token.tag_ for token in between]}", f"gap {len(between)}"]
    return dict.fromkeys(names, 1)


def vector_features(doc: Doc) -> Any:
    places = pieces(doc)
    spans = [places[name] for name in ("first", "between", "second")]
    vectors = [span.vector / (span.vector_norm or 1) for span in spans]
    return VECTOR_LENGTH * numpy.concatenate(vectors)


def directed_label(doc: Doc) -> str:
    labels = (
        f"{rel.label} {rel.head.start < rel.tail.start}" for rel in get_relations(doc)
    )
    return next(labels, OTHER)


def official_f(answers: list[str], docs: list[Doc]) -> float:
    def labelled(labels: list[str]) -> set[Any]:
        parts = (label.partition(" ") for label in labels)
        return {
            ((index, forward), name)
            for index, (name, _, forward) in enumerate(parts)
            if name != OTHER
        }

    return 100 * semeval_f(labelled(answers), labelled(list(map(directed_label, docs))))


def read_tagged(nlp: Language, path: Path) -> list[Doc]:
    return list(nlp.pipe(DocBin().from_disk(path).get_docs(nlp.vocab)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    corpus = parser.parse_args().corpus
    nlp = spacy.load("en_core_web_lg", enable=["tok2vec", "tagger"])
    train, dev, test = (
        read_tagged(nlp, corpus / f"{part}.spacy") for part in ("train", "dev", "test")
    )
    words = DictVectorizer().fit(map(word_features, train))

    def features(docs: list[Doc]) -> Any:
        vectors = sparse.csr_matrix(numpy.stack(list(map(vector_features, docs))))
        joined = sparse.hstack([words.transform(map(word_features, docs)), vectors])
        # LinearSVC takes only 32-bit indices, and this constructor picks the smallest.
        rows = joined.tocsr()
        return sparse.csr_matrix((rows.data, rows.indices, rows.indptr), rows.shape)

    inputs, labels = features(train), list(map(directed_label, train))
    models = [LinearSVC(C=cost, random_state=0).fit(inputs, labels) for cost in COSTS]
    on_dev = [official_f(model.predict(features(dev)), dev) for model in models]
    best = models[int(numpy.argmax(on_dev))]
    on_test = official_f(best.predict(features(test)), test)
    print(f"SVM, C = {best.C}: dev {max(on_dev):.2f}, test {on_test:.2f}")


if __name__ == "__main__":
    main()

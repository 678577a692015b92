"""Labelling the pairs of mentions in a wiki's sentences with an index's facts."""

from collections.abc import Iterator
from itertools import pairwise, permutations
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc, Span
from tqdm import tqdm

from ..candidates import Layout, sentence_starts, window_bounds
from ..formats.record import Record, record_to_doc
from ..relation import mention_of
from ..storage import Mention
from ..tally import Tally
from .index import Index, Item
from .linking import find_mentions, possible_names, subject_pattern
from .mediawiki import Page, read_pages
from .wikitext import render


class Aligner:
    """Makes one Doc of each article, from its sentences with two or more mentions.

    A pair gets every property that the index has between its items, whether or not the
    sentence states it. A pair without one is a negative.
    """

    def __init__(self, index: Index, nlp: Language, tally: Tally) -> None:
        self._index = index
        self._nlp = nlp
        self._tally = tally
        self._redirects: dict[str, str] = {}

    def align(self, dump: Path) -> Iterator[Doc]:
        # A pass of its own, because a redirect can come after the links to it.
        self._redirects = {
            page.title: page.redirect
            for page in tqdm(read_pages(dump), "Redirects", unit=" pages", disable=None)
            if page.redirect and self._index.item_titled(page.redirect)
        }
        for page in tqdm(read_pages(dump), "Articles", unit=" pages", disable=None):
            self._tally.count("pages read")
            if page.site.name not in (None, self._index.site):
                self._tally.warn(
                    f"{dump} is from {page.site.name}, but the index has the titles of "
                    f"{self._index.site}. Give `index` the dump's --lang."
                )
            if page.redirect is not None:
                self._tally.count("redirects")
            elif not page.is_article:
                self._tally.drop("pages that are not articles", page.title)
            elif record := self._record(page):
                yield record_to_doc(record, self._nlp, self._tally)
            else:
                self._tally.drop("articles with no pair of mentions", page.title)

    def _resolve(self, title: str) -> Item | None:
        # The title itself comes first: a redirect can have an item of its own.
        item = self._index.item_titled(title)
        if item is None and title in self._redirects:
            return self._index.item_titled(self._redirects[title])
        return item

    def _record(self, page: Page) -> Record | None:
        text = ""
        starts: list[int] = []
        mentions: list[Mention] = []
        relations: list[tuple[Mention, Mention, str]] = []
        unmarked: list[tuple[int, int]] = []
        for sentence, spans, open_ranges in self._sentences(page):
            if len(spans) < 2:
                self._tally.drop("sentences with fewer than two mentions", page.title)
                continue
            text += " " if text else ""
            shift = len(text) - sentence.start_char
            starts.append(len(text))
            text += sentence.text
            here = [mention_of(span).shifted(shift) for span in spans]
            facts = [
                (head, tail, label)
                for head, tail in permutations(here, 2)
                if head.kb_id != tail.kb_id
                for label in self._index.properties_between(head.kb_id, tail.kb_id)
            ]
            self._tally.count("sentences written")
            self._tally.count("sentences with a fact", bool(facts))
            mentions += here
            relations += facts
            unmarked += [(start + shift, end + shift) for start, end in open_ranges]
        if not text:
            return None
        number = self._tally.counts["pages read"]
        return Record(number, text, starts, mentions, relations, unmarked=unmarked)

    def _sentences(
        self, page: Page
    ) -> Iterator[tuple[Span, list[Span], Iterator[tuple[int, int]]]]:
        """Each sentence, with its mentions and the places of other possible names."""
        article = render(page.wikitext, page.site)
        item = self._index.item_titled(page.title)
        subject = (item, subject_pattern(item, article.bold_names)) if item else None
        docs = [self._nlp.tokenizer(paragraph.text) for paragraph in article.paragraphs]
        common_words = {token.text for doc in docs for token in doc if token.is_lower}
        for doc, paragraph in zip(docs, article.paragraphs, strict=True):
            mentions = find_mentions(
                doc,
                paragraph.links,
                resolve=self._resolve,
                subject=subject,
                tally=self._tally,
                where=page.title,
            )
            unbroken = [(span.start, span.end) for span in mentions]
            layout = Layout(len(doc), sentence_starts(doc), (), unbroken)
            for start, end in pairwise(window_bounds(layout)):
                inside = [span for span in mentions if start <= span.start < end]
                sentence = doc[start:end]
                yield (
                    sentence,
                    inside,
                    possible_names(sentence, paragraph.links, common_words),
                )

"""Finding an article's mentions: its links, and the names of its own subject."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from spacy.tokens import Doc, Span, Token

from ..formats.record import trimmed
from ..tally import Tally
from .index import Item
from .wikitext import Link

_DISAMBIGUATION = re.compile(r" \(.*\)$")
_NAME_SUFFIX = re.compile(r"[JS]r\.?|[IVX]+")


def subject_pattern(subject: Item, bold_names: Iterable[str]) -> re.Pattern[str]:
    """Matches the subject's names, the longest first."""
    title = _DISAMBIGUATION.sub("", subject.title)
    names = {title, *subject.names, *bold_names}
    if subject.type == "PERSON":
        names.update(_surname(title))
    # One letter is an alias of many things, and far more often not a name at all.
    usable = sorted((n for n in names if len(n) > 1 or n == title), key=len, reverse=True)
    return re.compile("|".join(map(re.escape, usable)))


def find_mentions(
    paragraph: Doc,
    links: Sequence[Link],
    *,
    resolve: Callable[[str], Item | None],
    subject: tuple[Item, re.Pattern[str]] | None,
    tally: Tally,
    where: str,
) -> list[Span]:
    """The paragraph's mentions, in text order, with their types and ids."""
    text = paragraph.text
    mentions = []
    linked: set[int] = set()
    for link in links:
        start, end = trimmed(text, link.start, link.end)
        item = resolve(link.title)
        covered = paragraph.char_span(start, end, alignment_mode="expand")
        if start == end or covered is None:
            tally.drop("links with no text", where)
            continue
        if item is None:
            tally.drop("links to a page that the index lacks", where)
        elif (covered.start_char, covered.end_char) != (start, end):
            tally.drop("links that cut through a token", where)
        else:
            mentions.append(
                Span(paragraph, covered.start, covered.end, item.type, kb_id=item.id)
            )
            tally.count("mentions from links")
        linked.update(range(covered.start, covered.end))
    if subject:
        item, pattern = subject
        for match in pattern.finditer(text):
            span = paragraph.char_span(*match.span(), item.type, item.id)
            if span is None or linked.intersection(range(span.start, span.end)):
                continue
            if _is_part_of_longer_name(span, linked):
                tally.drop("names of the subject inside a longer name", where)
            else:
                mentions.append(span)
                tally.count("mentions of the subject")
    return sorted(mentions, key=lambda span: span.start)


def possible_names(
    sentence: Span, links: Sequence[Link], common_words: set[str]
) -> Iterator[tuple[int, int]]:
    """Where the sentence may name something, whether or not that is a known mention.

    Editors link only some names, so these tokens must not teach an NER that they are
    none. Were all other tokens left open too, it would never learn what is not a name.
    """
    for link in links:
        if sentence.start_char <= link.start < sentence.end_char:
            yield link.start, min(link.end, sentence.end_char)
    for token in sentence:
        if not token.text[0].isupper():
            continue
        is_opening_word = token.i == sentence.start and (
            token.is_stop or token.lower_ in common_words
        )
        if not is_opening_word and not _is_month(token):
            yield token.idx, token.idx + len(token)


def _surname(title: str) -> Iterator[str]:
    words = title.split()
    # "Charles II" and "Anne of Cleves" are not called by their last word.
    if len(words) > 1 and "of" not in words and not _NAME_SUFFIX.fullmatch(words[-1]):
        yield words[-1]


def _is_part_of_longer_name(span: Span, linked: set[int]) -> bool:
    """As "Curie" is in an unlinked "Pierre Curie" or "Curie Institute"."""
    doc = span.doc
    beside = [i for i in (span.start - 1, span.end) if 0 <= i < len(doc)]
    return any(
        doc[i].text[0].isupper()
        and i not in linked
        and not doc[i].is_stop
        and not _is_month(doc[i])
        for i in beside
    )


def _is_month(token: Token) -> bool:
    """Told by its place, in any language: a word before a year, as in "May 1921"."""
    following = token.doc[token.i + 1 : token.i + 2].text
    return len(following) == 4 and following.isdigit()

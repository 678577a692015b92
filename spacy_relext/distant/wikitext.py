"""Wikitext to paragraphs of plain text, with the places of their links."""

import re
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from ..errors import RelextError
from .mediawiki import Site

try:
    import mwparserfromhell
    from mwparserfromhell import nodes
    from mwparserfromhell.wikicode import Wikicode
except ImportError:
    raise RelextError(
        "Reading wikitext needs mwparserfromhell, which is in the extra 'wiki': "
        "pip install mwparserfromhell"
    ) from None

# Tags whose content is part of the sentence around them. References, tables, galleries,
# formulas and the like are not.
_INLINE_TAGS = frozenset(
    {"abbr", "b", "big", "cite", "code", "em", "font", "i", "nowiki", "onlyinclude"}
    | {"q", "s", "small", "span", "strong", "sub", "sup", "tt", "u", "var"}
)
_BLOCK_TAGS = frozenset(
    {"blockquote", "br", "center", "dd", "div", "dt", "hr", "li", "p", "poem"}
)
_TRAIL = re.compile(r"[a-z]+")
_INTERLANGUAGE_PREFIX = re.compile(r"[a-z]{2,3}(-[a-z]+)*|simple")
_BOLD = re.compile(r"'''+(.+?)'''")
# Emphasis marks, and switches such as __NOTOC__.
_SILENT = re.compile(r"''+|__[A-Z]+__")
# What is left of brackets that held only templates, such as a pronunciation.
_EMPTIED_BRACKETS = re.compile(r" ?\([ ,;]*\)|(?<=\()[ ,;]+")


class Link(NamedTuple):
    start: int
    end: int
    title: str


@dataclass
class Paragraph:
    text: str = ""
    links: list[Link] = field(default_factory=list)


class Article(NamedTuple):
    paragraphs: list[Paragraph]
    # What the first line with bold type sets in it: by custom, the subject's names.
    bold_names: list[str]


def render(wikitext: str, site: Site) -> Article:
    # Emphasis is often left unclosed, which would derail the parser, so it stays text.
    code = mwparserfromhell.parse(wikitext, skip_style_tags=True)
    writer = _Writer(site)
    writer.write(code)
    paragraphs = [_tidied(p) for p in writer.paragraphs if p.text.strip()]
    return Article(paragraphs, _bold_names(code))


def _bold_names(code: Wikicode) -> list[str]:
    names: list[str] = []
    for node in code.nodes:
        if isinstance(node, nodes.Heading):
            break
        if isinstance(node, nodes.Text):
            for number, line in enumerate(node.value.split("\n")):
                if names and number:
                    return names
                names += [name.strip("' ") for name in _BOLD.findall(line)]
    return names


class _Writer:
    def __init__(self, site: Site) -> None:
        self.paragraphs = [Paragraph()]
        self._site = site
        self._in_list_item = False
        self._after_line_end = False

    def write(self, code: Wikicode) -> None:
        for node, following in pairwise([*code.nodes, None]):
            if isinstance(node, nodes.Text):
                self._write_lines(_SILENT.sub("", node.value))
            elif isinstance(node, nodes.HTMLEntity):
                self._append(node.normalize())
            elif isinstance(node, nodes.Wikilink):
                self._write_link(node, following)
            elif isinstance(node, nodes.ExternalLink):
                if node.title or not node.brackets:
                    self.write(node.title or node.url)
            elif isinstance(node, nodes.Heading):
                self._end_paragraph()
            elif isinstance(node, nodes.Tag):
                self._write_tag(node)

    def _write_lines(self, text: str) -> None:
        first, *others = text.split("\n")
        self._append(first)
        for line in others:
            if self._in_list_item or self._after_line_end:
                self._end_paragraph()
            self._after_line_end = True
            self._append(" " + line)

    def _write_link(self, link: nodes.Wikilink, following: nodes.Node | None) -> None:
        target = str(link.title).strip()
        prefix, colon, _ = target.partition(":")
        if colon and (
            prefix.strip().lower() in self._site.embedding_prefixes
            or (link.text is None and _INTERLANGUAGE_PREFIX.fullmatch(prefix))
        ):
            return
        paragraph = self.paragraphs[-1]
        start, n_links = len(paragraph.text), len(paragraph.links)
        self.write(link.text or mwparserfromhell.parse(target.removeprefix(":")))
        end = len(paragraph.text)
        # Letters right after the brackets belong to the link, as in [[bus]]es.
        if isinstance(following, nodes.Text) and (trail := _TRAIL.match(following.value)):
            end += trail.end()
        if len(paragraph.links) == n_links:
            paragraph.links.append(Link(start, end, self._site.title(target)))

    def _write_tag(self, tag: nodes.Tag) -> None:
        name = str(tag.tag).strip().lower()
        if name in _INLINE_TAGS:
            self.write(tag.contents)
        elif name in _BLOCK_TAGS or name == "table":
            self._end_paragraph()
            if tag.contents and name != "table":
                self.write(tag.contents)
                self._end_paragraph()
            self._in_list_item = name in ("li", "dd", "dt") and bool(tag.wiki_markup)

    def _append(self, text: str) -> None:
        paragraph = self.paragraphs[-1]
        text = re.sub(r"\s+", " ", text)
        if not paragraph.text or paragraph.text.endswith(" "):
            text = text.lstrip()
        if text.strip():
            self._after_line_end = False
        paragraph.text += text

    def _end_paragraph(self) -> None:
        self.paragraphs.append(Paragraph())
        self._in_list_item = False


def _tidied(paragraph: Paragraph) -> Paragraph:
    text, links = paragraph.text.rstrip(), paragraph.links
    for match in reversed(list(_EMPTIED_BRACKETS.finditer(text))):
        start, end = match.span()

        def moved(offset: int, start: int = start, end: int = end) -> int:
            return min(offset, start) + max(offset - end, 0)

        text = text[:start] + text[end:]
        links = [Link(moved(link.start), moved(link.end), link.title) for link in links]
    return Paragraph(text, links)

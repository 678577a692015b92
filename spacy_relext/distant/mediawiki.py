"""MediaWiki's XML exports."""

import html
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote
from xml.etree import ElementTree

from ..errors import RelextError
from ..files import reading

# These English names work on every wiki, beside its own for the same namespaces.
_EMBEDDING_NAMESPACES = {"6": ("file", "image"), "14": ("category",)}


@dataclass(frozen=True)
class Site:
    name: str | None = None
    capitalizes_titles: bool = True
    # A link into these namespaces places a picture or a category, and prints no text.
    embedding_prefixes: frozenset[str] = field(
        default=frozenset(n for names in _EMBEDDING_NAMESPACES.values() for n in names)
    )

    def title(self, target: str) -> str:
        """The title of the page that a link's target names."""
        page = unquote(html.unescape(target)).partition("#")[0]
        title = " ".join(page.replace("_", " ").split()).removeprefix(":")
        first = title[:1].upper()
        # MediaWiki leaves the letters alone that Python would turn into two, such as ß.
        return first + title[1:] if self.capitalizes_titles and len(first) == 1 else title


class Page(NamedTuple):
    site: Site
    title: str
    is_article: bool  # in the main namespace, and in wikitext
    redirect: str | None
    wikitext: str


def read_pages(path: Path) -> Iterator[Page]:
    """Each page with its last revision, in bounded memory."""
    site = Site()
    with reading(path, binary=True) as file:
        try:
            events = ElementTree.iterparse(file, events=("start", "end"))
            _, root = next(events)
            # The XML namespace changes with the export's version.
            namespace, _, root_name = root.tag.rpartition("}")
            prefix = namespace and namespace + "}"
            if root_name != "mediawiki":
                raise RelextError(
                    f"{path} is XML with a <{root_name}> at its root. Give a MediaWiki "
                    "export, such as a pages-articles dump."
                )
            for event, element in events:
                if event == "end" and element.tag == prefix + "siteinfo":
                    site = _site(element)
                elif event == "end" and element.tag == prefix + "page":
                    yield _page(element, site)
                    root.clear()
        except ElementTree.ParseError as error:
            raise RelextError(
                f"{path} is not whole XML ({error}). Give a MediaWiki export; if it is "
                "one, it is cut short or damaged, so download it again."
            ) from None


def _site(siteinfo: ElementTree.Element) -> Site:
    local_names = {
        (namespace.text or "").lower()
        for namespace in siteinfo.iterfind("{*}namespaces/{*}namespace")
        if namespace.get("key") in _EMBEDDING_NAMESPACES
    }
    return Site(
        name=siteinfo.findtext("{*}dbname"),
        capitalizes_titles=siteinfo.findtext("{*}case") != "case-sensitive",
        embedding_prefixes=Site().embedding_prefixes | local_names,
    )


def _page(page: ElementTree.Element, site: Site) -> Page:
    redirect = page.find("{*}redirect")
    model = page.findtext("{*}revision[last()]/{*}model", "wikitext")
    return Page(
        site=site,
        title=page.findtext("{*}title", ""),
        is_article=page.findtext("{*}ns", "0").strip() == "0" and model == "wikitext",
        redirect=None if redirect is None else redirect.get("title", ""),
        wikitext=page.findtext("{*}revision[last()]/{*}text", ""),
    )

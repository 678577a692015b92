import pytest

from spacy_relext.distant.mediawiki import Site
from spacy_relext.distant.wikitext import render


def shown(wikitext):
    """The paragraphs, with each link as <text=Title>."""
    texts = []
    for paragraph in render(wikitext, Site()).paragraphs:
        text = paragraph.text
        for start, end, title in reversed(paragraph.links):
            text = f"{text[:start]}<{text[start:end]}={title}>{text[end:]}"
        texts.append(text)
    return texts


@pytest.mark.parametrize(
    ("wikitext", "expected"),
    [
        ("In [[new_York#Old|''the'' city]].", ["In <the city=New York>."]),
        ("Two [[bus]]es, [[ß]].", ["Two <buses=Bus>, <ß=ß>."]),
        ("[[A]][[b]] c", ["<A=A><b=B> c"]),
        (
            "[[Alien: Covenant]] and [[:Paris]]",
            ["<Alien: Covenant=Alien: Covenant> and <Paris=Paris>"],
        ),
        ("[[File:a.png|thumb|A [[cat]]]]Text[[Category:B]][[de:Text]]", ["Text"]),
        ("A<ref>[[B]]</ref><ref name=c /> b<!-- [[C]] -->.", ["A b."]),
        ("{{Infobox|a=[[B]]}}\n'''A''' ({{IPA|a}}) [[B]]", ["A <B=B>"]),
        ("A ({{IPA|a}}; born in [[B]])", ["A (born in <B=B>)"]),
        ("1&nbsp;km &amp; [[AT&amp;T]]", ["1 km & <AT&T=AT&T>"]),
        ("See [http://example.org the site].__NOTOC__", ["See the site."]),
        ("a\nb\n\nc\n== [[D]] ==\ne", ["a b", "c", "e"]),
        ("a\n* b\n* [[c]]\nd", ["a", "b", "<c=C>", "d"]),
        ("a\n{|\n| [[B]] || c\n|}\nd", ["a", "d"]),
        ("An ''unclosed [[B]]", ["An unclosed <B=B>"]),
    ],
)
def test_markup(wikitext, expected):
    assert shown(wikitext) == expected


def test_bold_names_come_from_the_lead():
    wikitext = "{{Box|'''no'''}}\n'''A B''' ([[c]]), or '''''D''''', is\n\n'''not''' this"
    assert render(wikitext, Site()).bold_names == ["A B", "D"]

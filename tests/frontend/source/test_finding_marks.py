"""Marks are found where the parser that renders a page leaves room for them."""

from random import Random

import pytest

from rulepress.diagnostics import Report, SourceFile, Text
from rulepress.frontend.source.markdown import Destination, FormulaMark, dialect, finder

PIECES = [
    *["\n"] * 6,
    *["\n\n", "\n# ", "\n## ", "\n- ", "\n1. ", "\n> ", "\n    ", "\n  ", "\n: ", "\n---", "\n|"]
    * 2,
    *["word", "two words", "[[a]]", "![[a|b]]", "[[a#b]]", "{{ d6 }}", "[a](b.md)", "[a]()"] * 3,
    *[" ", "#", "[", "]", "(", ")", "{{", "}}", "[[", "]]", "\\", "|", "-|-", "*", "=", "[^1]"],
]


def found(text):
    report = Report()
    return finder.find_marks(text, report), list(report)


def test_reading_by_line_gives_what_reading_by_block_gives(monkeypatch):
    random = Random(0)
    pages = ("".join(random.choices(PIECES, k=random.randint(1, 14))) for _ in range(6000))
    quick = [Text.of(SourceFile("a.md", page)) for page in pages if finder.reads_by_line(page)]
    answers = list(map(found, quick))
    monkeypatch.setattr(finder, "reads_by_line", lambda text: False)
    assert len(quick) > 1500
    for text, answer in zip(quick, answers, strict=True):
        assert answer == found(text), str(text)


def marks_in(source, kind):
    marks, _ = found(Text.of(SourceFile("a.md", source)))
    return [source[mark.start : mark.end] for mark in marks if isinstance(mark, kind)]


def test_code_and_links_are_what_the_renderer_takes_them_for():
    random, parser = Random(0), dialect()
    pieces = ["`", "``", "\\`", "\\]", "\\\\", " ", "\n", "\n\n", "]", "a<b c='`'>", "<ab:`>"]
    for _ in range(1500):
        source = "".join(random.choices([*pieces, " {{x}} ", " [a", "](b.md) "], k=8))
        tokens = [child for token in parser.parse(source) for child in token.children or []]
        words = "".join(token.content for token in tokens if token.type == "text")
        assert len(marks_in(source, FormulaMark)) == words.count("{{x}}"), source
        if source.count("[") < 2:  # the renderer lets no link hold another
            links = [token.attrs["href"] for token in tokens if token.type == "link_open"]
            assert marks_in(source, Destination) == [a for a in links if a == "b.md"], source


@pytest.mark.parametrize(
    ("source", "addresses"),
    [
        ("> - é [a]( b.md 'title' )", ["b.md"]),
        ("[![a](b.png)](c.md)", ["b.png", "c.md"]),
        ("[see [[a]] and `]`](<b c.md>)", ["b c.md"]),
        ("[a](the 'old' inn (2).md)", ["the 'old' inn (2).md"]),
        ("[a](b.md (title))", []),  # it was never checked, so a dead one must still build
    ],
)
def test_an_address_is_found_at_its_exact_place(source, addresses):
    assert marks_in(source, Destination) == addresses


def test_the_title_of_a_link_to_another_site_may_hold_a_formula():
    assert marks_in('[a](https://example.org "{{ x }}")', FormulaMark) == ["{{ x }}"]


@pytest.mark.parametrize("words", ["page XX", "Pages ??", "pg xx", "p.XX", "pp. $$", "PG. XXX"])
def test_skipping_plain_text_passes_no_page_number(words):
    _, [warning] = found(Text.of(SourceFile("a.md", f"a map (see {words})")))
    assert warning.span.text == words

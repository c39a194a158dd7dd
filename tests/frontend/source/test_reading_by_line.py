"""The quick way to find marks gives what the Markdown parser gives."""

from random import Random

from rulepress.diagnostics import Report, SourceFile, Text
from rulepress.frontend.source.markdown import marks as markdown

PIECES = [
    *["\n"] * 6,
    *["\n\n", "\n# ", "\n## ", "\n- ", "\n1. ", "\n> ", "\n    ", "\n  ", "\n: ", "\n---", "\n|"]
    * 2,
    *["word", "two words", "[[a]]", "![[a|b]]", "[[a#b]]", "{{ d6 }}", "[a](b.md)", "[a]()"] * 3,
    *[" ", "#", "[", "]", "(", ")", "{{", "}}", "[[", "]]", "\\", "|", "-|-", "*", "=", "[^1]"],
]


def found(text):
    report = Report()
    return markdown.find_marks(text, report), list(report)


def test_both_ways_agree(monkeypatch):
    random = Random(0)
    pages = ("".join(random.choices(PIECES, k=random.randint(1, 14))) for _ in range(6000))
    quick = [Text.of(SourceFile("a.md", page)) for page in pages if markdown.reads_by_line(page)]
    answers = list(map(found, quick))
    monkeypatch.setattr(markdown, "reads_by_line", lambda text: False)
    assert len(quick) > 1500
    for text, answer in zip(quick, answers, strict=True):
        assert answer == found(text), str(text)


def test_skipping_ahead_passes_no_mark():
    random = Random(0)
    pieces = [*"pPsg. \n[]()!`<a>\\", "age", "XX", "??", "{{", "}}", "@missing file"]
    for text in ("".join(random.choices(pieces, k=8)) for _ in range(5000)):
        starts = {near.start() for near in markdown._MAY_START_MARK.finditer(text)}
        assert {mark.start() for mark in markdown._INLINE.finditer(text)} <= starts, text

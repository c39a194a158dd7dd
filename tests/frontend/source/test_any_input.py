"""Whatever is typed, the readers answer with diagnostics and never with an exception."""

from hypothesis import given, settings
from hypothesis import strategies as st

from rulepress.diagnostics import Report, SourceFile, Text
from rulepress.frontend.source.markdown import find_marks
from rulepress.frontend.source.yaml.reader import read_yaml
from rulepress.language.parser import parse
from rulepress.runtime import RuleError
from rulepress.runtime.ranges import read_ranges, write_ranges

YAML = [*"[]{},:#&*!|>'\"%@`-?\\\t\n\xa0\0é😀1a", ": ", "- ", "\n  ", "\n    ", "rows", "<<"]
PROSE = [*"[]()<>`#|!\\*\n\t é=", "[[", "]]", "{{", "}}", "\n\n", "# ", "```", "a.md", "<a href="]
RANGES = [*"0123456789-–−+, .٣", "00", " to ", " or less", " or more"]
FORMULA = [*'()[],.+-*/%<=!"\\ 019dxF²é', "d6", "kh", " if ", " else ", " for ", " in ", "not "]


def typed(pieces):
    return st.lists(st.sampled_from(pieces), max_size=25).map("".join)


def assert_placed(report, text):
    for fault in report:
        assert 0 <= fault.span.start <= len(text)
        assert fault.hints
        assert fault.message in str(fault)


@settings(max_examples=500)
@given(st.sampled_from(["", "a: ", "a:\n  b: 1\n  c:\n    "]), typed(YAML))
def test_yaml(start, rest):
    report, root = Report(), None
    with report.catching():
        root = read_yaml(Text.of(SourceFile("a.yaml", start + rest)), report)
    assert root is not None or list(report)
    assert_placed(report, start + rest)


@settings(max_examples=300)
@given(typed(PROSE), st.booleans())
def test_prose(text, inline):
    report = Report()
    marks = find_marks(Text.of(SourceFile("a.md", text)), report, inline=inline)
    assert all(0 <= mark.start <= mark.end <= len(text) for mark in marks)
    assert_placed(report, text)


@settings(max_examples=300)
@given(st.lists(st.sampled_from(RANGES), max_size=5).map("".join))
def test_ranges(text):
    try:
        ranges = read_ranges(text)
    except RuleError as error:
        assert text in str(error)
    else:
        assert read_ranges(write_ranges(ranges)) == ranges


@settings(max_examples=500)
@given(typed(FORMULA))
def test_formulas(text):
    report, parsed = Report(), None
    with report.catching():
        parsed = parse(Text.of(SourceFile("a.yaml", text)))
    assert parsed is not None or list(report)
    assert_placed(report, text)

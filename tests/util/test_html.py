"""The HTML reader finds the elements that Python's own parser does, and loses no character."""

from html.parser import HTMLParser

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulepress.util.html import parse_html

PIECES = [
    "<p>",
    "</p>",
    "<a href='>'>",
    "</a>",
    "<br>",
    "<",
    ">",
    '="',
    "&#39;",
    "<!--",
    "-->",
    " x",
]


@given(st.lists(st.sampled_from([*PIECES, "<script>", "</script>"])).map("".join))
def test_any_text_prints_back_as_written(html):
    assert parse_html(html).html == html


@pytest.mark.parametrize(
    "html",
    [
        '<a title="1 > 0, <b>" href="?a=1&amp;b=2">x</a>',
        "<TD Class='a \"b\"' colspan=2 hidden>x</TD>",
        "<!-- <p> --><svg><rect x='1'/><text>a < b</text></svg>",
        '<p\n  id = "a"><img alt="it\'s"><br></p>',
    ],
)
def test_tags_and_attributes_are_those_of_pythons_parser(html):
    expected, oracle = [], HTMLParser()
    oracle.handle_starttag = lambda tag, pairs: expected.append(
        (tag, {k: v or "" for k, v in pairs})
    )
    oracle.feed(html)
    assert [(n.tag, n.attributes) for n in parse_html(html).descendants() if n.tag] == expected


def test_an_end_tag_closes_what_was_left_open_inside_it():
    root = parse_html("<ul><li>a</ul></b><script>'<p>'</script><p>b</p>")
    assert [(n.tag, n.escaped_text) for n in root.children if n.tag] == [("ul", "a"), ("p", "b")]


def test_an_edit_changes_nothing_else():
    root = parse_html('<p title=" id=a" id="a" lang=en>&#39;<a>1</a></p>')
    root.children[0].remove_attribute("id")
    next(root.find_all("a")).replace_with("<b>2</b>")
    assert root.html == '<p title=" id=a" lang=en>&#39;<b>2</b></p>'


def test_any_depth_of_nesting_builds(project):
    project.write({"a.md": "<div>" * 3_000 + "Bottom." + "</div>" * 3_000}).build()
    assert "Bottom." in project.page("demo/draft/a")

"""Web pages become Markdown that reads as they did."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulepress.diagnostics import SourceFile
from rulepress.frontend.source.markdown.parser import dialect
from rulepress.importer.formats.html.blocks import blocks_in
from rulepress.importer.formats.html.tree import parse


def tree(html):
    return parse(SourceFile("", html), lambda _: "")


def markdown(html):
    return "\n".join(line.text for line in blocks_in(tree(html)))


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<p>a<p>b<br>c", "a\n\nb  \nc"),
        ("<b>Guard </b><b>up: </b>3", "**Guard up:** 3"),
        ("<b>Guard:</b>3", "<strong>Guard:</strong>3"),
        ("<p>1. No list <p># No heading", "1\\. No list\n\n\\# No heading"),
        ("<ol start=3><li>a<ul><li>b</ul><li>c</ol>", "3. a\n   - b\n4. c"),
        ("<dl><dt>Pace<dd>30 ft.</dl>", "**Pace** 30 ft."),
        ("<details><summary>More</summary>Words</details>", '??? note "More"\n    Words'),
        ("<table><tr><td><p>Boxed</table>", '!!! note ""\n    Boxed'),
        ("<table><td><h2>Left</h2>a<td>b</table>", "## Left\n\na\n\nb"),
        ("<pre>a\n  ```</pre>", "````\na\n  ```\n````"),
        (
            "<table><tr><th colspan=9>Arms<tr><th rowspan=2>Name<th colspan=2>Harm"
            "<tr><th>Near<th>Far<tr><td>Bow<td rowspan=2>d4<td>a|b"
            "<tr><td>Sling<td><p>c<p>d</table>",
            "**Arms**\n\n| Name | Harm Near | Harm Far |\n| --- | --- | --- |\n"
            "| Bow | d4 | a\\|b |\n| Sling | d4 | c<br>d |",
        ),
    ],
)
def test_markdown(html, expected):
    assert markdown(html) == expected


def letters(element, around=frozenset()):
    """Yields each character that is no space, with the tags of emphasis around it."""
    for child in element.children:
        if isinstance(child, str):
            yield from ((letter, around) for letter in re.sub(r"\s", "", child))
        else:
            yield from letters(child, around | ({child.tag} & {"strong", "em"}))


WORDS = st.lists(st.sampled_from([*"a2 *_[]()`#-.:!\\~^", "&lt;", "&amp;", "<br>"])).map("".join)
INLINE = st.recursive(
    WORDS,
    lambda inner: st.tuples(st.sampled_from(["strong", "em", "span"]), st.lists(inner)).map(
        lambda pair: f"<{pair[0]}>{''.join(pair[1])}</{pair[0]}>"
    ),
    max_leaves=6,
)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(INLINE)
def test_every_character_keeps_its_emphasis(html):
    assert list(letters(tree(dialect().render(markdown(html))))) == list(letters(tree(html)))


TAGS = "p div b a table tr td th caption thead ul ol li h2 dl dt dd pre code blockquote aside br"
PIECES = [f"<{end}{tag}>" for tag in TAGS.split() for end in ("", "/")]
PIECES += ["<td colspan=2>", "<td rowspan=2>", "<a href=x>", *["WORD"] * 20]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), min_size=15, max_size=40))
def test_no_word_is_lost_however_the_tags_stand(pieces):
    html = "".join(piece.replace("WORD", f" w{at} ") for at, piece in enumerate(pieces))
    shown = tree(dialect().render(markdown(html))).text
    assert {*re.findall(r"w\d+", shown)} == {*re.findall(r"w\d+", html)}


def test_a_site_keeps_its_title_order_links_and_pictures(bring):
    def page(title, main):
        menu = '<nav><a href="/zeal/">Zeal</a> <a href="/arms.html">Arms</a></nav>'
        return f"<title>{title} | Fen</title>{menu}<main>{main}</main><footer>CC0</footer>"

    found = bring(
        {
            "index.html": page("Home", '<a href="zeal/#s2">Row</a>'),
            "zeal/index.html": page("Zeal", '<h2 id="s1">A</h2><h2 id="s2">B</h2>'),
            "arms.html": page("Arms", '<img src="art/a b.png" alt="Axe"> <a href="no.html">No</a>'),
            "art/a b.png": b"picture",
            "site.css": "p {}",
        }
    )
    assert {each[0] for each in found} == {"lost-in-import", "dead-link"}
    assert bring.source("book.yaml") == "title: Fen\nnav:\n  - zeal\n  - arms\n"
    assert bring.source("index.md") == "# Home\n\n[Row](zeal/index.md#s2)\n\nCC0\n"
    assert bring.source("zeal/index.md") == "# Zeal\n\n## A\n\n## B {#s2}\n"
    assert bring.source("arms.md") == "# Arms\n\n![Axe](art/a%20b.png) No\n"


@pytest.mark.parametrize(
    "hiding",
    [
        "<!-- SECRET -->",
        "<p hidden>SECRET</p>",
        '<p style="DISPLAY : none">SECRET</p>',
        "<div><p class=gm>SECRET</div>",
        "<template><p>SECRET</template>",
        '<div><p><a href="#cmnt_ref1" id="cmnt1">[a]</a>SECRET</div>',
    ],
)
def test_what_is_hidden_becomes_a_comment(bring, hiding):
    css = "div > .gm {display: none} @media print { p {display: none} }"
    bring(
        {"a.html": f"<link rel=stylesheet href=a.css><p>Shown</p>{hiding}", "a.css": css}, "a.html"
    )
    assert re.fullmatch(r"Shown\n\n<!-- \S*SECRET -->\n", bring.source("index.md"))


def test_a_page_that_google_docs_saved(bring):
    lists = (f"<ul class=lst-kix_a-{level}><li>{level}</ul>" for level in (0, 1, 1, 0))
    html = (
        "<style>.c1{font-weight:700}</style><p class=title>Fen</p><h1>One</h1>"
        '<p><a href="https://www.google.com/url?q=https://example.org/&sa=D">Shop</a>'
        f'<sup><a href="#ftnt1" id="ref1">[1]</a></sup>{"".join(lists)}<h1>Two</h1>'
        "<table><tr><td><p class=c1>HP<td>4<tr><td><p class=c1>AC<td>9</table>"
        '<div><p><a href="#ref1" id="ftnt1">[1]</a> By day.</div>'
    )
    assert bring({"a.html": html}) == []
    assert bring.source("index.md").split("\n\n") == [
        "# Fen",
        "## One",
        "[Shop](https://example.org/)[^1]",
        "- 0\n  - 1\n  - 1\n- 0",
        "## Two",
        "|  |  |\n| --- | --- |\n| **HP** | 4 |\n| **AC** | 9 |",
        "[^1]: By day.\n",
    ]


def test_a_warning_names_the_line_of_the_html(bring):
    html = "<h1>A</h1>\n<script>x</script>\n<p>b\n<p><a href='gone.html'>c</a> {{ d }}"
    assert [each[1] for each in bring({"a.html": html})] == ["old/a.html:2", "old/a.html:4"]
    assert bring.source("index.md") == "# A\n\nb\n\nc \\{{ d }}\n"


def test_a_page_is_read_in_the_encoding_that_it_names(bring):
    assert bring({"a.htm": "<meta charset=windows-1251><p>Волк".encode("cp1251")}) == []
    assert bring.source("index.md") == "Волк\n"


@pytest.mark.parametrize(
    ("html", "says"),
    [("<div>" * 300, "100 deep"), ("<table><td colspan=900000>a<td>b<tr><td>c", "500,000 cells")],
    ids=["deep", "wide"],
)
def test_a_page_past_a_limit_is_refused(bring, html, says):
    assert says in bring.refusal("a.html", html.encode())

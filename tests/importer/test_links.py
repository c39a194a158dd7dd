"""Links, anchors and images lead where they did; dead ones become text."""

import pytest

PAGES = {
    "Rules/Food & Sleep.md": "# Food & Sleep\n\n## Long Rest\n\nEat well. ^meal1\n",
    "Rules/# Basics.md": "---\naliases: [ABC]\n---\nFirst things.\n",
    "Rules/Notes.md": "Near.\n",
    "Lore/Notes.md": "Far.\n",
    "_art/old map.png": b"png",
}


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("[[Food & Sleep]]", "[[Food & Sleep]]"),
        ("[[food & sleep#Long Rest|rest]]", "[[food & sleep#Long Rest|rest]]"),
        ("[[Food & Sleep#^meal1|eat]]", "[[Food & Sleep#meal1|eat]]"),
        ("![[Food & Sleep]]", "![[Food & Sleep]]"),
        ("![[Food & Sleep#Long Rest|rest]]", "![[Food & Sleep#Long Rest]]"),
        ("![[Food & Sleep#^meal1]]", "![[Food & Sleep#meal1]]"),
        ("[[ABC]]", "[[Basics|ABC]]"),
        ("[[# Basics]]", "[[Basics|# Basics]]"),
        ("[[Notes]]", "[[Rules/Notes|Notes]]"),
        ("[a](rules/food%20&%20sleep#Long%20Rest)", "[a](Food%20%26%20Sleep.md#long-rest)"),
        ("[a](../Lore/Notes.md)", "[a](../Lore/Notes.md)"),
        ("[a][n]\n\n[n]: /Lore/Notes", "[a](../Lore/Notes.md)"),
        ("[a](www.example.org)", "[a](https://www.example.org)"),
        ("![[old map.png|300]]", "![[art/old map.png|300]]"),
        ("![map](<../_art/old map.png>)", "![map](<../art/old%20map.png>)"),
        ("`[[Gone]]`", "`[[Gone]]`"),
    ],
)
def test_a_link_finds_its_target(bring, typed, written):
    assert bring({**PAGES, "Rules/Camp.md": typed}) == []
    assert bring.source("Rules/Camp.md") == f"{written}\n"


@pytest.mark.parametrize(
    ("typed", "written", "code"),
    [
        ("[[Gone]]", "Gone", "dead-link"),
        ("[[Gone#Away]]", "Gone#Away", "dead-link"),
        ("[[Gone|lost]]", "lost", "dead-link"),
        ('[a [b] *c*](gone.md "Tip")', "a [b] *c*", "dead-link"),
        ("![a map](gone.png)", "a map", "dead-link"),
        ("![](gone.png)", "gone.png", "dead-link"),
        ('<a href="gone.md">a</a>', "<a >a</a>", "dead-link"),
        ('<img src="gone.png" alt="a map">', "a map", "dead-link"),
        ("[a](#gone)", "a", "dead-anchor"),
        ("[a](Notes.md#gone)", "[a](Notes.md)", "dead-anchor"),
        ("[a]()", "a", "lost-link"),
        ("@Missing file", "\\@Missing file", "lost-link"),
        ("![[Camp]]", "[[Camp]]", "bad-embed"),
        ("![[Food & Sleep#Gone]]", "[[Food & Sleep|Gone]]", "dead-anchor"),
    ],
)
def test_a_dead_link_keeps_its_words(bring, typed, written, code):
    found = bring({**PAGES, "Rules/Camp.md": f"---\ntags: x\n---\n\nSee {typed}.\n"})
    assert [each[:2] for each in found] == [(code, "old/Rules/Camp.md:5")]
    assert bring.source("Rules/Camp.md") == f"---\ntags: x\n---\n\nSee {written}.\n"


def test_a_vaults_embeds_show_what_they_showed_unless_they_cannot(bring):
    omens = "# Omens\n\nLook up.\n\n| d2 | Omen |\n|-|-|\n| 1 | Crows |\n| 2 | Fog |"
    screen = "![[Omens]]\n\n![[Loop]]\n\n| a |\n|-|\n| ![[Omens]] |"
    found = bring({"Omens.md": omens, "Screen.md": screen, "Loop.md": "Round.\n\n![[Screen]]"})
    assert [each[:2] for each in found] == [
        ("bad-embed", "old/Loop.md:3"),
        ("bad-embed", "old/Screen.md:7"),
    ]
    shown = bring.project.build("--strict").article("new/draft/screen").text
    assert all(words in shown for words in ("Look up.", "Crows", "Round."))


def test_a_lone_file_brings_only_the_images_that_it_shows(bring):
    files = {"book.md": "![a](art/a.png) ![[b.png]]", "art/a.png": b"a", "art/b.png": b"b"}
    assert bring({**files, "art/c.png": b"c"}, "book.md") == []
    assert bring.names() == ["art/a.png", "art/b.png", "book.yaml", "index.md"]

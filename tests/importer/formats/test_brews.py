"""The text of the Homebrewery and of GM Binder becomes plain Markdown."""

import pytest

from rulepress.importer.formats.brews.pages import is_brew

TOAD = """\
## Toad

*Small beast*

**Guard** 12 (hide)

**Pace** 20 ft.

| STR | DEX |
| --- | --- |
| 8 (-1) | 14 (+2) |

***Leap.*** It leaps.
"""
V3_TOAD = """
    {{monster,frame
    ## Toad
    *Small beast*
    ___
    **Guard** :: 12 (hide)
    **Pace**  :: 20 ft.
    ___
    |STR|DEX|
    |:-:|:-:|
    |8 (-1)|14 (+2)|
    ___
    ***Leap.*** It leaps.
    }}
    """
LEGACY_TOAD = """
    ___
    > ## Toad
    >*Small beast*
    > ___
    > - **Guard** 12 (hide)
    > - **Pace** 20 ft.
    >___
    >|STR|DEX|
    >|:---:|:---:|
    >|8 (-1)|14 (+2)|
    >___
    > ***Leap.*** It leaps.
    """


@pytest.mark.parametrize("brew", [V3_TOAD, LEGACY_TOAD], ids=["V3", "legacy"])
def test_a_stat_block_is_plain_labelled_markdown(bring, brew):
    assert bring({"a.txt": brew}) == []
    assert bring.source("index.md") == TOAD


@pytest.mark.parametrize(
    ("brew", "expected"),
    [
        ("{{note\n##### Leeches\nCheck.\n}}", '!!! note "Leeches"\n    Check.'),
        ("<div class='descriptive'>\nMist.\n</div>", '!!! quote ""\n    Mist.'),
        ("> ##### Tip\n> Boots.", '!!! note "Tip"\n    Boots.'),
        ('A {{pen,font:"a b" **red** {{x pen}}}}, *b*{color:red}.', "A **red** pen, *b*."),
        ("## Weather\n{color:purple}\nRain.", "## Weather\n\nRain."),
        ("Range :: 60 feet\n::\nThe 2^nd^ :df_d6_3:", "**Range** 60 feet\n\nThe 2<sup>nd</sup> d6"),
        ("Walk with\n\\columnbreak\n\ncare.\n```\n```\nRest.", "Walk with\ncare.\n\nRest."),
        ("[dc]: 12\n\nDC $[dc] or $[floor(dc / 5)].", "DC 12 or 2."),
        ("`{{a b}}`\n\n```\n\\page\n```", "`{{a b}}`\n\n```\n\\page\n```"),
        (
            "|A|Slots||\n|^|1st|2nd|\n|-|-|-|\n|x|1|2|\n|^|3|4|",
            "| A | Slots 1st | Slots 2nd |\n| --- | --- | --- |\n| x | 1 | 2 |\n| x | 3 | 4 |",
        ),
    ],
)
def test_marks(bring, brew, expected):
    assert bring({"a.md": f"Top.\n\n\\column\n\n{brew}"}) == []
    assert bring.source("index.md") == f"Top.\n\n{expected}\n"


def test_metadata_contents_and_footers(bring):
    brew = """
        ```metadata
        title: The Marsh
        description: Soggy.
        ```
        {{toc,wide
        - ### [{{ Foes}}{{ 2}}](#p2)
        }}
        # Travel
        {{footnote PART 1}}
        \\page
        # Foes
        """
    assert [each[1] for each in bring({"a.txt": brew})] == ["old/a.txt:6", "old/a.txt:9"]
    assert bring.source("book.yaml") == "title: The Marsh\ndescription: Soggy.\n"
    assert bring.source("index.md").endswith("\n- [Foes](#foes)\n\n## Travel\n\n## Foes\n")


@pytest.mark.parametrize(
    "hiding",
    [
        "{{display:none\nSECRET\n}}",
        "{{gm SECRET}}",
        "SECRET\n{display:none}",
        "<div style='display: none'>\nSECRET\n</div>",
        "<!-- SECRET -->",
    ],
)
def test_what_is_hidden_becomes_a_comment(bring, hiding):
    bring({"a.md": f"<style>.gm {{ /* a */ display: none }}</style>\nShown.\n\\column\n{hiding}"})
    assert bring.source("index.md") == "Shown.\n\n<!-- SECRET -->\n"


def test_faults_are_told_at_their_lines(bring):
    found = bring({"a.md": "{{note\nA.\n\\page\nB $[nothing].\n}}"})
    assert [each[1] for each in found] == ["old/a.md:1", "old/a.md:4", "old/a.md:5"]


def test_deep_blocks_are_refused(bring):
    assert "100 deep" in bring.refusal("a.md", b"{{wide\n" * 500 + b"}}\n")


def test_variables_cannot_grow_without_end(bring):
    doubling = "".join(f"[v{n + 1}]: $[v{n}]$[v{n}]\n\n" for n in range(60))
    ((_, _, message),) = bring({"a.md": f"[v0]: ab\n\n{doubling}$[v60]\n\\page\n"})
    assert "could not be worked out" in message


@pytest.mark.parametrize(
    "text", ["Hello {{ name }}.\n", "```\n\\page\n```\n", "a:: b\n\n___\n> Said.\n"]
)
def test_other_markdown_is_no_brew(text):
    assert not is_brew(text)


def test_a_link_to_a_page_finds_an_underlined_heading(bring):
    assert bring({"a.md": "# Marsh\n\n[On](#p2)\n\\page\n\nFen\n===\n"}, "a.md") == []
    assert "[On](#fen)" in bring.source("index.md")

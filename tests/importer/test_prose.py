"""Other tools' Markdown shows as it did there."""

import pytest


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("> [!tip]- Be quick\n> Run.\n>\n> Hide.", '??? tip "Be quick"\n    Run.\n\n    Hide.'),
        ("> [!note]+\n> Run.", "???+ note\n    Run."),
        (":::details Why\nRun.\n:::", '??? details "Why"\n    Run.'),
        ("```ad-tip\ncollapse: open\ntitle: Go\nRun.\n```", '???+ tip "Go"\n\n\n    Run.'),
        ("# A \\{#sec:a\\}", "# A {#sec:a}"),
        ("# A {#a .big lang=en}\n## B {.unnumbered}", "# A {#a}\n## B"),
        ("## Sets {1, 2}", "## Sets {1, 2}"),
        ("\u200b##\u00a0Go\u00a0o\u200bn\nGo\u00a0!", "## Go on\nGo\u00a0!"),
        ("> [!NOTE]\n> a\n> > [!bug]\n> > b", "!!! note\n    a\n    !!! bug\n        b"),
        (":::stats\nHP 3\n:::\nAfter.", "!!! stats\n    HP 3\n\nAfter."),
        (":::tip[Be quick]\nRun.\n:::", '!!! tip "Be quick"\n    Run.'),
        ("::: {.warning}\nRun.\n:::", "!!! warning\n    Run."),
        ('{% hint style="info" %}\nRun.\n{% endhint %}', "!!! info\n    Run."),
        ("```ad-tip\ntitle: Go\nRun.\n```", '!!! tip "Go"\n\n    Run.'),
        ("<aside>\n💡 Run.\n\n</aside>", '!!! note ""\n    💡 Run.'),
        ("```\n> [!note]\n{{ x }} ==a==\n```", "```\n> [!note]\n{{ x }} ==a==\n```"),
        ("{{name}} and [[ open", "\\{{name}} and \\[[ open"),
        ("==a== %%b%% 1 == 1 == 1", "<mark>a</mark> 1 == 1 == 1\n\n<!-- After “==a==”: b -->"),
        ("- [ ] a\n- [x] b", "- ☐ a\n- ☑ b"),
        ("- a\n\t- b\n\t- c", "- a\n\t- b\n\t- c"),
        ("a\t\tb\n1\t2\t", "| a |  | b |\n| --- | --- | --- |\n| 1 | 2 |  |"),
    ],
)
def test_what_is_rewritten(bring, typed, written):
    assert bring({"a.md": typed.encode()}) == []
    assert bring.source("index.md") == f"{written}\n"


def test_the_built_page_shows_it_all(bring):
    text = """
        # Camp

        > [!warning] Cold [[Camp|nights]]
        > Light a fire.[^wood]
        >
        > | d2 | Result |
        > |----|--------|
        > | 1  | Wolves |
        > | 2  | Snow   |

        <table>
          <tr><td colspan="2">Tent</td></tr>

            <tr><td>Pegs</td><td>Poles</td></tr>
        </table>

        1. Pitch
           - a tent

        [^wood]: Dry wood.
        [^spare]: Nothing cites this.
        """
    assert bring({"camp.md": text, "other.md": "Other."}) == []
    bring.project.build("--book", "new", "--strict")
    html = bring.project.page("new/draft/camp")
    callout = html[html.index('class="admonition warning"') : html.index("Tent")]
    assert all(words in callout for words in ("nights</a>", "Light a fire.", "Wolves", "rp-table"))
    assert all(words in html for words in ("<td>Pegs</td>", "Dry wood.", "Nothing cites this."))


def test_a_vault_keeps_its_line_breaks(bring):
    bring({"a.md": "HP 3\nArmor 1\n\nEnd.", ".obsidian/app.json": "{}"})
    assert bring.source("index.md") == "HP 3  \nArmor 1\n\nEnd.\n"


def test_front_matter_that_cannot_be_read_is_kept_private(bring):
    ((code, place, _),) = bring({"a.md": "---\ntitle: A\ntitle: B\n---\nText.\n"})
    assert (code, place) == ("yaml-syntax", "old/a.md:3")
    assert bring.source("index.md") == "<!-- title: A\ntitle: B -->\n\nText.\n"


def test_pasted_text_gets_headings_and_tables(bring):
    text = (
        "Spear\n\nA spear is a long weapon with a point at one end.\n\nKinds\n\n"
        "Name\tReach\tDamage\nPike\t\td8\nDart\t\td4\n\nHit:\tIt hurts.\nMiss:\tIt does not.\n"
    )
    assert bring({"page.txt": text}, "page.txt") == []
    assert bring.source("index.md") == (
        "# Spear\n\nA spear is a long weapon with a point at one end.\n\n## Kinds\n\n![[kinds]]\n\n"
        "|  |  |\n| --- | --- |\n| Hit: | It hurts. |\n| Miss: | It does not. |\n"
    )
    assert bring.roll('kinds["Dart"]') == {"name": "Dart", "reach": None, "damage": "d4"}

"""Terms and rows that link themselves."""

import pytest

from rulepress.frontend.resolve.autolinks.names import NameFinder
from rulepress.model import Link, Target
from rulepress.model.display import plain
from support.marked import assert_faults

DATA = """
    terms:
      prone: {text: "When prone, a wolf may bite.", aliases: [knocked down], autolink: true}
      ac: {title: AC, text: Armour., autolink: true}
      dazed: {text: Not linked.}
    tables:
      beasts:
        autolink: true
        columns: {name: text, note: optional text}
        rows: [[Wolf, It leaves you prone.], Dire Wolf, Orc, Harpy, Shield]
      wares: {autolink: true, columns: {name: text}, rows: [Shield, Potion of Rest]}
"""


def marked(prose):
    """Return the prose with ‹ › around each automatic link."""
    parts = (
        f"‹{plain(p.label)}›" if isinstance(p, Link) and p.is_automatic else p for p in prose.walk()
    )
    return "".join(part for part in parts if isinstance(part, str))


CASES = [
    "You fall ‹prone›, and stay prone.",
    "‹Prone›.\n\nStill prone.\n\n## Prone\n\n‹PRONE› again.\n\nProne\n-----\n\n‹prone›",
    "‹Knocked down› is prone.",
    "Supronely, accident-prone, a half-orc, prone_ness, dazed.",
    "A ‹dire wolf›, a dire wolf and a ‹wolf›'s cub.",
    "**‹Wolves›**, _‹harpies›_, ‹orcs› and ‹potions of rest›.",
    "The ac, the Ac and the ‹AC›.",
    "A shield is two things.",
    "`prone` <code>prone</code> <span>prone</span> <b title='prone'>‹prone›</b>",
    "```\nprone\n```\n\n    prone\n\n<div>\nprone\n</div>\n\n> - ‹prone›",
    "[prone](https://a.org/prone) ![prone](https://a.org/a.png) https://a.org/orc [or ‹prone›]",
    "[orc] and [it][orc]\n\n[orc]: https://a.org/",
    "| Orc |\n|---|\n| ‹orc› |",
    '!!! note "Orc"\n\n    An ‹orc›.',
    "See[^orc].\n\n[^orc]: An ‹orc›.\n\nAn ‹orc›.",
    '=== "Orc"\n\n:orc: *An*{ .orc } ‹orc›.',
    "The ‹beasts› are listed.",
]


def test_the_first_mention_in_running_text_is_linked(project):
    typed = (case.replace("‹", "").replace("›", "") for case in CASES)
    project.data(DATA).write({f"p{n}.md": f"# Page\n\n{text}" for n, text in enumerate(typed)})
    pages = project.book().page_at
    assert [
        marked(pages[f"p{n}"].prose).removeprefix("# Page\n\n") for n in range(len(CASES))
    ] == CASES


def test_a_link_that_was_typed_counts_and_a_snippet_goes_on_with_its_section(project):
    page = "# A\n\n[[prone]], prone, orc.\n\n![[_s]]\n\nWolf, a dire\nwolf."
    project.data(DATA).write({"a.md": page, "_s.md": "An orc and a wolf."})
    assert marked(project.book().page_at["a"].prose).split("\n\n")[1:] == [
        ", prone, ‹orc›.",
        "An orc and a ‹wolf›.",
        "Wolf, a ‹dire wolf›.",
    ]


def test_nothing_links_to_itself_and_cells_stay_as_they_are(project):
    project.data(DATA).write(
        {
            "a.md": "# A\n\n## Prone\n\nBeing prone.\n\n![[prone]]\n\n## More\n\nStill prone.",
            "dead.yaml": """
                tables: {dead: {source: dead/, columns: {name: text}, card: _c.md, autolink: true}}
            """,
            "_c.md": "No ghoul is a ghoul king.",
            "dead/ghoul.md": "---\naliases: [grave eater]\n---\n# Ghoul\n\nA ghoul, a ghoul king.",
            "dead/king.md": "# Ghoul King\n\n## Court\n\nThe ghoul king has grave eaters.",
        }
    )
    book = project.book()
    texts = [book.page_at[path].prose for path in ("a", "dead/ghoul", "dead/king")]
    texts += [book.definitions["prone"].text, *(row.card for row in book.table("dead").rows)]
    links = [[p for p in text.parts if isinstance(p, Link)] for text in texts]
    assert [[(plain(each.label), each.target) for each in found] for found in links] == [
        [("prone", Target("a", "prone"))],
        [("ghoul king", Target("dead/king"))],
        [("grave eaters", Target("dead/ghoul"))],
        [("wolf", Target("data", "beasts--wolf"))],
        [("ghoul king", Target("dead/king"))],
        [("ghoul", Target("dead/ghoul"))],
    ]
    assert not book.table("beasts").rows[0].prose


@pytest.mark.parametrize(
    ("language", "name", "text", "found"),
    [
        ("en", "Rat", "rates, brats, rats", ["rats"]),
        ("en", "Mage (NPC)", "a mage, a Mage (NPC).", ["Mage (NPC)"]),
        ("en", "Half-Orc", "half orc, half\n\norc", ["half orc"]),
        ("en", "Thieves' Tools", "thieves’ tools", ["thieves’ tools"]),
        ("de", "Große Ratte", "GROSSE RATTEN", ["GROSSE RATTEN"]),
        ("fr", "Élémental", "l'élémental, des élémentaux", ["élémental", "élémentaux"]),
        ("es", "Dragón rojo", "dragones rojos", ["dragones rojos"]),
        ("ru", "Волк", "волк, волкодав", ["волк"]),
        ("tr", "Işık", "ışık, işık", ["ışık"]),
        ("hi", "कम", "कमी, कम", ["कम"]),
        ("ja", "伏せ状態", "敵は伏せ状態になる", ["伏せ状態"]),
        ("en", "A", "a A", []),
        ("en", "12", "12", []),
    ],
)
def test_a_name_is_found_as_its_language_spells_it(language, name, text, found):
    finder = NameFinder(language)
    finder.add(name, Target("a"))
    assert [text[each.start : each.end] for each in finder.mentions(text)] == found


def test_what_is_hidden_is_never_linked(project):
    data = """
        terms: {«dead-link: hidden»curse: {text: A plot., hidden: true, autolink: true}}
        tables:
          t: {autolink: true, columns: {a: {type: text, hidden: true}, b: int}, rows: [[Spy, 1]]}
    """
    assert_faults(project, {"data.yaml": data, "a.md": "A curse on the spy."})
    assert "‹" not in marked(project.book().page_at["a"].prose)


def test_errata_tell_of_the_setting_and_not_of_each_link(project):
    project.write({"data.yaml": "terms: {prone: {text: Flat.}}", "a.md": "You fall *prone*."})
    project.release("1.0.0")
    project.edit("data.yaml", "Flat.", "Flat., autolink: true")
    changes = project.json("diff", "1.0.0")["changes"]
    assert [(each["id"], each["field"]) for each in changes] == [("prone", "autolink")]
    project.release("1.1.0")
    assert project.build().article("demo/1.1.0/a").links()["prone"] == "../data/#prone"

"""What `rulepress links` lists, what it suggests, and when it is confident."""

import re
import shutil
from pathlib import Path

import pytest

from support.scratch import Scratch

BOOK = {
    "healing.md": """
        # Healing

        Eat a meal and rest for a night to recover hit points. A safe haven restores every point.

        ## Broken bones

        A splint holds a limb straight until the bone has knit.
    """,
    "moods.yaml": """
        tables:
          reactions:
            roll: 2d6
            rows: {2: Hostile, 3-5: Unfriendly, 6-8: Unsure, 9-11: Talkative, 12: Helpful}
    """,
    "rules/morale.md": "# Morale\n\nThe referee rolls 2d6 against a rating; higher, and they flee.",
    "rules/combat.md": "# Combat\n\nAn attack that beats armor costs the target hit points.",
    "maps/cave.png": b"png",
}


@pytest.fixture
def book(project):
    return project.write(BOOK)


def links(project, text, name="guide.md"):
    return project.write({name: text}).json("links")["links"]


def best(project, text):
    (link,) = links(project, text)
    return link["suggestions"][0]["target"], link["suggestions"][0]["confident"]


@pytest.mark.parametrize(
    ("text", "target"),
    [
        ("[Healing]()", "healing"),
        ("[**morale**]()", "morale"),
        ("[broken bones]()", "healing#Broken bones"),
        ("[[Helaing]]", "healing"),
        ("[[helaing#Broken bones|set it]]", "healing#Broken bones"),
        ("[[healing#Broken bnoes]]", "healing#Broken bones"),
        ("[[old/morale]]", "morale"),
        ("[nerve](morale.md)", "morale"),
        ("[Combat](@Missing file)", "combat"),
        ("![[reactoins]]", "reactions"),
        ("![map](cave.png)", "maps/cave.png"),
        ("A meal and a night of rest recover hit points. Details in @MISSING FILE.", "healing"),
        ("Roll 2d6 on @Missing file, from Hostile to Helpful.", "reactions"),
    ],
)
def test_clear_evidence_is_confident(book, text, target):
    assert best(book, text) == (target, True)


@pytest.mark.parametrize(
    ("text", "target"),
    [
        ("[healing magic]()", "healing"),
        ("[[sealing]]", "healing"),  # another word, perhaps
        ("[[helaing#Poison]]", "healing"),
        ("[[combat#Broken bones]]", "healing#Broken bones"),
        ("![map](cave2.png)", "maps/cave.png"),
        ("After a meal and a night of rest, @Missing file to recover hit points.", "healing"),
        ("A meal and a night of rest recover hit points. See page XX.", "healing"),
        ("Mind their morale (see @Missing file).", "morale"),
    ],
)
def test_weaker_evidence_only_suggests(book, text, target):
    assert best(book, text) == (target, False)


@pytest.mark.parametrize(
    "text",
    [
        "See @Missing file.",
        "Ships sail by night, and their crews rest at a port. See @Missing file.",
        "[Light]() or [[light]]",
        "[[secrets]]",
        "[[hearing]], which is no slip in a book that speaks of hearing",
        "[Healing](www.example.com/healing)",
        "![Healing]()",
    ],
)
def test_a_guess_is_never_written(book, text):
    book.write({"spells/light.md": "# Light", "gear/light.md": "# Light", "secret.md": "# Secret"})
    book.write({"secrets.md": "---\nhidden: true\n---\n", "guide.md": text})
    assert book.run("links", "--fix").exit_code == 1
    assert (book.root / "rules_src/demo/guide.md").read_text() == text


def test_the_json_gives_places_files_and_reasons(book):
    (link,) = links(book, "# Guide\n\nRoll [Reactions]().")
    assert (link["file"], link["line"], link["column"]) == ("rules_src/demo/guide.md", 3, 6)
    assert link["suggestions"][0] == {
        "target": "reactions",
        "file": "rules_src/demo/moods.yaml",
        "confident": True,
        "reason": "its label is this name",
    }


def test_code_is_left_alone(book):
    assert links(book, "`@Missing file`\n\n```\n[a]() page XX\n```") == []
    assert book.run("links").exit_code == 0


def test_a_page_number_is_a_warning(book):
    (link,) = links(book, "Fighting is on p. XX.")
    assert link["severity"] == "warning"
    assert [book.run("links", *more).exit_code for more in ([], ["--strict"])] == [0, 1]


def test_other_errors_do_not_stop_it(book):
    book.write({"bad.yaml": "tables: {t: {roll: d0x, rows: ['[Healing]()']}}", "x.md": b"\xff"})
    (link,) = links(book, "{{ nothing }}")
    assert (link["file"], link["suggestions"][0]["target"]) == (
        "rules_src/demo/bad.yaml",
        "healing",
    )
    assert "other errors" in book.run("links").stdout


def test_a_link_into_another_book(book):
    book.write({"book.yaml": "title: Other", "guide.md": "[[demo:helaing]]"}, book="other")
    (link,) = book.json("links", "--book", "other")["links"]
    assert link["suggestions"][0]["target"] == "demo:healing"
    assert book.json("links", "--book", "demo")["links"] == []


def test_surviving_links_vote(book):
    book.write({"a.md": "On a miss, you must [[morale|waver]] at once.\n\nThen go to [[combat]]."})
    assert best(book, "On a miss, you must @Missing file now.") == ("morale", False)


def test_a_habit_is_proof_only_where_it_has_held(book):
    book.write({"a.md": "- On a miss, [[morale|waver]] at once.\n" * 25})
    assert best(book, "On a miss, @Missing file at once.") == ("morale", True)
    fickle = "".join(
        f"- Trap {n}: {to}.\n" for n in range(9) for to in ["[[combat]]"] * 2 + ["[[healing]]"]
    )
    book.write({"b.md": fickle, "a.md": "- On a miss, [[morale|waver]] at once.\n" * 4})
    assert best(book, "On a miss, @Missing file at once.") == ("morale", False)


def test_a_gap_in_a_list(project):
    project.write({f"spells/{name}.md": "Magic." for name in ("arc", "bolt", "cure", "doom")})
    assert best(project, "- [[arc]]\n- @Missing file\n- [[cure]]") == ("bolt", False)


def test_a_release_remembers_where_a_link_led(book):
    text = "When all else fails, try {} and hope.\n\nNever forget {}, whatever they say."
    book.write({"guide.md": text.format("[[morale]]", "[this](rules/combat.md)")}).release("1.0")
    found = links(book, text.format("@Missing file", "@Missing file"))
    firsts = [
        (each["suggestions"][0]["target"], each["suggestions"][0]["confident"]) for each in found
    ]
    assert firsts == [("morale", True), ("combat", True)]


def test_a_release_shows_what_was_renamed_and_what_is_gone(book):
    book.write({"old/combat.md": "# Duels\n\nTwo stand back to back."}).release("1.0")
    folder = book.root / "rules_src/demo"
    (folder / "old/combat.md").unlink()
    (folder / "healing.md").rename(folder / "recovery.md")
    book.edit("recovery.md", "# Healing", "# Recovery")
    assert best(book, "[[healing]]") == ("recovery", True)
    assert best(book, "[[old/combat]]") == ("combat", False)


def test_check_gives_the_best_as_hints(book):
    book.write({"guide.md": "Roll 2d6 on @Missing file, from Hostile to Helpful."})
    (fault,) = book.json("check")["diagnostics"]
    assert "[[reactions]]" in fault["hints"][0]


def test_a_sound_book_is_not_searched(book, monkeypatch):
    monkeypatch.setattr("rulepress.editing.links.survey.mentions_of", None)
    assert book.run("check").exit_code == 0


def test_the_knave_sample_gets_its_links_back(tmp_path):
    shutil.copytree(Path(__file__).parents[2] / "rules_src/knave", tmp_path / "rules_src/knave")
    page = tmp_path / "rules_src/knave/survival.md"
    page.write_text(re.sub(r"\[\[[A-Z]\w+\]\]", "@Missing file", page.read_text("utf-8")), "utf-8")
    found = Scratch(tmp_path).json("links")["links"]
    firsts = [each["suggestions"][0]["target"] for each in found]
    assert firsts == ["healing", "reactions", "advancement"]

import pytest

from rulepress.model import Address, Link
from support.marked import assert_faults

BOOK = {
    "camp.md": "---\ntitle: Resting\nalias: Bivouac\n---\n# At Camp\n## Food & Sleep\n### Bread",
    "gear/Rope & Hook.md": "Fifty feet.",
    "gear/omens.md": "A page with a table's name.",
    "secret.yaml": "hidden: true\nconstants: {trap_dc: 15}",
    "maps/cave.png": b"",
    "travel.yaml": "tables: {omens: {title: Bad Signs, roll: d4, rows: {1-2: Crows, 3-4: Fog}}}",
}


def target_of(project, link):
    book = project.write({**BOOK, "start.md": link}).book()
    [page] = [page for page in book.pages if page.path == "start"]
    [target] = [part.target for part in page.prose.parts if isinstance(part, Link | Address)]
    return target


@pytest.mark.parametrize(
    ("link", "path", "anchor"),
    [
        ("[[omens]]", "travel", "omens"),
        ("[[bad signs|label]]", "travel", "omens"),
        ("[[gear/omens]]", "gear/omens", ""),
        ("[[rope hook]]", "gear/rope-hook", ""),
        ("[[Resting]]", "camp", ""),
        ("[[At Camp]]", "camp", ""),
        ("[[bivouac]]", "camp", ""),
        ("[[CAMP#food & sleep]]", "camp", "food-sleep"),
        ("[[camp#Food & Sleep#Bread]]", "camp", "bread"),
        ("[label](camp.md#food-sleep)", "camp", "food-sleep"),
        ("[label](gear/Rope%20&amp;%20Hook.md)", "gear/rope-hook", ""),
        ("[label](<gear/Rope & Hook.md>)", "gear/rope-hook", ""),
        ("![label](maps/cave.png)", "maps/cave.png", ""),
        ("![[cave.png]]", "maps/cave.png", ""),
    ],
)
def test_where_a_link_leads(project, link, path, anchor):
    target = target_of(project, link)
    assert (target.path, target.anchor) == (path, anchor)


@pytest.mark.parametrize("name", ["yaml", "MD"])
def test_a_page_named_like_a_file_ending_is_found_by_its_name(project, name):
    project.write({f"{name}.md": "# Notes"})
    assert target_of(project, f"[[{name}]]").path == name.lower()


def test_a_link_to_another_book(project):
    project.write({"book.yaml": "title: Knave", "a.yaml": "terms: {prone: Down.}"}, book="knave")
    target = target_of(project, "[[knave:prone]]")
    assert (target.book, target.path, target.anchor) == ("knave", "a", "prone")


@pytest.mark.parametrize(
    "link",
    [
        "[[«dead-link: names nothing»]]",
        "[[«dead-link: hidden»secret]]",
        "[[«dead-link: hidden»trap_dc]]",
        "[[«dead-anchor: `Food & Sleep`»camp#Food & Slep]]",
        "[[«dead-anchor: row»omens#9]]",
        "[label](«dead-link: this file's folder»camp.md)",
        "[label](«dead-link: `https://www.example.org`»www.example.org)",
        "![label](«dead-link: `../maps/cave.png`»cave.png)",
        "![label](«dead-link: your disk»C:\\maps\\cave.png)",
        f"[label](«dead-link»../../{'a' * 300}.md)",
        "![[omens where «unknown-name: `result`»reslt == 1]]",
    ],
)
def test_a_link_that_leads_nowhere_says_why(project, link):
    assert_faults(project, {**BOOK, "gear/start.md": link})


def test_a_link_into_a_faulty_book_does_not_vanish_in_silence(project):
    project.write({"book.yaml": "title: Knave", "a.yaml": "terms:\n  prone: [Down"}, book="knave")
    project.write({"camp.md": "[[knave:prone]]"})
    [fault] = project.json("check", "--book", "demo")["diagnostics"]
    assert (fault["code"], fault["file"]) == ("yaml-syntax", "rules_src/knave/a.yaml")

"""Pages, their addresses, the homes of definitions, and the navigation."""

import pytest

from support.marked import assert_faults

OMENS = "tables: {omens: {roll: d2, rows: [Crows, Fog]}}"
WEAPONS = "tables: {weapons: {page: %s, columns: {name: text}, rows: [Rusty Knife]}}"


def paths(project):
    return {page.path for page in project.book().pages}


def test_addresses_are_slugs(project):
    project.write({"Gear/Food & Sleep.md": "a", "Gear/index.md": "b", "Épée  Ω!.md": "c"})
    assert paths(project) == {"", "gear", "gear/food-sleep", "épée-ω"}


def test_prose_and_yaml_side_by_side_make_one_page(project):
    project.write({"travel.md": "Walk.", "travel.yaml": OMENS})
    assert paths(project) == {"", "travel"}
    assert project.book().homes["omens"].path == "travel"


def test_the_home_is_the_first_whole_embedding_in_path_order(project):
    pages = {"a.md": '![[omens where result == "Fog"]]', "b.md": "![[omens]]", "c.md": "![[omens]]"}
    assert project.write(pages).data(OMENS).book().homes["omens"].path == "b"


def test_a_rows_page_is_no_home(project):
    project.write({"a.yaml": WEAPONS % "_weapon.md", "_weapon.md": "![[omens]]", "z.yaml": OMENS})
    assert project.book().homes["omens"].path == "z"


def test_an_authors_page_wins_over_a_rows(project):
    project.write({"_weapon.md": "# {{ row }}", "weapons/rusty-knife.md": "# Mine"})
    titles = {page.path: page.title for page in project.data(WEAPONS % "_weapon.md").book().pages}
    assert titles["weapons/rusty-knife"] == "Mine"
    assert titles["weapons/rusty-knife-1"] == "Rusty Knife"


def test_a_template_is_no_page_whatever_its_name(project):
    project.write({"weapon.md": "# {{ row }}"}).data(WEAPONS % "weapon.md")
    assert paths(project) == {"", "data", "weapons/rusty-knife"}


def test_a_missing_template_is_one_fault(project):
    files = {"a.yaml": WEAPONS % "«missing-file»_weapon.md", "b.md": "[[weapons/rusty-knife]]"}
    assert_faults(project, files)


def test_a_definition_cannot_be_embedded_in_itself(project):
    assert_faults(project, 'terms:\n  a: "![[b]]"\n  b: "![[«cycle»a]]"')


@pytest.mark.parametrize("order", [list, reversed])
@pytest.mark.parametrize(
    ("depth", "copies", "faults"),
    [
        (19, 1, set()),
        (20, 1, {("warning", "t1")}),
        (30, 1, {("warning", "t11")}),
        (7, 3, {("error", "t1")}),  # 3,280 definitions
    ],
)
def test_limits_on_embeds_do_not_depend_on_the_order(project, order, depth, copies, faults):
    terms = [f"  t{n}: See" + f" ![[t{n + 1}]]" * copies + "\n" for n in range(depth)]
    project.data("terms:\n" + "".join(order([*terms, f"  t{depth}: The end.\n"])))
    assert {(each.severity, each.span.text) for each in project.diagnostics()} == faults


def test_nav_comes_first_and_the_rest_follows_in_natural_order(project):
    pages = {f"{name}.md": "Words." for name in ("part-10", "part-2", "rest")}
    project.write({**pages, "book.yaml": "title: Demo\nnav: [rest.md]"})
    assert [entry.page for entry in project.book().nav] == ["", "rest", "part-2", "part-10"]


@pytest.mark.parametrize(
    "entry",
    [
        "«dead-link: `camp`»cmap",
        "Forum: «dead-link: address on the web»ftp://example.org",
        "Part One:«dead-link: list some»",
    ],
)
def test_nav_names_only_pages(project, entry):
    assert_faults(project, {"book.yaml": f"title: Demo\nnav:\n  - {entry}\n", "camp.md": "Rest."})

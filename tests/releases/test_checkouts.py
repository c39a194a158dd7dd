"""Releases in a checkout that has other line ends, or has lost one of them."""

import shutil

import pytest

from releases.frozen import release_each

MAP = b'<svg xmlns="http://www.w3.org/2000/svg">\n<rect width="4" height="3"/>\n</svg>\n'
WINDOWS_MAP = MAP.replace(b"\n", b"\r\n")


def delete_release(project, version):
    shutil.rmtree(project.root / "rules_src/demo/_releases" / version)


@pytest.mark.parametrize(("before", "after"), [(MAP, WINDOWS_MAP), (WINDOWS_MAP, MAP)])
def test_line_ends_are_no_change(project, before, after):
    project.write({"map.svg": before}).release("1.0")
    project.write({"map.svg": after})
    assert project.json("diff", "1.0")["changes"] == []
    assert "nothing has changed" in project.run("release", "1.1").output
    (frozen,) = project.root.glob("rules_src/demo/_releases/files/*.svg")
    frozen.write_bytes(after)
    assert project.diagnostics() == []


def test_the_same_bytes_in_a_picture_are_a_change(project):
    project.write({"map.png": b"\0\n"}).release("1.0")
    project.write({"map.png": b"\0\r\n"})
    assert [each["id"] for each in project.json("diff", "1.0")["changes"]] == ["map.png"]


@pytest.mark.parametrize("again", ["1.1", "1.1.0"])
def test_the_number_that_a_release_follows_is_not_given_again(project, again):
    release_each(project, "1.0", "1.1", "1.2")
    delete_release(project, "1.1")
    result = project.run("release", again)
    assert (result.exit_code, "release 1.2 follows it" in result.output) == (1, True)


def test_the_number_that_another_book_links_to_is_not_given_again(project):
    release_each(project, "1.0")
    project.write({"book.yaml": "title: More"}, "more").release("3.0", "--book", "more")
    delete_release(project, "1.0")
    assert "release 3.0 of `more`" in project.run("release", "1.0", "--book", "demo").output


def test_a_later_number_in_the_gap_does_not_become_the_predecessor(project):
    release_each(project, "1.0", "1.1", "1.2")
    delete_release(project, "1.1")
    project.release("1.1.1")
    assert project.build().article("demo/1.2/changes").texts("li") == ["Value 0 → 2"]


def test_a_draft_with_other_line_ends_is_not_published(project):
    project.write({"map.svg": WINDOWS_MAP}).release("1.0")
    assert "draft" not in project.write({"map.svg": MAP}).build().folders("demo")


def test_a_missing_predecessor_is_reported(project):
    release_each(project, "1.0", "1.1", "1.2")
    delete_release(project, "1.1")
    (fault,) = project.diagnostics()
    assert (fault.severity, "1.2 follows 1.1" in fault.message) == ("warning", True)

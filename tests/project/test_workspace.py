"""A workspace reads unsaved buffers in place of files, and notices what changes on disk."""

from pathlib import Path

from rulepress.project.workspace import Workspace

BOOK = Path("rules_src/demo")


def faults(workspace):
    return [(each.code, str(each.span)) for each in workspace.check().run.report]


def test_a_buffer_stands_for_its_file_until_it_is_reverted(project):
    project.write({"camp.md": "# Camp\n"})
    workspace = Workspace(project.root)
    workspace.edit(BOOK / "camp.md", "# Camp\n\n{{ slip }}\n")
    assert faults(workspace) == [("unknown-name", "rules_src/demo/camp.md:3")]
    assert (project.root / BOOK / "camp.md").read_text() == "# Camp\n"
    workspace.revert(BOOK / "camp.md")
    assert faults(workspace) == []


def test_edits_that_are_tried_can_move_a_file_into_a_new_folder(project):
    project.write({"camp.md": "# Camp\n", "rest.md": "[[camp]]\n"})
    workspace = Workspace(project.root)
    with workspace.trying({BOOK / "camp.md": None, BOOK / "wild/tent.md": "# Tent\n"}):
        assert faults(workspace) == [("dead-link", "rules_src/demo/rest.md:1")]
        assert "wild/tent" in workspace.check().outline_so_far("demo").pages
    assert faults(workspace) == []


def test_a_table_reads_its_sheet_from_a_buffer(project):
    project.data("tables:\n  gear:\n    columns: {name: text}\n    source: gear.csv\n")
    workspace = Workspace(project.root)
    workspace.edit(BOOK / "gear.csv", b"name\nRope\n")
    assert list(workspace.check().book_so_far("demo").definitions["gear"].by_key) == ["Rope"]


def test_a_change_on_disk_is_noticed(project):
    project.write({"camp.md": "{{ 1 + 1 }}\n"})
    workspace = Workspace(project.root)
    assert faults(workspace) == []
    project.edit("camp.md", "+ 1", "+ x")
    assert faults(workspace) == [("unknown-name", "rules_src/demo/camp.md:1")]

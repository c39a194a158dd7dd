"""What an import says of itself."""

import pytest

from rulepress.importer import steps

PAGE = """
# Camp

See [[Night Raids]].

| Item | Cost |
|---|---|
| Torch | 1 |
| Rope | 2 |

## Watch

| Hour | Who |
|---|---|
| Dusk | Ada |
| Dusk | Bo |

Beware the [[camp]]ers, and **un**usual <span class="plugh">owls</span>. <!-- plover -->
"""


def test_the_account_has_each_table_and_each_loss_at_its_line(bring):
    bring({"camp.md": PAGE})
    account = (bring.project.root / "rules_src/new.import.md").read_text("utf-8")
    assert "No word is lost." in account
    assert "`old/camp.md:5`: “Camp” is the table `camp`" in account
    assert "`old/camp.md:12`: “Watch” stayed plain: its first column does not name" in account
    assert "`old/camp.md:3`: the original has nothing called `Night Raids`" in account
    assert "new.import.md" not in " ".join(bring.project.build().files())


@pytest.mark.parametrize(
    "written",
    ["Beware.", "| Beware |\n|---|\n| ! | xyzzy |", "Beware.\n\n[xyzzy]: https://example.org"],
)
def test_a_word_that_the_rendered_page_lacks_is_reported(bring, monkeypatch, written):
    monkeypatch.setattr(steps, "with_comments", lambda page: written)
    assert bring({"camp.md": "Beware,\nxyzzy."}) == [
        ("lost-in-import", "old/camp.md:2", "the book's page has lost `xyzzy`")
    ]

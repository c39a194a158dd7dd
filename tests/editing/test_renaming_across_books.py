"""`uses` and `rename` where a book has hacks or translations."""

import pytest

from rulepress.model import Table
from support.renames import WEAPONS, refusal, rename, sources, way_back

HACK = """\
tables:
  weapons:
    amend:
      add: [{name: Flail, damage: d10}]
      change: {Axe: {damage: d6}}
      remove: [Club]
  gilt:
    from: {base: weapons}
    columns: {name: {formula: '"Gilt " + base.name'}}
constants:
  reach: 10
  worst: {formula: 'gilt["Gilt Axe"].base.damage'}
"""


@pytest.fixture
def hacked(project):
    project.data(WEAPONS + "constants: {reach: 5, luck: 1}\n")
    project.write({"lore.md": "# Lore\n", "camp.md": "# Camp\n", "a.md": "{{ reach }} [[camp]]\n"})
    book = "title: Grim\nextends: demo\nwithout: [lore, luck]\n"
    pages = {"camp.md": "# Cold camp\n", "b.md": "[Rest](camp.md), [[weapons#Axe]]\n"}
    return project.write({"book.yaml": book, "house.yaml": HACK, **pages}, "grim")


@pytest.mark.parametrize(
    ("old", "new", "file", "written"),
    [
        ("weapons", "arms", "house.yaml", "  arms:\n    amend"),
        ("weapons.damage", "harm", "house.yaml", "{Axe: {harm: d6}}"),
        ("weapons#Axe", "Adze", "house.yaml", 'gilt["Gilt Adze"]'),
        ("weapons#Club", "Cosh", "house.yaml", "remove: [Cosh]"),
        ("reach", "span", "house.yaml", "span: 10"),
        ("luck", "fate", "book.yaml", "[lore, fate]"),
        ("lore", "old/tales", "book.yaml", "[old/tales, luck]"),
        ("camp", "travel/rest", "travel/rest.md", "# Cold camp"),
    ],
)
def test_a_hack_of_the_draft_follows(hacked, old, new, file, written):
    before = sources(hacked)
    assert f"rules_src/grim/{file.replace('travel/rest', 'b')}" in hacked.run("uses", old).output
    rename(hacked, old, new)
    assert written in sources(hacked)[f"grim/{file}"].decode()
    assert not hacked.diagnostics()
    rename(hacked, *way_back(old, new))
    assert sources(hacked) == before


def test_a_hack_renames_only_what_is_its_own(hacked):
    assert "there is a `worst` already" in refusal(hacked, "reach", "worst")
    assert "use `--book demo`" in refusal(hacked, "reach", "span", "--book", "grim")
    hacked.release("1.0", "--book", "demo")
    hacked.edit("book.yaml", "extends: demo", "extends: demo@1.0", "grim")
    assert "from `demo@1.0`" in refusal(hacked, "weapons.damage", "harm", "--book", "grim")
    assert "from `demo@1.0`" in refusal(hacked, "a", "c", "--book", "grim")
    assert "not listed" in hacked.run("uses", "reach", "--book", "grim").output
    assert "grim" not in rename(hacked, "weapons.damage", "harm")
    rename(hacked, "weapons#Flail", "Whip")
    assert not hacked.diagnostics()


def test_an_accepted_warning_stays_accepted(project):
    project.write({"book.yaml": "title: T\naccept: {table-gap: [a], page-placeholder: b.md}\n"})
    project.data("tables: {a: {rows: {1: X, 3: Y}}}").write({"b.md": "See page XX.\n"})
    rename(project, "a", "beans")
    rename(project, "b", "c/d")
    assert b"{table-gap: [beans], page-placeholder: c/d.md}" in sources(project)["demo/book.yaml"]


GERMAN = """\
msgid ""
msgstr ""
"Content-Type: text/plain; charset=ISO-8859-1\\n"

# Schön so.
msgid ""
"An axe does {{ weapons[\\"Axe\\"].damage }} damage, "
"says [[weapons]]."
msgstr ""
"Laut [[weapons|Liste]] macht sie "
"{{ weapons[\\"Axe\\"].damage }} damage."

msgid "Damage"
msgstr "Schaden"

msgid "Axe"
msgstr "Axt"
"""


@pytest.fixture
def translated(project):
    project.data(WEAPONS + "  traps: {columns: {name: text, damage: dice}, rows: [[Pit, d6]]}\n")
    po = GERMAN.replace("\n", "\r\n")
    page = 'An axe does {{ weapons["Axe"].damage }} damage,\nsays [[weapons]].\n'
    return project.write({"a.md": page, "_translations/de.po": po.encode("latin-1")})


@pytest.mark.parametrize(
    ("old", "new", "written"),
    [
        ("weapons", "arms", '"Laut [[arms|Liste]] macht sie "\r\n"{{ arms[\\"Axe\\"].damage }}'),
        ("weapons.damage", "harm", '"Schaden"\r\n\r\nmsgid "Harm"\r\nmsgstr "Schaden"'),
        ("weapons#Axe", "Adze", 'msgid "Adze"\r\nmsgstr "Axt"'),
    ],
)
def test_translations_follow(translated, old, new, written):
    before = sources(translated)
    assert translated.json("uses", old)["uses"][-1]["file"].endswith("de.po")
    warnings = rename(translated, old, new).count("keeps this translation")
    assert written in sources(translated)["demo/_translations/de.po"].decode("latin-1")
    assert warnings == (old != "weapons")
    after = sources(translated)["demo/_translations/de.po"]
    assert f": {3 + (new == 'harm')} of" in translated.run("translate", "de").output
    translated.write({"_translations/de.po": after})
    rename(translated, *way_back(old, new))
    assert sources(translated) == before


INN = """\
text: |
  ![[demo:weapons where mean(damage) > 3]]

  ![[demo:weapons#Axe]]

  ![[demo:Night Camp]]
constants: {a: {type: demo.weapons, value: Axe}, b: {formula: 'demo.weapons["Axe"].damage'}}
"""


@pytest.mark.parametrize(
    ("old", "new"),
    [("weapons", "arms"), ("damage", "harm"), ("Axe", "Adze"), ("Night Camp", "Rest")],
)
def test_a_supplement_of_the_draft_follows(project, old, new):
    project.data(WEAPONS).write({"Night Camp.md": "Sleep.\n"})
    project.write({"book.yaml": "title: Inn\nuses: [demo]\n", "inn.yaml": INN}, "inn")
    rename(project, {"damage": "weapons.", "Axe": "weapons#"}.get(old, "") + old, new)
    assert sources(project)["inn/inn.yaml"].decode() == INN.replace(old, new)


@pytest.mark.parametrize("pin", ["demo", "demo@1.0"])
def test_a_borrowed_name_is_found_as_the_supplement_spells_it(project, pin):
    def lines(name):
        uses = project.json("uses", name)["uses"]
        return [each["line"] for each in uses if each["file"].endswith("inn.yaml")]

    project.data(WEAPONS).write({"Night Camp.md": "Sleep.\n"}).release("1.0")
    inn = INN + "terms: {c: 'See [[demo:weapons]].'}\n"
    project.write({"book.yaml": f"title: Inn\nuses: [{pin}]\n", "inn.yaml": inn}, "inn")
    assert lines("demo.weapons") == [2, 4, 7, 7, 8]
    assert lines("demo.weapons.damage") == [2, 7]
    assert lines("demo.weapons#Axe") == [4, 7, 7]
    if "@" in pin:
        assert "type `demo.weapons`" in project.run("uses", "weapons").output
        assert "release 1.0 of `demo`" in refusal(project, "demo.weapons", "arms")
        rename(project, "inn:inn", "town/inn")


def test_each_derived_row_is_asked_for_its_sources_only_a_few_times(project, monkeypatch):
    kinds = ", ".join(f"[K{n}]" for n in range(20))
    name = "{formula: 'k.name + \" \" + w.name'}"
    project.data(
        WEAPONS + f"  kinds: {{columns: {{name: text}}, rows: [{kinds}]}}\n"
        f"  gear: {{from: {{w: weapons, k: kinds}}, columns: {{name: {name}}}}}\n"
    )
    asked, sources_of = [], Table.sources_of
    monkeypatch.setattr(Table, "sources_of", lambda *row: asked.append(row) or sources_of(*row))
    rename(project, "weapons#Axe", "Adze")
    assert 40 <= len(asked) < 200  # there are 40 derived rows, of which 20 follow

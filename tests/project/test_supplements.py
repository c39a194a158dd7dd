"""A book that `uses` another."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from rulepress.project.driver import Project
from rulepress.project.run import Run
from rulepress.project.workspace import Workspace
from rulepress.releases.vetting import is_sound
from support.scratch import Scratch

CORE = {
    "book.yaml": "title: Core\ncredit: By the core team.\nlicense: CC BY 4.0\n",
    "data.yaml": """
        units: {money: {cp: 1, gp: 100}}
        constants:
          target: 15
          secret: {value: 7, hidden: true}
        records:
          attack:
            fields: {name: text, bonus: {type: int, default: 2}, best: {formula: bonus + 20}}
        tables:
          moods: {roll: d4, rows: [Grim, Wry, Calm, Merry], text: "See [[camp]]."}
          gear:
            columns: {name: text, price: money}
            rows: [[Rope, 1 gp], [Lamp, 3 gp]]
          spells: {source: spells/, columns: {name: text, level: int}}
          plot: {hidden: true, roll: d2, rows: [Butler, Cook]}
        rules:
          save: {inputs: {bonus: int}, result: d20 + bonus > target}
        """,
    "spells/light.md": "---\nlevel: 1\n---\n# Light\n\nIt glows. ![Glow](glow.png)\n",
    "spells/glow.png": b"glow",
    "unused.png": b"unused",
    "camp.md": "# Camp\n\nRest.\n\n## Food\n\nEat [[gear#Rope]].\n\n## Fire\n\nBurn it.\n",
}
INN = {
    "book.yaml": "title: Inn\nuses: [my-core@1.0.0]\n",
    "host.md": """
        # Host

        Beat {{ my_core.target }}; see [[my-core:camp#Fire]].

        ![[my-core:moods]]

        ![[my-core:spells#Light]]

        ![[my-core:gear where price > 100]]

        ![[my-core:camp#Food]]
        """,
    "_patron.md": "A {{ result.mood }} patron.",
    "host.yaml": """
        tables:
          guests:
            columns: {name: text, spell: my_core.spells, purse: my_core.money, hit: my_core.attack}
            rows: [[Ann, Light, 2 gp 5 cp, [Stab]]]
          shop:
            from: {item: my_core.gear}
            columns:
              name: {formula: item.name}
              price: {formula: 2 * item.price}
        rules:
          host: {result: my_core.moods().result}
          sneak: {result: my_core.save(1)}
          patron:
            card: _patron.md
            gives:
              mood: my_core.moods()
              item: pick(my_core.gear)
              purse: d6 * my_core.money("2 gp")
        """,
}


def start(project):
    shutil.rmtree(project.root / "rules_src/demo")
    project.write(CORE, "my-core").release("1.0.0")
    return project.write(INN, "inn")


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    project = start(Scratch(tmp_path_factory.mktemp("supplement")))
    project.edit("data.yaml", "Wry", "Sly", "my-core")
    project.site = project.build("--strict")
    return project


@pytest.mark.parametrize(
    ("formula", "rolls", "value"),
    [
        ("host()", "2", "Wry"),
        ("sneak()", "15", True),
        ("sneak()", "14", False),
        ('guests["Ann"].spell.level', "", 1),
        ('guests["Ann"].purse', "", 205),
        ('guests["Ann"].hit.best', "", 22),
        ('shop["Lamp"].price', "", 600),
        ("my_core.secret + 1", "", 8),
    ],
)
def test_formulas_and_types_reach_into_the_pinned_release(built, formula, rolls, value):
    assert built.json("roll", formula, "--book", "inn", f"--rolls={rolls}")["value"] == value


def test_embeds_show_the_pinned_release_and_link_into_it(built):
    page = built.page("inn/draft/host")
    credit = "Core: By the core team. · CC BY 4.0"
    for words in ("Beat 15", "Wry", "It glows.", "3 gp", "Eat", credit):
        assert words in page
    assert "Sly" not in page
    assert "Burn it" not in page
    for address in ("camp/#fire", "camp/", "spells/light/", "data/#gear--rope"):
        assert f'href="../../../my-core/1.0.0/{address}"' in page
    assert built.site.faults() == []


def test_a_generators_steps_name_what_it_borrows(built):
    page = built.page("inn/draft/host")
    for words in ("a roll on Moods", "a random pick from Gear", "* 2 gp"):
        assert words in page


def test_a_generators_steps_do_not_name_what_the_used_book_hides(project):
    project.data("tables: {plot: {title: Treason, hidden: true, roll: d2, rows: [A, B]}}")
    rule = "rules: {scene: {card: _scene.md, gives: {twist: demo.plot()}}}"
    files = {"book.yaml": "title: I\nuses: demo", "a.yaml": rule, "_scene.md": "{{ result.twist }}"}
    project.write(files, "inn").build()
    assert "a roll on a table" in project.page("inn/draft/a")
    assert not any(b"Treason" in each.read_bytes() for each in project.root.glob("site/inn/**/*.*"))


def test_only_what_is_needed_is_published(built):
    files = {name: text for name, text in built.site.files().items() if name.startswith("inn/")}
    assert [name for name in files if name.startswith("inn/draft/_")] == [
        "inn/draft/_my_core/spells/glow.png"
    ]
    assert not any(b"Butler" in text for text in files.values())


def test_its_package_stands_alone(built, tmp_path):
    shutil.copytree(built.root / "build/python/inn_rules", tmp_path / "inn_rules")
    code = "import inn_rules as r; print(r.host(rng=r.Rolls([4])), r.my_core_target)"
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=tmp_path, capture_output=True, check=True
    )
    assert done.stdout.split() == [b"Merry", b"15"]


def test_its_release_opens_when_the_used_book_is_gone(project):
    start(project).release("1.0", "--book", "inn")
    shutil.rmtree(project.root / "rules_src/my-core")
    assert project.json("roll", "host()", "--at", "1.0", "--rolls=2")["value"] == "Wry"
    files = Project(project.root, Run()).edition("inn", "1.0").files
    assert [each.read_bytes() for each in files.values()] == [b"glow"]
    assert [(each.code, each.span.line) for each in project.diagnostics()] == [("no-book", 2)]


def test_a_raised_pin_can_be_released_though_nothing_borrowed_has_changed(project):
    project.data("constants: {hp: 3, luck: 1}").release("1.0")
    project.write({"book.yaml": "title: Inn\nuses: demo@1.0\n", "a.md": "[[demo:luck]]"}, "inn")
    project.release("1.0", "--book", "inn")
    project.data("constants: {hp: 4, luck: 1}").release("1.1", "--book", "demo")
    project.edit("book.yaml", "1.0", "1.1", "inn")
    project.release("1.1", "--book", "inn")
    assert Project(project.root, Run()).edition("inn", "1.1").linked_versions == {"demo": "1.1"}
    assert "nothing has changed" in project.run("release", "1.2", "--book", "inn").output


def test_a_raised_pin_shows_in_the_errata(project):
    start(project).release("1.0", "--book", "inn")
    project.edit("data.yaml", "target: 15", "target: 10", "my-core")
    project.release("1.1.0", "--book", "my-core")
    project.edit("book.yaml", "1.0.0", "1.1.0", "inn")
    assert "30% → 55%" in project.run("diff", "1.0", "--book", "inn").stdout


@pytest.mark.parametrize(
    ("embed", "extensions", "marks"),
    [
        ("camp", "[]", "a box and a footnote"),
        ("camp#Food", "[admonition]", "a footnote"),
        ("camp#Fire", "[footnotes]", "a box"),  # in the term that it shows
        ("camp#Code", "[]", None),
        ("camp", "[admonition, extra]", None),
    ],
)
def test_borrowed_marks_that_its_markdown_cannot_read_are_warned_of(
    project, embed, extensions, marks
):
    camp = (
        "# Camp\n## Fire\n![[hot]]\n## Food\nEat.[^n]\n## Code\n```\n!!! a\n```\n\n[^n]: Or not.\n"
    )
    project.data('terms: {hot: {text: "!!! note\\n    Ouch."}}').write({"camp.md": camp})
    (project.root / "mkdocs.yml").write_text(f"markdown_extensions: {extensions}\n")
    settings = "title: Inn\nmarkdown: mkdocs\nuses: demo\n"
    project.write({"book.yaml": settings, "a.md": f"# A\n\n![[demo:{embed}]]\n"}, "inn")
    found = [(e.code, e.span.file.name, e.span.line, e.message) for e in project.diagnostics()]
    if marks is None:
        assert found == []
    else:
        ((*place, message),) = found
        assert place == ["foreign-mark", "rules_src/inn/a.md", 3]
        assert {*re.findall("a box|a footnote", message)} == {*marks.split(" and ")}


def test_a_used_draft_is_followed_and_may_link_back(project):
    project.data("constants: {hp: 3}").write({"a.md": "See [[inn:beds]].\n"})
    files = {
        "book.yaml": "title: Inn\nuses: demo\n",
        "a.yaml": "constants: {beds: {formula: demo.hp * 2}}",
    }
    project.write(files, "inn")
    assert project.diagnostics() == []
    assert project.book("inn").definitions["beds"].value == 6


def test_the_books_own_id_hides_a_used_books_name(project):
    data = """
        tables: {t: {columns: {name: text, hp: int}, rows: [[A, 9]]}}
        constants: {demo: {type: t, value: A}}
        """
    project.data("constants: {hp: 3}").write(
        {"book.yaml": "title: I\nuses: [demo]\n", "a.yaml": data}, "inn"
    )
    assert project.json("roll", "demo.hp", "--book", "inn")["value"] == 9


@pytest.mark.parametrize(
    ("files", "code", "words"),
    [
        ({"a.md": "{{ demo.hq }}"}, "unknown-name", "it has `hp`"),
        ({"a.md": "{{ demo }}"}, "wrong-type", "as in `demo.hp`"),
        ({"a.md": "![[demo:plot]]"}, "dead-link", "shows nothing named `plot`"),
        ({"a.md": "![[other:plot]]"}, "dead-link", "uses: [other]"),
        ({"a.md": "![[demo.hp]]"}, "dead-link", "did you mean `demo:hp`?"),
        ({"a.md": "[[demo.hp]]"}, "dead-link", "did you mean `[[demo:hp]]`?"),
        ({"a.md": "![[hp]]"}, "dead-link", "did you mean `demo:hp`?"),
        ({"a.md": "{{ Demo.hp }}"}, "unknown-name", "did you mean `demo`?"),
        ({"a.md": "{{ Demo.plot() }}"}, "unknown-name", "did you mean `demo`?"),
        ({"a.md": "{{ demo:hp }}"}, "formula-syntax", "`demo.hp`"),
        ({"a.md": "{{ other.hp }}"}, "unknown-name", "under `uses`"),
        ({"a.md": "{{ other.f() }}"}, "formula-syntax", "under `uses`"),
        ({"a.yaml": "constants: {demo_hp: {formula: demo.hp}}"}, "repeated-id", "compiled code"),
        ({"book.yaml": "title: I\nuses: [demo@2]", "a.md": "{{ demo.hp }}"}, "unknown-release", ""),
        ({"book.yaml": "title: I\nuses: [demo, demo]"}, "repeated-id", ""),
        ({"book.yaml": "title: I\nuses: [inn]"}, "cycle", "`inn` → `inn`"),
        ({"../demo/book.yaml": "title: D\nuses: [inn]"}, "cycle", "uses itself"),
        ({"../demo/a.md": "[[nowhere]]", "a.md": "{{ demo.hp }}"}, "dead-link", "nowhere"),
    ],
)
def test_one_mistake_gives_one_message(project, files, code, words):
    project.data("constants: {hp: 3}\ntables: {plot: {hidden: true, roll: d2, rows: [A, B]}}")
    project.write({"book.yaml": "title: Inn\nuses: [demo]\n", **files}, "inn")
    (fault,) = project.json("check", "--book", "inn")["diagnostics"]
    assert fault["code"] == code
    assert words in " ".join([fault["message"], *fault["hints"]])


@pytest.mark.parametrize(
    ("uses", "hint"),
    [
        ("[Demo]", "did you mean `demo`?"),
        ("[dmeo]", "did you mean `demo`?"),
        ("[Demo Rules]", "`demo`"),
        ("[demo 1.0]", "`demo@1.0`"),
        ("[demo@]", "one of its releases"),
        ("\n  - demo: 1.0", "write `demo@1.0`"),
    ],
)
def test_a_slip_under_uses_is_not_reported_again_at_each_use(project, uses, hint):
    project.data("constants: {hp: 3}\ntables: {moods: {roll: d2, rows: [A, B]}}")
    page = "{{ demo.hp }} {{ demo.moods() }}\n\n![[demo:moods]]\n"
    project.write({"book.yaml": f"title: Inn\nuses: {uses}\n", "a.md": page}, "inn")
    (fault,) = project.json("check", "--book", "inn")["diagnostics"]
    assert fault["file"] == "rules_src/inn/book.yaml"
    assert hint in fault["hints"][0]


@pytest.mark.parametrize(
    ("formula", "meant"),
    [
        ("my-core.hit_points", "my_core"),
        ("1 + my-core.moods().size", "my_core"),
        ("my_core.hit-points", "hit_points"),
        ("my_core.moods().top-speed", "top_speed"),
        ("night-rate * 2", "night_rate"),
    ],
)
def test_a_hyphen_in_a_name_gives_one_message(project, formula, meant):
    moods = "moods: {roll: d2, columns: {size: int, top_speed: int}, rows: [[1, 2], [3, 4]]}"
    core = f"constants: {{hit_points: 3}}\ntables: {{{moods}}}"
    project.write({"book.yaml": "title: Core", "a.yaml": core}, "my-core")
    own = f"constants: {{night_rate: 2}}\nrules:\n  stay:\n    result: {formula}\n"
    project.write({"book.yaml": "title: Inn\nuses: my-core", "a.yaml": own}, "inn")
    (fault,) = project.json("check", "--book", "inn")["diagnostics"]
    assert fault["hints"] == [f"did you mean `{meant}`?"]


@pytest.mark.parametrize("id", ["knave", "armory"])
def test_every_definition_of_a_sample_can_be_borrowed(project, id):
    shutil.copytree(Path(__file__).parents[2] / "rules_src" / id, project.root / "rules_src" / id)
    project.write({"book.yaml": f"title: Demo\nuses: [{id}]\n"})
    used = Project(project.root, Run()).outline("demo").context.registry.used_books
    book = used.completed(project.book(), used.ids())
    assert len(book.definitions) == len(project.book(id).definitions)
    assert is_sound(book)


def test_a_supplement_can_be_hacked_used_and_translated(project):
    start(project).release("1.0.0", "--book", "inn")
    hack = "rules: {sneak: {result: my_core.save(5)}}"
    project.write({"book.yaml": "title: H\nextends: inn@1.0.0\n", "a.yaml": hack}, "hack")
    spell = "constants: {level: {formula: 'inn.guests[\"Ann\"].spell.level'}}"
    project.write({"book.yaml": "title: T\nuses: [inn@1.0.0]\n", "a.yaml": spell}, "town")
    project.run("translate", "de", "--book", "inn")
    project.edit(
        "_translations/de.po", 'msgid "Host"\nmsgstr ""', 'msgid "Host"\nmsgstr "Wirt"', "inn"
    )
    assert project.json("roll", "sneak()", "--book", "hack", "--rolls=11")["value"] is True
    assert project.json("roll", "level", "--book", "town")["value"] == 1
    project.build("--strict")
    assert "It glows." in project.page("hack/draft/host")
    assert "Wirt" in project.page("inn/de/draft/host")


def translate(project, book, words):
    project.run("translate", "de", "--book", book)
    for original, german in words.items():
        empty, done = (f'msgid "{original}"\nmsgstr "{each}"' for each in ("", german))
        project.edit("_translations/de.po", empty, done, book)


def test_a_translator_can_translate_borrowed_cells(project):
    translate(start(project), "inn", {"Wry": "Schief", "Moods": "Launen"})
    project.build("--book", "inn")
    page = project.page("inn/de/draft/host")
    assert "Schief" in page
    assert "Launen" in page
    assert "Wry" not in page


@pytest.mark.parametrize("pin", ["my-core@1.1.0", "my-core"])
def test_a_translated_supplement_takes_the_used_books_translation(project, pin):
    words = {"Wry": "Schief", "Eat [[gear#Rope]].": "Iss [[gear#Rope]].", "Light": "Licht"}
    translate(start(project), "my-core", words | {"See [[camp]].": "Siehe [[camp]].", "gp": "GM"})
    project.release("1.1.0", "--book", "my-core")
    project.edit("book.yaml", "my-core@1.0.0", pin, "inn")
    translate(project, "inn", {})
    project.release("1.0.0", "--book", "inn")
    project.build("--strict", "--book", "inn")
    page = project.page("inn/de/1.0.0/host")
    for german in ("Schief", "Iss ", "Siehe ", "Licht", "3 GM", "2 GM 5 cp"):
        assert german in page
    assert "Wry" not in page


def test_a_release_takes_nothing_from_the_draft_only_pages_of_a_used_draft(project):
    project.write({"plan.md": "---\ndraft_only: true\n---\n# Plan\n\nThe cook did it.\n"})
    project.write({"book.yaml": "title: Inn\nuses: [demo]\n", "a.md": "![[demo:plan]]\n"}, "inn")
    (fault,) = project.json("release", "1.0.0", "--book", "inn")["diagnostics"]
    assert (fault["code"], fault["file"]) == ("dead-link", "rules_src/inn/a.md")


def test_a_used_draft_may_link_to_a_row_that_comes_from_itself(project):
    project.data("tables: {gear: {columns: {name: text}, rows: [[Rope]]}}")
    project.write({"a.md": "Buy [[inn:shop#Rope]].\n"})
    shop = "tables: {shop: {from: {item: demo.gear}, columns: {name: {formula: item.name}}}}"
    project.write({"book.yaml": "title: Inn\nuses: [demo]\n", "a.yaml": shop}, "inn")
    project.build("--strict")
    assert 'href="../../../inn/draft/a/#shop--rope"' in project.page("demo/draft/a")


def test_an_open_supplement_follows_an_edit_to_the_draft_that_it_uses(project):
    project.data("constants: {hp: 3}")
    beds = "constants: {beds: {formula: demo.hp * 2}}"
    project.write({"book.yaml": "title: Inn\nuses: demo\n", "a.yaml": beds}, "inn")
    workspace = Workspace(project.root)
    assert workspace.check().rules("inn").definitions["beds"].value == 6
    workspace.edit(Path("rules_src/demo/data.yaml"), "constants: {hp: 4}")
    assert workspace.check().rules("inn").definitions["beds"].value == 8
    workspace.edit(Path("rules_src/demo/data.yaml"), "constants: {luck: 4}")
    assert [each.code for each in workspace.check().run.report] == ["unknown-name"]

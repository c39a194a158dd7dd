"""`check --fix`, and the fixes that an editor is offered."""

import pytest

from rulepress.diagnostics.places import Edit
from rulepress.editing.changes import file_changes
from rulepress.editing.links import mentions
from rulepress.project.fixing import Fixer, plan_fixes
from rulepress.project.run import Run
from rulepress.project.workspace import Workspace

ARMS = 'tables: {arms: {columns: {name: text, hit_points: int}, rows: [["Bob\'s axe", 1]]}}\n'


def stored(project, name="data.yaml"):
    return (project.root / "rules_src/demo" / name).read_bytes()


def offers(project):
    """The title of each offer, whether it is certain, and the file's text after it."""
    checked = Workspace(project.root).check()
    found = (each for fault in checked.run.report for each in Fixer(checked).offers(fault))
    return [
        (e.title, e.is_certain, Edit.applied(e.change.file.text, e.change.edits)) for e in found
    ]


@pytest.mark.parametrize(
    ("typed", "fixed"),
    [
        ("terms:\n  a: Note: run", 'terms:\n  a: "Note: run"'),
        ("terms:\n  a: Note: run  # secret", 'terms:\n  a: "Note: run"  # secret'),
        ("terms:\n  a: [[b]] hurts\n  b: [[a]]", 'terms:\n  a: "[[b]] hurts"\n  b: "[[a]]"'),
        ("terms:\n  a: {{ 1 + 1 }}", 'terms:\n  a: "{{ 1 + 1 }}"'),
        ("terms:\n  a: *Very* bad", 'terms:\n  a: "*Very* bad"'),
        ('terms:\n  a: "Run," he said', "terms:\n  a: '\"Run,\" he said'"),
        ("terms:\n  a: 'Bob's axe'", 'terms:\n  a: "Bob\'s axe"'),
        ("rules: {a: {result: max(1, 2)}}", 'rules: {a: {result: "max(1, 2)"}}'),
        ("rules:\n\ta:\n\t\tresult: 1", "rules:\n  a:\n    result: 1"),
        ("rules:\n\u3000a:\n\u3000\u3000result: 1", "rules:\n  a:\n    result: 1"),
        ("constants: {a:1}", "constants: {a: 1}"),
        ("constants:\n  a: 1\n  b:2\n  c: 3", "constants:\n  a: 1\n  b: 2\n  c: 3"),
        ("Rules: {a: {reslut: 1}}", "rules: {a: {result: 1}}"),
        ("rules: {a: {result: d6 – 1 – 1}}", "rules: {a: {result: d6 - 1 - 1}}"),
        ("rules: {a: {result: 1 =< 2&&true}}", "rules: {a: {result: 1 <= 2 and true}}"),
        ("rules: {a: {result: “hit”}}", "rules: {a: {result: '\"hit\"'}}"),
        ("constants: {a: {type: 1-5, value: 2}}", "constants: {a: {type: 1..5, value: 2}}"),
        (
            "constants: {a: {type: Int, unit: ft, value: 2 ft}}",
            "constants: {a: {type: int, unit: ft, value: 2}}",
        ),
        (ARMS + "constants: {a: {type: arms, value: bob's Axe}}", "value: Bob's axe}}"),
        (
            ARMS + 'rules:\n  a:\n    result: arms["BOB\'S AXE"].HitPoints',
            'result: arms["Bob\'s axe"].hit_points',
        ),
    ],
)
def test_a_slip_with_one_reading_is_fixed(project, typed, fixed):
    result = project.data(typed).run("check", "--fix")
    assert result.exit_code == 0, result.output
    assert stored(project).decode().endswith(fixed)


@pytest.mark.parametrize(
    "typed",
    [
        "constants:\n  a: value: 5",
        "terms:\n  a: Note: table #3",
        "terms:\n  a: See table #3",
        "terms:\n  a: Note: run\n    and hide",
        "terms:\n  a: *nothing",
        "terms: {a: Run, then hide}",
        "constants: {a: 1 b: 2}",
        "rules:\n  a:\n    inputs: Level: int\n    result: 1",
        "rules:\n  a:\n\tresult: 1",
        "rules: {a: {result: 1–5}}",
        "rules: {a: {let: {hit: d2 == 1}, result: Hit}}",
        "constants: {reach: 1, a: {formula: raech}}",
        "constants: {a: {type: [a_b, ab], value: AB}}",
        "rules: {a: {inputs: {b: int}, result: b, examples: [{given: {b: 1, B: 2}, expect: 1}]}}",
    ],
)
def test_a_doubtful_one_is_left(project, typed):
    result = project.data(typed).run("check", "--fix")
    assert (result.exit_code, stored(project).decode()) == (1, typed)
    assert "no file was changed" in result.output


def test_more_slips_than_a_check_shows_are_fixed_in_one_pass(project):
    def files(quote, comma):
        term = f"  t{{0}}:\n    title: {quote}Note: {{0}}{quote}\n    text: |\n      a: b: c\n"
        rows = ",\n".join(f'{{"name": "{n}, ]"{comma}}}' for n in range(3))
        return {
            "data.yaml": "terms:\n" + "".join(map(term.format, range(55))),
            "b.yaml": "tables: {b: {source: b.json, columns: {name: text}}}",
            "b.json": f"[{rows}{comma}]",
        }

    plan = plan_fixes(Workspace(project.write(files("", ",")).root), None)
    after = {each.path.name: Edit.applied(each.file.text, each.edits) for each in plan.changes}
    assert len(plan.changes) == 2 and after.items() < files('"', "").items()


def test_an_editor_is_offered_the_doubtful_ones_too(project):
    project.data(ARMS + "rules:\n  a:\n    result: arms['Bobs axe'].hit_points\n")
    ((title, is_certain, text),) = offers(project)
    assert (title, is_certain) == ("Change `Bobs axe` to `Bob's axe`", False)
    assert text.endswith("arms['Bob\\'s axe'].hit_points\n")
    assert [text for *_, text in offers(project.data("terms:\n  a: Table #3"))] == [
        'terms:\n  a: "Table #3"',
        "terms:\n  a: Table  #3",
    ]


def test_links_are_repaired_and_offered(project):
    project.write({"resting.md": "# Resting\n", "a.md": "[[restnig|Nap]]\n"})
    assert offers(project)[0][1:] == (True, "[[resting|Nap]]\n")
    project.data("terms:\n  a: [[restnig]] or [[restting]]\n")
    assert project.run("check", "--fix").exit_code == 0
    assert stored(project) == b'terms:\n  a: "[[resting]] or [[resting]]"\n'


def test_a_second_survey_reads_only_what_was_edited_and_adds_no_use(project, monkeypatch):
    project.write({"resting.md": "# Resting\n## Naps\n", "a.md": "[[resting]]\n", "b.md": "[[x]]"})
    workspace, read, passages_in = Workspace(project.root), [], mentions.passages_in
    monkeypatch.setattr(
        mentions, "passages_in", lambda *a: read.append(a[1].name) or passages_in(*a)
    )
    for typed in ("[[restnig]]", "[[restting#Naps]]"):
        workspace.edit(project.root / "rules_src/demo/b.md", typed)
        checked = workspace.check(Run(surveys_links=False))
        (fault,) = checked.run.report
        best = Fixer(checked).offers(fault)[0]
    assert Edit.applied(typed, best.change.edits) == "[[resting#Naps]]"
    assert read == ["a.md", "b.md", "b.md"]
    assert {use.span.text for use in checked.outline_so_far("demo").report.uses} == {"resting"}


@pytest.mark.parametrize(("encoding", "of_sheet"), [("utf-8-sig", "cp1252"), ("utf-16", "utf-16")])
def test_every_other_byte_stays(project, encoding, of_sheet):
    def files(key, kind, comma):
        data = (
            f"# 🎲 Cafe\u0301\r\ntables:\r\n  a: {{source: a.csv, encoding: {of_sheet}, {key}: "
            "{name: text, kind: ['big;bad', small]}}  # colums\n"
            "  b: {source: b.json, columns: {name: text}}\r\n"
        )
        return {
            "data.yaml": data.encode(encoding),
            "a.csv": f'name;kind\r\n"Épée";{kind}\r\n'.encode(of_sheet),
            "b.json": f'[{{"name": "A"}}{comma}\r\n]'.encode(),
        }

    answer = project.write(files("colums", '"BIG;bad"', ",")).json("check", "--fix")
    assert {name: stored(project, name) for name in files(*"abc")} == files(
        "columns", '"big;bad"', ""
    )
    assert answer["diagnostics"] == []
    assert [(each["line"], each["code"], each["fix"]) for each in answer["fixed"]] == [
        (2, "unknown-choice", "Change `BIG;bad` to `big;bad`"),
        (1, "json-syntax", "Remove `,`"),
        (3, "unknown-key", "Change `colums` to `columns`"),
    ]


def test_check_tells_of_fixes_but_writes_none(project):
    assert "check --fix" in project.data("Terms: {a: Hi.}").run("check").output
    assert stored(project) == b"Terms: {a: Hi.}"
    assert "check --fix" not in project.data("terms: {a: '{{ b }}'}").run("check").output


def test_one_file_that_cannot_be_written_leaves_all_as_they_were(project, monkeypatch):
    project.write({"a.yaml": "Terms: {a: Hi.}", "b.yaml": "Terms: {b: Hi.}"})
    replace = file_changes.replace_file

    def failing(path, content):
        with file_changes.writing(path):
            if path.name == "b.yaml":
                raise OSError(28, "No space left on device")
        replace(path, content)

    monkeypatch.setattr(file_changes, "replace_file", failing)
    result = project.run("check", "--fix")
    assert "No space left" in result.output and "Fixed" not in result.output
    assert stored(project, "a.yaml") == b"Terms: {a: Hi.}"


def test_a_fix_keeps_its_place_when_lines_are_typed_above_it(project):
    typed = "rules:\n  a: {result: d6 – 1}\nterms:\n  b: [[a]]\n"
    workspace = Workspace(project.data(typed).root)
    workspace.check()
    workspace.edit(project.root / "rules_src/demo/data.yaml", f"# New\n{typed}")
    checked = workspace.check()
    certain = Fixer(checked).certain(checked.run.report)
    edits = [edit for each in certain for edit in each.offer.change.edits]
    meant = typed.replace("–", "-").replace("[[a]]", '"[[a]]"')
    assert Edit.applied(f"# New\n{typed}", edits) == f"# New\n{meant}"


def test_a_link_is_fixed_in_a_snippet_whose_name_a_mac_has_spelt(project):
    snippet = "_cafe\u0301.md"
    project.write({"resting.md": "# Resting\n", "a.md": "![[_café]]", snippet: "[[restnig]]"})
    assert project.run("check", "--fix").exit_code == 0
    assert stored(project, snippet) == b"[[resting]]"

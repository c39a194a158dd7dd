"""Units and labels take the form that their number has in the book's language."""

import subprocess
import sys

import pytest

from rulepress.model.display import plain
from rulepress.model.labels import Labels

RUSSIAN = "unit: час, plural: {few: часа, many: часов, other: часа}"
FRENCH = "unit: heure, plural: heures"


def write(project, language, format, text="x"):
    project.write({"book.yaml": f"title: Demo\nlanguage: {language}"})
    return project.data(f"constants: {{hour: {{value: 1, {format}}}}}\nterms: {{t: '{text}'}}")


@pytest.mark.parametrize(
    ("language", "format", "expected"),
    [
        ("fr", FRENCH, "0 heure; 1 heure; 1.5 heure; 2 heures"),
        ("en", "unit: hour, plural: hours", "-1 hours; 0 hours; 1 hour; 1.5 hours"),
        ("ru", RUSSIAN, "1 час; 2 часа; 5 часов; 11 часов; 21 час; 22 часа; 1.5 часа"),
        ("pt_PT", "unit: hora, plural: horas", "0 horas; 1 hora"),
        ("tlh", "unit: rep, plural: repmey", "0 repmey; 1 rep"),
    ],
)
def test_a_unit_agrees_with_its_number_in_the_draft_and_in_a_release(
    project, language, format, expected
):
    numbers = [each.split()[0] for each in expected.split("; ")]
    write(project, language, format, "; ".join(f"{{{{ hour * {n} }}}}" for n in numbers))
    assert plain(project.book().definitions["t"].text) == expected
    project.release("1.0")
    assert project.json("diff", "1.0")["changes"] == []
    project.run("export", "json", "--at", "1.0", "--out", str(project.root / "book.json"))
    assert expected in (project.root / "book.json").read_text("utf-8")


@pytest.mark.parametrize(
    ("forms", "severity", "words"),
    [
        ("fwe: a, many: b, other: c", "error", "`fwe` is not a category"),
        ("few: a, many: b", "error", "lacks `other`"),
        ("few: a, other: c", "warning", "lacks `many`, the form for 0, 5 and 6"),
        ("two: z, few: a, many: b, other: c", "warning", "no number is `two`"),
    ],
)
def test_a_wrong_or_missing_category_is_explained(project, forms, severity, words):
    (fault,) = write(project, "ru", f"unit: u, plural: {{{forms}}}").diagnostics()
    assert (fault.severity, words in fault.message) == (severity, True)


def test_a_label_agrees_with_its_count(project):
    forms = 'results: "{count} итогов", results_one: "{count} итог", results_few: "{count} итога"'
    project.write({"book.yaml": f"title: Demo\nlanguage: ru\nlabels: {{{forms}}}"})
    label = Labels.of("ru", project.book().labels)
    counted = [label("results", count=each) for each in (3, 11, 21, "1 002")]
    assert counted == ["3 итога", "11 итогов", "21 итог", "1 002 итога"]


def test_a_singular_without_a_blank_is_only_for_one():
    label = Labels.of("uk", {"results": "{count} results", "results_one": "1 result"})
    assert [label("results", count=each) for each in (1, 21)] == ["1 result", "21 results"]


def test_an_english_book_does_not_load_babel(project):
    write(project, "en", "unit: hour, plural: hours", "{{ hour * 2 }}")
    program = "import rulepress, sys; rulepress.load(sys.argv[1]); print('babel' in sys.modules)"
    assert (
        subprocess.check_output([sys.executable, "-c", program, project.root]).strip() == b"False"
    )


@pytest.mark.parametrize(
    ("language", "format", "factor", "expected"),
    [
        ("ru", RUSSIAN, "1", {1: "1 час", 3: "3 часа", 12: "12 часов", 21: "21 час"}),
        ("fr", FRENCH, "0.5", {1: "0.5 heure", 3: "1.5 heure", 4: "2 heures"}),
    ],
)
def test_a_rolled_amount_takes_its_form(project, language, format, factor, expected):
    cell = f"Z {{{{ hour * d30 * {factor} }}}}."
    write(project, language, format).write(
        {"t.yaml": f"tables: {{w: {{roll: d2, rows: ['{cell}', x]}}}}"}
    )
    for face, words in expected.items():
        assert project.roll("w().result", [1, face]) == f"Z {words}."
    project.run("export", "csv", "--out", str(project.root / "csv"))
    assert cell in (project.root / "csv/w.csv").read_text("utf-8")

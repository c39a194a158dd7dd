"""The generated words follow a book's language, or its own labels."""

import re
from fractions import Fraction
from pathlib import Path

import pytest
import yaml

import rulepress_theme
from rulepress.model.display import percent, show
from rulepress.model.labels import Labels

FOLDER = Path(rulepress_theme.__file__).parent / "labels"
RULE = "rules: {stab: {result: d6}}"


@pytest.mark.parametrize(
    ("settings", "word"),
    [
        ("language: de-AT", "Formel"),
        ("language: fi", "Formula"),
        ("language: de\nlabels: {formula: <b>Maths}", "<b>Maths"),
    ],
)
def test_a_label_comes_from_the_book_or_its_language_or_english(project, settings, word):
    site = project.write({"book.yaml": f"title: Demo\n{settings}"}).data(RULE).build()
    assert site.article("demo/draft/data").one(".rp-formula").one("summary").text == word


def test_a_project_adds_a_language_and_materials_templates_see_it(project):
    footer = """
        {% from "partials/labels.html" import label with context %}
        <q>{{ label("version", version=2) }} {{ label("examples", count=1) }}</q>
        """
    project.write({"book.yaml": "title: Demo\nlanguage: fi"}).put(
        {
            "site_templates/labels/fi.yaml": "version: <Versio> {version}\nexamples: Esim.",
            "site_templates/partials/copyright.html": footer,
        }
    )
    assert project.build().page("demo/draft").texts("q") == ["<Versio> 2 Esim."]


@pytest.mark.parametrize(
    ("label", "hint"),
    [
        ("sucess: Hit", "did you mean `success`?"),
        ("version: No. {number}", "in English it is `Ver. {version}`"),
    ],
)
def test_a_wrong_label_is_an_error_at_its_line(project, label, hint):
    (error,) = project.write({"book.yaml": f"title: Demo\nlabels:\n  {label}"}).diagnostics()
    assert (error.span.line, error.hints) == (3, (hint,))


@pytest.mark.parametrize("file", sorted(FOLDER.iterdir()), ids=lambda file: file.name)
def test_a_translation_has_the_names_and_blanks_of_the_english(file):
    def blanks(path):
        labels = yaml.load(path.read_bytes(), yaml.BaseLoader)
        return {name: {*re.findall(r"\{\w+\}", words)} for name, words in labels.items()}

    english = blanks(FOLDER / "en.yaml")
    assert {name: english.get(name) for name in blanks(file)} == blanks(file)


@pytest.mark.parametrize(
    ("language", "own", "number", "chance"),
    [
        ("en", {}, "1,234,567.5", "12.5%"),
        ("de", {}, "1.234.567,5", "12,5\N{NO-BREAK SPACE}%"),
        ("en-IN", {}, "12,34,567.5", "12.5%"),
        ("tr", {}, "1.234.567,5", "%12,5"),
        ("tlh", {}, "1,234,567.5", "12.5%"),
        ("en", {"thousands_separator": "", "percent": "{number} pc"}, "1234567.5", "12.5 pc"),
    ],
)
def test_numbers_follow_the_language_or_the_labels(language, own, number, chance):
    labels = Labels.of(language, own)
    assert show(Fraction("1234567.5"), labels=labels) == number
    assert percent(Fraction(1, 8), labels) == chance


def test_only_the_usual_titles_are_translated(project):
    project.write({"book.yaml": "title: Demo\nlanguage: de"}).data("""
        tables:
          omens: {roll: d2, rows: [Krähen, Nebel]}
        rules:
          stab: {outcomes: {success: {when: d6 > 3}, failure: {title: Daneben}}}
        """)
    article = project.build().article("demo/draft/data")
    assert article.texts("dt") == ["Erfolg", "Daneben"]
    assert "Ergebnis" in article.one("thead").texts("th")

"""A book in its other languages, on the site and in exports."""

import io
import json
import re

import pytest
from pypdf import PdfReader

from rulepress.site.staging import StagedEdition
from support.built import Site, destination
from support.scratch import Scratch
from support.translating import po_path, pseudo, published_in_three_languages, translate


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return published_in_three_languages(tmp_path_factory.getbasetemp())


@pytest.fixture(scope="module")
def site(project):
    return Site(project.root / "site")


def latin_words(element):
    """Return the words that a pseudo-translation has missed. Formulas stay as they are."""
    if isinstance(element, str):
        return re.findall("[A-Za-z]{2,}", element)
    is_formula = element.tag in ("code", "script") or "rp-outcome__when" in (element["class"] or "")
    return [] if is_formula else [word for each in element.children for word in latin_words(each)]


@pytest.mark.parametrize("path", ["", "camp", "beasts/wolf", "data"])
def test_no_word_of_a_page_is_missed(site, path):
    assert latin_words(site.article(f"demo/1.0.0/{path}"))
    assert latin_words(site.article(f"demo/el/1.0.0/{path}")) == []


def test_every_link_leads_somewhere(site):
    assert site.faults() == []


def test_what_is_missing_shows_the_original_and_says_its_language(site):
    page = site.page("demo/de/draft/camp")
    marked = {each.text: each["lang"] for each in page.one("article").all(".rp-untranslated")}
    assert page.one("html")["lang"] == "de" and "Raste an den Feuern." in page.one("article").text
    assert marked["Drop it all."] == marked["Running away"] == "en" and "Seil" not in marked


def test_a_page_names_itself_in_each_language_of_its_edition(site):
    def alternates(address):
        return {e["hreflang"]: e["href"] for e in site.page(address).all("link") if e["hreflang"]}

    released = {
        "en": "https://example.org/demo/latest/camp/",
        "el": "https://example.org/demo/el/latest/camp/",
    }
    assert alternates("demo/1.0.0/camp") == alternates("demo/el/1.0.0/camp") == released
    links = site.page("demo/de/draft/camp").one(".rp-languages").links()
    assert {name: destination("demo/de/draft/camp", link) for name, link in links.items()} == {
        "English": "demo/draft/camp/",
        "Deutsch": "demo/de/draft/camp/",
        "Ελληνικά": "demo/el/draft/camp/",
    }


def test_an_erratum_reaches_every_language_but_no_release(site):
    assert f"1.200 {pseudo('stones')}" in site.article("demo/el/draft/camp").text
    assert f"1 {pseudo('stone')}" in site.article("demo/el/1.0.0/camp").text
    assert site.folders("demo/de") == {"draft", "latest"}
    for language, words in (("el", pseudo("Rope")), ("de", "Seil")):
        changes = site.article(f"demo/{language}/draft/changes")
        assert len(changes.all(".rp-erratum")) == 1
        assert words in changes.text and "1.200" in changes.text


def test_nothing_hidden_is_published_or_given_to_a_translator(project, site):
    frozen = project.root.glob("rules_src/demo/_releases/*/translations/*.po")
    files = [*frozen, project.root / "rules_src/demo/_translations/el.po"]
    contents = site.files() | {str(path): path.read_bytes() for path in files}
    secrets = re.compile(f"secret|{pseudo('secret')}".encode())
    assert [name for name, content in contents.items() if secrets.search(content)] == []


def test_arabic_has_its_direction_and_plurals_and_an_edit_builds_one_page(tmp_path, monkeypatch):
    takes = "{{ two }}, {{ five }}, {{ eleven }}."
    project = Scratch(tmp_path).write({"a.md": f"Take {takes}\n\nRest.", "b.md": "Go."})
    amounts = {"two": 2, "five": 5, "eleven": 11}
    days = {name: {"value": n, "unit": "day", "plural": "days"} for name, n in amounts.items()}
    project.data(json.dumps({"constants": days}))
    forms = ("يوم", "يوم", "يومان", "أيام", "يومًا", "يوم")
    words = {("day", "days"): forms, f"Take {takes}": f"خذ {takes}", "Go.": "اذهب."}
    page = translate(project, words, "ar").build().page("demo/ar/draft/a")
    assert page.one("body")["dir"] == "rtl"
    assert "خذ 2 يومان, 5 أيام, 11 يومًا." in page.one("article").text
    assert [(e.text, e["dir"]) for e in page.all(".rp-untranslated")] == [("Rest.", "ltr")]

    rendered, text = [], StagedEdition.text
    monkeypatch.setattr(
        StagedEdition, "text", lambda s, p: rendered.append((s.edition.language, p)) or text(s, p)
    )
    translate(project, {"Go.": "امش."}, "ar").build()
    assert rendered == [("ar", "b")]


def exported(project, kind, out, *options):
    result = project.run("export", kind, "--out", str(out), "--language", "de", *options)
    assert result.exit_code == 0, result.output
    return out


def test_exports_show_the_translation_and_keep_the_keys(project, tmp_path):
    assert '"Seil"' in (exported(project, "csv", tmp_path / "csv") / "gear.csv").read_text("utf-8")
    written = exported(project, "json", tmp_path / "demo.json").read_text("utf-8")
    rope = json.loads(written)["tables"][0]["rows"][0]
    assert (rope["key"], rope["markdown"]["name"]) == ("Rope", "Seil")
    assert rope["markdown"]["kind"] == "tool"
    pdf = PdfReader(io.BytesIO(exported(project, "pdf", tmp_path / "demo.pdf").read_bytes()))
    assert "Raste an den Feuern." in " ".join(page.extract_text() for page in pdf.pages)


def test_a_release_is_exported_only_in_the_languages_that_it_froze(project, tmp_path):
    result = project.run("export", "csv", f"--out={tmp_path}", "--language=de", "--at=1.0.0")
    assert result.exit_code == 1 and "has no translation into `de`" in result.output


def test_errata_leave_out_progress_and_a_dropped_language_says_that_it_is_old(tmp_path):
    project = Scratch(tmp_path).write({"a.md": "Luck helps.", "b.md": "Run."})
    project.write({"c.md": "Walk {{ far }} miles."}).data("""
        constants: {far: {value: 1, hidden: true}}
        tables: {gear: {columns: {name: text, cost: int}, rows: [[Rope, 1], [Axe, 2]]}}
    """)
    translate(project, {"Run.": "Geh."}).release("1.0.0")
    project.edit("data.yaml", "[Rope, 1]", "[Rope, 3], [Ship, 5000]")
    project.edit("data.yaml", "value: 1", "value: 1200")
    words = {"Luck helps.": "Glück hilft.", "Axe": "Axt", "Gear": "Zeug", "Run.": "Lauf."}
    translate(project, words).release("1.1.0")
    po_path(project).unlink()
    project.release("2.0.0")
    site = project.build()
    added = {*site.article("demo/de/1.1.0/changes").texts("ins")}
    assert added == {"Lauf", "1.200", "3", "Cost 5.000"}
    (link,) = site.page("demo/de/latest/a").all(".rp-notice")[0].links().values()
    assert destination("demo/de/latest/a", link) == "demo/latest/"

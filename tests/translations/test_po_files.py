"""The file that `translate` keeps, as a translator and a translator's program meet it."""

import shutil
import subprocess

import pytest

from support.translating import WORDY, messages, po_path, translate, translated_book

PAGE = "# Saves\n\nBeat {{ target }} to live.\n\nLuck helps, says [[b]].\n"
BEAT, LUCK = "Beat {{ target }} to live.", "Luck helps, says [[b]]."


@pytest.fixture
def project(project):
    return project.data("constants: {target: 15}").write({"a.md": PAGE, "b.md": "# Oracle"})


def text_of(project):
    return "".join(p for p in translated_book(project).page_at["a"].prose.parts if type(p) is str)


def test_a_message_has_its_line_and_says_what_it_is(project):
    beat = messages(project)[BEAT]
    assert beat.locations == [("rules_src/demo/a.md", 3)]
    assert beat.auto_comments == ["Paragraph, under “Saves”"]


def test_the_command_says_how_much_is_done(project):
    translate(project, {BEAT: "Übertriff {{ target }}.", "Saves": "Proben"})
    project.edit("a.md", "to live", "to live on")
    answer = project.json("translate", "de")
    # The titles of the book, three pages and the constant, and two paragraphs.
    assert [answer[n] for n in ("messages", "translated", "out_of_date", "missing")] == [7, 1, 1, 5]
    assert "1 of 7 messages translated (14%)" in project.run("translate", "de").output


def test_renewing_keeps_the_old_words_but_readers_get_the_original(project):
    translate(project, {BEAT: "Übertriff {{ target }}.", LUCK: "Glück, sagt [[b]]."})
    project.write({"a.md": "# Saves\n\nBeat {{ target }} to live on."})
    changed = messages(project)["Beat {{ target }} to live on."]
    assert (changed.string, changed.fuzzy) == ("Übertriff {{ target }}.", True)
    assert '#~ msgstr "Glück, sagt [[b]]."' in po_path(project).read_text("utf-8")
    assert "Übertriff" not in text_of(project)

    project.write({"a.md": PAGE})
    messages(project)
    assert "Übertriff" in text_of(project) and "Glück" in text_of(project)


@pytest.mark.parametrize(
    ("original", "translation", "complaint"),
    [
        (BEAT, "Übertriff 15.", "lacks `{{ target }}`"),
        (BEAT, "Übertriff {{ ziel }}.", "has `{{ ziel }}` where the original has `{{ target }}`"),
        (BEAT, "Übertriff {{ target }} {{ target + 1 }}.", "adds `{{ target + 1 }}`"),
        (LUCK, "Glück, sagt [[a]].", "has `[[a]]` where the original has `[[b]]`"),
        (LUCK, "Glück, sagt [[b]] [hier](https://example.org).", "adds `https://example.org`"),
    ],
)
def test_other_values_or_targets_are_an_error_at_their_line(
    project, original, translation, complaint
):
    (error,) = translate(project, {original: translation}).diagnostics()
    lines = po_path(project).read_text("utf-8").split("\n")
    assert complaint in error.message and error.span.file.name.endswith("_translations/de.po")
    assert lines[error.span.line - 1] == f'msgstr "{translation}"'


@pytest.mark.parametrize(
    ("page", "drafted"), [("May Day", "1\\. Mai"), ("<div>\nMay Day\n</div>", "\n1. Mai")]
)
def test_a_translation_starts_no_list(project, page, drafted):
    assert drafted in text_of(translate(project.write({"a.md": page}), {"May Day": "1. Mai"}))


def test_a_value_may_be_spaced_otherwise_and_a_link_may_gain_words(project):
    translate(project, {BEAT: "{{target}} gilt.", LUCK: "[[b|Es]] sagt: Glück."})
    assert project.diagnostics() == []


@pytest.mark.parametrize(
    ("damage", "complaint"),
    [
        ('msgstr "Die "Proben""', "quotes of this text do not pair up"),
        ("msgstr „Proben“", "not in plain double quotes"),
        ("<<<<<<< HEAD", "a merge has left a conflict"),
    ],
)
def test_a_damaged_file_is_explained_and_left_alone(project, damage, complaint):
    messages(project)
    project.edit("_translations/de.po", 'msgid "Saves"\nmsgstr ""', f'msgid "Saves"\n{damage}')
    written = po_path(project).read_text("utf-8")
    result = project.run("translate", "de")
    assert result.exit_code == 1 and complaint in result.output
    assert f"de.po:{written.split(chr(10)).index(damage) + 1}:" in result.output
    assert po_path(project).read_text("utf-8") == written


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_notepad_has_saved_reads_the_same(project, encoding):
    path = po_path(translate(project, {BEAT: "Übertriff {{ target }}."}))
    path.write_bytes(path.read_text("utf-8").replace("\n", "\r\n").encode(encoding))
    assert "Übertriff" in text_of(project)


@pytest.mark.skipif(not shutil.which("msgfmt"), reason="GNU gettext is not installed")
@pytest.mark.parametrize("language", ["de", "ar"])
def test_gnu_gettext_accepts_a_file_in_every_state(project, language):
    translate(project.write(WORDY), language=language)
    project.edit("camp.md", "Rest by the fires.\n", "")
    project.edit("camp.md", "Drop it all", 'Drop "it" all, 50% \\\\')
    messages(project, language)
    command = ["msgfmt", "--check", "--output-file=-", po_path(project, language)]
    assert subprocess.run(command, capture_output=True, check=True).stdout


def test_diff_names_a_language_whose_file_alone_has_changed(project):
    project.write({"a.md": "Rest.\n"}).run("translate", "de")
    project.release("1.0.0")
    assert "No changes." in project.run("diff", "1.0.0").stdout
    project.edit("_translations/de.po", '"Rest."\nmsgstr ""', '"Rest."\nmsgstr "Raste."')
    assert project.run("diff", "1.0.0").stdout.endswith("\n\nTranslations changed: de.\n")
    assert project.json("diff", "1.0.0")["translations"] == ["de"]


def test_a_labels_blank_is_filled_in_however_it_is_spaced(project):
    project.write({"book.yaml": "title: Demo\nlabels: {version: 'Printing {version}'}"})
    translate(project, {"Printing {version}": "Auflage { version }"})
    assert translated_book(project).labels["version"] == "Auflage {version}"

"""The lenient reading of half-typed files, held to the real parser and checker on the samples."""

import random
from pathlib import Path

import pytest
import yaml

from rulepress.diagnostics import Form, SourceFile
from rulepress.editing.assistance.completions import completions_at
from rulepress.editing.assistance.finding_cursor import cursor_at
from rulepress.editing.assistance.hovers import hover_at
from rulepress.project.analysis import Analysis
from rulepress.project.workspace import Workspace

ROOT = Path(__file__).parents[2]
SIGNS = [*"\"'.[](),#\n{\\🎲", "{{ ", "[[", "](", ": ", "- ", " for x in ", "{% if ", "==", "row"]


@pytest.fixture(scope="module")
def samples():
    return Analysis(Workspace(ROOT))


def values_in(node, path=()):
    if isinstance(node, yaml.ScalarNode):
        yield path, node
    elif isinstance(node, yaml.SequenceNode):
        for at, item in enumerate(node.value):
            yield from values_in(item, (*path, at))
    else:
        for key, value in node.value:
            yield from values_in(value, (*path, key.value))


def test_a_value_is_found_under_the_keys_that_pyyaml_gives_it():
    files = [
        SourceFile(p.name, p.read_text("utf-8")) for p in sorted(ROOT.glob("rules_src/*/*.yaml"))
    ]
    values = [(file, *each) for file in files for each in values_in(yaml.compose(file.text))]
    written = [each for each in values if each[2].value and "&" not in each[0].text]
    for file, path, node in random.Random(1).sample(written, 200):
        inside = len(file.text[: node.end_mark.index].rstrip()) - 1
        assert cursor_at(file, inside).path == path, str(file.line_at(inside))


def test_a_name_that_the_checker_accepts_is_offered_there(samples):
    uses = [use for own in samples.index.by_file.values() for use in own if use.form is Form.NAME]
    in_formulas = [
        use for use in uses if "match:" not in use.span.file.line_at(use.span.start).text
    ]
    for symbol, span, _ in random.Random(2).sample(in_formulas, 100):
        if not span.file.name.endswith(".po"):
            found = completions_at(samples.books[symbol.book], cursor_at(span.file, span.start + 1))
            assert {span.text, f"{span.text}="} & {each.label for each in found.items}, str(span)


def test_whatever_is_typed_an_offer_replaces_only_what_is_at_the_cursor(samples):
    chance = random.Random(3)
    files = sorted(
        {
            use.span.file.name: use.span.file
            for own in samples.index.by_file.values()
            for use in own
        }.items()
    )
    for _ in range(150):
        name, file = chance.choice(files)
        at = chance.randrange(len(file.text) + 1)
        before = file.text[:at] + "".join(chance.choices(SIGNS, k=chance.randrange(4)))
        book = samples.book_holding(name)
        if cursor := cursor_at(
            SourceFile(name, before + chance.choice([file.text[at:], ""])), len(before)
        ):
            hover_at(book, cursor, None)
            if (found := completions_at(book, cursor)) and found.items:
                assert found.span.start <= cursor.offset <= found.span.end
                assert "\n" not in found.span.text

"""The table of limits gives the figures that the code holds."""

import re
from importlib import import_module
from pathlib import Path

from rulepress.backends.javascript.module import print_runtime

PAGE = Path(__file__).parents[2] / "docs/reference/limits.md"
CONSTANTS = {
    "Bytes in a source file": "frontend.source.files.MAX_FILE_BYTES",
    "Bytes in any other file": "frontend.source.files.MAX_OTHER_FILE_BYTES",
    "Cells in a sheet": "frontend.source.sheets.workbooks.MAX_CELLS",
    "Bytes in a workbook, unpacked": "frontend.source.sheets.workbooks.MAX_UNZIPPED_BYTES",
    "Bytes in an imported ZIP file, unpacked": "importer.originals.MAX_UNZIPPED_BYTES",
    "Bytes in an exported release, unpacked": "project.release_files.MAX_BYTES",
    "Files in an exported release": "project.release_files.MAX_FILES",
    "Bytes in a Word document, unpacked": "importer.formats.word.parts.MAX_UNZIPPED_BYTES",
    "Bytes of XML in it": "importer.formats.word.parts.MAX_XML_BYTES",
    "Elements of XML in it": "importer.formats.word.parts.MAX_ELEMENTS",
    "Levels of nesting in imported Word, HTML or a brew": "importer.formats.lines.MAX_DEPTH",
    "Cells in an imported table of HTML or JSON": "frontend.source.sheets.workbooks.MAX_CELLS",
    "Levels of nesting in imported JSON": "importer.formats.json.files.MAX_DEPTH",
    "Values in imported JSON": "importer.formats.json.files.MAX_VALUES",
    "Bytes in an address": "util.files.MAX_ADDRESS_BYTES",
    "Bytes between an address's slashes": "util.files.MAX_NAME_BYTES",
    "Levels of nesting in YAML": "frontend.source.yaml.reader.MAX_DEPTH",
    "Drafts in a chain, each building on the next": "frontend.resolve.pins.MAX_DRAFTS",
    "Values in a YAML file": "frontend.source.yaml.reader.MAX_VALUES",
    "Values that a file's aliases repeat": "frontend.source.yaml.reader.MAX_ALIASED_VALUES",
    "Levels of nesting in JSON": "frontend.source.json_values.MAX_DEPTH",
    "Values that a table reads from JSON": "frontend.source.sheets.workbooks.MAX_CELLS",
    "Characters in a page's prose": "frontend.source.markdown.blocks.MAX_CHARACTERS",
    "Lines in a page's prose": "frontend.source.markdown.blocks.MAX_LINES",
    "Combinations in a derived table": "frontend.resolve.tables.table.MAX_COMBINATIONS",
    "Cards in a deck": "model.tables.MAX_CARDS",
    "Definitions in a chain, each using the next": "frontend.resolve.registry.MAX_CHAIN",
    "Levels of embedded definitions, before a warning": "frontend.resolve.pages.layout.MAX_NESTING",
    "Definitions that one embed shows": "frontend.resolve.pages.layout.MAX_EMBEDDED",
    "Levels of embedded prose": "frontend.resolve.pages.nesting.MAX_LEVELS",
    "Passages that a page embeds": "frontend.resolve.pages.nesting.MAX_EXCERPTS",
    "Characters that a page embeds": "frontend.source.markdown.blocks.MAX_CHARACTERS",
    "Snippets in a text of MkDocs' Markdown": "frontend.resolve.mkdocs_prose.MAX_SNIPPETS",
    "Includes in an imported Jekyll page": "importer.sites.jekyll.liquid.MAX_INCLUDES",
    "Levels of blocks in a card": "frontend.resolve.cards.MAX_NESTING",
    "Repeats of a card's loops, for one row": "frontend.resolve.cards.MAX_REPEATS",
    "Characters in a generator's card, once filled": "evaluate.cards.MAX_CARD_LENGTH",
    "Levels of nesting in a formula": "language.parser.MAX_DEPTH",
    "Digits in a written number": "language.parser.MAX_DIGITS",
    "`let` names, fields and outcomes in a rule": "frontend.resolve.rules.MAX_PARTS",
    "A rule's `max_depth`": "frontend.resolve.rules.MAX_DEPTH",
    "Dice in one throw": "runtime.errors.MAX_DICE",
    "Sides of a die": "runtime.errors.MAX_SIDES",
    "Characters in written dice": "runtime.notation.MAX_LENGTH",
    "Brackets and products in written dice": "runtime.notation.MAX_NESTING",
    "Digits in a computed number": "runtime.errors.MAX_NUMBER_DIGITS",
    "Characters in a computed text or dice": "runtime.errors.MAX_TEXT",
    "Items in a list": "runtime.errors.MAX_LIST",
    "Rolls of a table in search of one more row": "runtime.errors.MAX_TRIES",
    "Dice and nested calls in one roll": "runtime.errors.MAX_STEPS",
    "Steps of work in one roll": "runtime.errors.MAX_WORK",
    "Rolls in `roll --times`": "project.questions.MAX_TIMES",
    "Dice and steps of work in all of those": "project.questions.MAX_WORK_IN_ALL",
    "Steps in one question about odds": "backends.odds.budget.STEPS",
    "Cases in `odds --over`": "project.odds_grid.MAX_CASES",
    "Bars in a chart": "frontend.resolve.charts.MAX_BARS",
    "Series in a chart": "frontend.resolve.charts.MAX_SERIES",
}


def constant(path):
    module, _, name = path.rpartition(".")
    return getattr(import_module(f"rulepress.{module}"), name)


def test_the_page_gives_each_limit():
    stated = re.findall(r"\| ([^|]+) \| ([0-9,]+) \|$", PAGE.read_text("utf-8"), re.MULTILINE)
    assert stated == [(words, f"{constant(path):,}") for words, path in CONSTANTS.items()]


def test_javascript_has_the_limits_of_python():
    in_javascript = re.findall(r"const (MAX_\w+) = ([0-9_]+)", print_runtime())
    paths = (path for path in CONSTANTS.values() if path.startswith("runtime."))
    in_python = {path.rpartition(".")[2]: constant(path) for path in paths}
    assert {name: int(figure) for name, figure in in_javascript} == in_python

"""The manual names all that the product has, and its links lead somewhere."""

import re
from pathlib import Path
from urllib.parse import unquote

import pytest
from markdown_it import MarkdownIt
from typer.main import get_command

from rulepress.cli.commands import app
from rulepress.diagnostics import Code
from rulepress.frontend.source import shapes
from rulepress.frontend.source.validation import Shape
from rulepress.language.builtins import BUILTINS

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]


def read(name):
    return (ROOT / "docs/reference" / name).read_text("utf-8")


def tokens_of(page):
    return MarkdownIt().enable("table").parse(page.read_text("utf-8"))


def test_the_errors_page_has_every_code_and_no_other():
    listed = re.findall(r"^\| `([^`]+)` \|", read("errors.md"), re.MULTILINE)
    assert sorted(listed) == sorted(Code)


def test_the_commands_page_has_every_command_and_no_other():
    listed = re.findall(r"^\| `rulepress (\w+)", read("commands.md"), re.MULTILINE)
    assert sorted(listed) == sorted(get_command(app).commands)


def test_the_commands_page_has_every_option():
    program = get_command(app)
    commands = [program, *program.commands.values()]
    names = {name for command in commands for each in command.params for name in each.opts}
    named = re.findall(r"(?<![\w-])--?\w[\w-]*", read("commands.md"))
    assert {name for name in names if name.startswith("-")} - {*named} == set()


def test_the_docs_name_every_key():
    kinds = [v for v in vars(shapes).values() if isinstance(v, type) and issubclass(v, Shape)]
    keys = {field.alias or name for kind in kinds for name, field in kind.model_fields.items()}
    text = "\n".join(page.read_text("utf-8") for page in PAGES)
    assert keys - {*re.findall(r"`(\w+)[`:]", text)} == set()


def test_the_formulas_page_has_every_function():
    assert {*BUILTINS} - {*re.findall(r"`(\w+)\(", read("formulas.md"))} == set()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_relative_links_resolve(page):
    relative = (each for each in addresses_in(page) if not re.match(r"[a-z]+:", each))
    assert [address for address in relative if not resolves(page, address)] == []


def addresses_in(page):
    for block in tokens_of(page):
        for token in block.children or [block]:
            yield from filter(None, map(token.attrGet, ("href", "src")))
            if token.type.startswith("html_"):
                yield from re.findall(r'(?:href|src)="([^"]+)"', token.content)


def resolves(page, address):
    path, _, anchor = unquote(address).partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors_of(target))


def anchors_of(page):
    """As GitHub makes them."""
    tokens = tokens_of(page)
    headings = (tokens[at + 1] for at, each in enumerate(tokens) if each.type == "heading_open")
    return {re.sub(r"[^\w -]", "", each.content).lower().replace(" ", "-") for each in headings}

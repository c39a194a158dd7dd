"""The commands and their options. Each imports what it needs, so that none waits for all."""

import re
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..diagnostics import plural
from ..project.folder import ProjectFolder
from ..project.run import Run
from ..util.choices import Engine, ExportKind, Paper
from ..util.collector import making_lasting_objects
from .output import (
    DiffFormat,
    OddsFormat,
    OutputFormat,
    Reply,
    RollFormat,
    from_here,
    print_run,
    replying,
)
from .progress import ProgressLines

if TYPE_CHECKING:
    from ..project.driver import Project

app = typer.Typer(
    help="Rulebooks as code: YAML and Markdown become a checked, versioned site and tested Python.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,  # Typer's boxed help shows every flag as taking a `<bool>`
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)

Folder = Annotated[Path, typer.Option("-C", metavar="DIR", help="The project's folder.")]
BookId = Annotated[str | None, typer.Option("--book", metavar="ID", help="One book, by folder.")]
NewBookId = Annotated[str | None, typer.Option("--book", metavar="ID", help="The new book's id.")]
Output = Annotated[OutputFormat, typer.Option("--format", help="How to print the answer.")]
Strict = Annotated[bool, typer.Option("--strict", help="Fail on warnings too.")]
AllWarnings = Annotated[bool, typer.Option("--all-warnings", help="Print each one in full.")]
At = Annotated[str | None, typer.Option("--at", metavar="VERSION", help="Use a release.")]
Day = Annotated[str | None, typer.Option("--date", metavar="YYYY-MM-DD", help="Else today.")]
HERE = Path()
_IMPORTABLE = "A Markdown, text, CSV, TSV or XLSX file; a folder; a zip; an exported release."

_NAMEABLE = "A definition, table.column, rule.input, rule.outcome, table#Row or a page."
# Lets a formula start with a minus sign.
_TAKES_FORMULA = {"ignore_unknown_options": True}


def _formula(text: str) -> str:
    if re.match("--[a-z]", text):
        raise typer.BadParameter(f"no such option: {text}")
    return text


Formula = Annotated[str, typer.Argument(callback=_formula, help="Such as '2d6 + 1'.")]


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib import metadata

        print(f"rulepress {metadata.version('rulepress')}")
        raise typer.Exit


@app.callback()
def options(
    _: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version.")
    ] = False,
) -> None:
    pass


@app.command()
def new(
    directory: Annotated[Path, typer.Argument(metavar="DIR")],
    folder: Folder = HERE,
    book: BookId = None,
    format: Output = OutputFormat.TEXT,
) -> None:
    """Start a small project that builds."""
    from ..editing.starter import start_project

    with replying(format) as reply:
        root = folder / directory
        start_project(root, book)
        reply.lines = [f"Started {root}. To see it: rulepress serve -C {root}"]


@app.command()
def check(
    folder: Folder = HERE,
    book: BookId = None,
    format: Output = OutputFormat.TEXT,
    strict: Strict = False,
    all_warnings: AllWarnings = False,
    fix: Annotated[bool, typer.Option("--fix", help="First write each certain fix.")] = False,
) -> None:
    """Report every fault in the books."""
    from .fixes import telling_of_fixes, write_fixes

    with replying(format, strict=strict, all_warnings=all_warnings) as reply:
        if fix:
            write_fixes(reply, folder, book)
        with telling_of_fixes(reply), making_lasting_objects():
            books = _project(folder, reply).check(book)
            reply.lines.append(f"Checked {plural(len(books), 'book')}: no errors.")


@app.command()
def test(
    folder: Folder = HERE,
    book: BookId = None,
    format: Output = OutputFormat.TEXT,
    strict: Strict = False,
    all_warnings: AllWarnings = False,
) -> None:
    """Check, then run the examples against the compiled Python."""
    with replying(format, strict=strict, all_warnings=all_warnings, with_tests=True) as reply:
        _project(folder, reply).test(book)


@app.command()
def build(
    folder: Folder = HERE,
    book: BookId = None,
    format: Output = OutputFormat.TEXT,
    strict: Strict = False,
    all_warnings: AllWarnings = False,
    engine: Annotated[Engine, typer.Option(help="What makes the HTML.")] = Engine.MKDOCS,
) -> None:
    """Check and test, then write the site and the Python."""
    from ..project import building
    from ..project.build_options import BuildOptions

    with replying(format, strict=strict, all_warnings=all_warnings, with_tests=True) as reply:
        options = BuildOptions(book, engine=engine, progress=ProgressLines())
        site = building.build(_folder(folder, reply), options)
        reply.lines = [f"Built the site in {from_here(site)}."]


@app.command()
def serve(
    folder: Folder = HERE,
    book: BookId = None,
    port: Annotated[int, typer.Option(min=1, max=65535, help="The port on 127.0.0.1.")] = 8000,
) -> None:
    """Preview the site, and rebuild it on every edit."""
    from ..project import serving
    from ..project.driver import Project

    def announce(run: Run, url: str) -> None:
        state = "Serving" if run.is_ok else "Waiting for a fix; serving the last good site"
        print_run(run, f"{state} at {url} (Ctrl+C stops it)")

    with replying(OutputFormat.TEXT), suppress(KeyboardInterrupt):
        serving.serve(Project.find(folder, Run()), book, port, announce)


@app.command(context_settings=_TAKES_FORMULA)
def roll(
    formula: Formula,
    rolls: Annotated[str | None, typer.Option(metavar="3,4", help="Dice already rolled.")] = None,
    seed: Annotated[int | None, typer.Option(help="Roll the same dice every time.")] = None,
    times: Annotated[int | None, typer.Option(metavar="N", help="Roll so many times.")] = None,
    folder: Folder = HERE,
    book: BookId = None,
    at: At = None,
    format: Annotated[RollFormat, typer.Option(help="How to print the answer.")] = RollFormat.TEXT,
) -> None:
    """Roll a formula, a rule or a table, and show the working or the rule's card."""
    from ..project import questions
    from .rolls import answer_rolls

    with replying(format) as reply:
        chosen = questions.book_for(formula, folder, book, at, reply.run)
        question = questions.Question.ask(formula, chosen, reply.run.report)
        answer_rolls(reply, question, rolls, seed, times, format)


@app.command(context_settings=_TAKES_FORMULA)
def odds(
    formula: Formula,
    folder: Folder = HERE,
    book: BookId = None,
    at: At = None,
    over: Annotated[str, typer.Option(metavar="INPUTS", help="A rule's inputs to vary.")] = "",
    given: Annotated[
        list[str] | None, typer.Option(metavar="NAME=VALUE", help="An input to fix.")
    ] = None,
    of: Annotated[str | None, typer.Option(metavar="FORMULA", help="What to ask of it.")] = None,
    format: Annotated[OddsFormat, typer.Option(help="How to print the answer.")] = OddsFormat.TEXT,
) -> None:
    """Give the exact odds of a formula, a rule or a table."""
    from ..project import questions
    from ..project.odds_grid import odds_grid
    from .odds import answer_grid, answer_odds

    with replying(format) as reply:
        chosen = questions.book_for(formula, folder, book, at, reply.run)
        if over or given or of:
            grid = odds_grid(chosen, formula, over, given or [], of, reply.run.report)
            answer_grid(reply, grid, chosen, format)
        else:
            answer_odds(reply, questions.Question.ask(formula, chosen, reply.run.report), format)


@app.command()
def release(
    version: Annotated[str, typer.Argument(help="Such as 1.3.1, or major, minor or patch.")],
    notes: Annotated[str | None, typer.Option(help="Markdown for the top of its errata.")] = None,
    date: Day = None,
    amend: Annotated[bool, typer.Option("--amend", help="Correct only its notes.")] = False,
    folder: Folder = HERE,
    book: BookId = None,
    format: Output = OutputFormat.TEXT,
    strict: Strict = False,
    all_warnings: AllWarnings = False,
) -> None:
    """Test a book, and freeze it as it stands."""
    from ..project import releasing

    if amend and date:
        raise typer.BadParameter("--amend corrects the notes, and never the date")
    with replying(format, strict=strict, all_warnings=all_warnings, with_tests=not amend) as reply:
        project = _project(folder, reply)
        if amend:
            done = f"Wrote {from_here(releasing.amend(project, version, book, notes))}"
        else:
            frozen = releasing.release(project, version, book, notes or "", date)
            done = f"Froze {from_here(frozen)}"
        reply.lines = [f"{done}. Commit it, and build to publish it."]


@app.command()
def withdraw(
    version: Annotated[str, typer.Argument(help="Such as 1.3.1.")],
    notes: Annotated[str, typer.Option(help="Why it is withdrawn, in Markdown.")] = "",
    date: Day = None,
    undo: Annotated[bool, typer.Option("--undo", help="Let it stand again.")] = False,
    folder: Folder = HERE,
    book: BookId = None,
    format: Output = OutputFormat.TEXT,
) -> None:
    """Mark a release as withdrawn. It stays readable, but is never the latest."""
    from ..project import releasing

    with replying(format) as reply:
        project = _project(folder, reply)
        if undo:
            path = releasing.reinstate(project, version, book)
        else:
            path = releasing.withdraw(project, version, book, notes, date)
        done = "Wrote" if path.exists() else "Removed"
        reply.lines = [f"{done} {from_here(path)}. Commit that, and build to publish it."]


@app.command()
def diff(
    old: Annotated[str | None, typer.Argument(help="A release, latest, or BOOK@VERSION.")] = None,
    new: Annotated[str | None, typer.Argument(help="Another; else the draft.")] = None,
    base: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Another copy of the project, in place of OLD."),
    ] = None,
    folder: Folder = HERE,
    book: BookId = None,
    format: Annotated[DiffFormat, typer.Option(help="How to print the changes.")] = DiffFormat.TEXT,
) -> None:
    """Show what changed, by rule, row and cell."""
    from ..project import comparing
    from .changes import MARKDOWN, TERMINAL, books_as_lines, changes_as_json, changes_as_lines

    if (old is None) == (base is None):
        raise typer.BadParameter("name either a release, such as `latest`, or a `--base`")
    with replying(format) as reply:
        project = _project(folder, reply)
        style = MARKDOWN if format is DiffFormat.MARKDOWN else TERMINAL
        if base:
            books = comparing.diff_from_base(project, base, book)
            reply.lines = books_as_lines(books, style)
            reply.data = {"books": {each.new.book.id: changes_as_json(each) for each in books}}
        elif old is not None:
            comparison = comparing.diff(project, old, new, book)
            reply.lines = changes_as_lines(comparison, style)
            reply.data = changes_as_json(comparison)


@app.command("import")
def import_(
    path: Annotated[Path, typer.Argument(metavar="PATH", help=_IMPORTABLE)],
    folder: Folder = HERE,
    book: NewBookId = None,
    format: Output = OutputFormat.TEXT,
    strict: Strict = False,
    all_warnings: AllWarnings = False,
    encoding: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Of files that are not Unicode, such as windows-1251."),
    ] = None,
) -> None:
    """Turn a book that was written elsewhere into sources, or take in an exported release."""
    from ..project.importing import import_into, import_release_into
    from ..project.release_files import is_release_file

    with replying(format, strict=strict, all_warnings=all_warnings) as reply:
        # Like git, `-C` says where a relative path starts, if it names nothing from here.
        original = path if path.exists() or not (folder / path).exists() else folder / path
        if is_release_file(original):
            reply.lines = import_release_into(folder, original, book, reply.run, from_here)
            return
        reply.lines = import_into(
            folder, original, book, reply.run, ProgressLines(), encoding, from_here
        )
        reply.lines += ["To see it: rulepress serve" + ("" if folder == HERE else f" -C {folder}")]


@app.command()
def convert(
    path: Annotated[str, typer.Argument(metavar="PAGE_OR_FOLDER", help="Its path in the book.")],
    folder: Folder = HERE,
    book: BookId = None,
    format: Output = OutputFormat.TEXT,
    strict: Strict = False,
    all_warnings: AllWarnings = False,
) -> None:
    """Make data of the plain tables and the entries in a book's pages."""
    from ..project import importing

    with replying(format, strict=strict, all_warnings=all_warnings) as reply:
        reply.lines = importing.convert(_project(folder, reply), path, book, ProgressLines())


@app.command()
def links(
    fix: Annotated[bool, typer.Option("--fix", help="Write the confident suggestions.")] = False,
    folder: Folder = HERE,
    book: BookId = None,
    format: Output = OutputFormat.TEXT,
    strict: Strict = False,
    all_warnings: AllWarnings = False,
) -> None:
    """List lost and broken links, with what each may have meant."""
    from .links import list_links

    with replying(format, strict=strict, all_warnings=all_warnings) as reply:
        list_links(reply, folder, book, fix)


@app.command()
def uses(
    name: Annotated[str, typer.Argument(help=_NAMEABLE)],
    folder: Folder = HERE,
    book: BookId = None,
    format: Output = OutputFormat.TEXT,
) -> None:
    """List every place that uses a name."""
    from .renames import list_uses

    with replying(format) as reply:
        list_uses(reply, folder, book, name)


@app.command()
def rename(
    old: Annotated[str, typer.Argument(help=_NAMEABLE)],
    new: Annotated[str, typer.Argument(help="Its new name, or a page's new path.")],
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only list the files.")] = False,
    reword: Annotated[bool, typer.Option("--reword", help="Let links show the new name.")] = False,
    folder: Folder = HERE,
    book: BookId = None,
    format: Output = OutputFormat.TEXT,
) -> None:
    """Change a name in every source, or in none."""
    from .renames import rename_symbol

    with replying(format) as reply:
        rename_symbol(reply, folder, book, old, new, reword=reword, dry_run=dry_run)


@app.command()
def lsp(_: Annotated[bool, typer.Option("--stdio", hidden=True)] = False) -> None:
    """Run the language server, which an editor starts for itself."""
    from ..lsp.main import serve

    serve()


@app.command()
def schema(folder: Folder = HERE, book: BookId = None, format: Output = OutputFormat.TEXT) -> None:
    """Write the JSON Schemas that give an editor completion and inline errors."""
    from ..editing.schema import SCHEMA_FOLDER, write_schemas

    with replying(format) as reply:
        root = ProjectFolder.find(folder, reply.run).root  # all books share the schemas
        advice = write_schemas(root)
        reply.lines = [f"Wrote the schemas in {from_here(root / SCHEMA_FOLDER)}."]
        reply.lines += filter(None, [advice])


@app.command()
def translate(
    language: Annotated[str, typer.Argument(metavar="LANG", help="Its code, such as de or pt-BR.")],
    folder: Folder = HERE,
    book: BookId = None,
    format: Output = OutputFormat.TEXT,
) -> None:
    """Write or renew the file in which a book is translated."""
    from ..project import translating
    from .translating import report_renewal

    with replying(format) as reply:
        report_renewal(reply, translating.translate(_project(folder, reply), language, book))


@app.command("export")
def export_book(
    kind: Annotated[ExportKind, typer.Argument(help="What to write.")],
    out: Annotated[Path, typer.Option(metavar="PATH", help="The file or folder to write.")],
    folder: Folder = HERE,
    book: BookId = None,
    at: At = None,
    paper: Annotated[Paper, typer.Option(case_sensitive=False, help="Of a PDF.")] = Paper.A4,
    language: Annotated[str | None, typer.Option(metavar="LANG", help="Use a translation.")] = None,
    format: Output = OutputFormat.TEXT,
) -> None:
    """Write a book in another format."""
    from ..project import exporting

    if kind is ExportKind.RELEASE and language:
        raise typer.BadParameter("a release goes with all its translations")
    with replying(format) as reply:
        project = _project(folder, reply)
        at = at or ("latest" if kind is ExportKind.RELEASE else None)
        edition = project.edition(project.only(book), at)
        edition = exporting.in_language(project, edition, language)
        written = exporting.export_edition(project, edition, kind, paper, out)
        reply.lines = [f"Wrote {written}."]


def _folder(folder: Path, reply: Reply) -> ProjectFolder:
    found = ProjectFolder.find(folder, reply.run)
    reply.root = found.root
    return found


def _project(folder: Path, reply: Reply) -> "Project":
    from ..project.driver import Project

    return Project(_folder(folder, reply).root, reply.run)

"""Makes data of what pages hold as text: first their entries, and then their tables."""

import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path

from ..diagnostics import Progress, Report
from ..frontend.resolve.library import BookResolver
from ..frontend.resolve.pages.outline import Outline
from ..frontend.source.files import Sources
from ..frontend.source.spellings import narrowed
from ..language.denominations import Denominations
from ..model.display import folded
from ..util.files import write_files
from .account import Account, Note
from .entries.moving import EntryTable, move_entries
from .formats.html.in_markdown import find_html_tables
from .imported_page import ImportedPage
from .names import yaml_file_of
from .tables.coins import coins_in, units_yaml
from .tables.columns import is_empty
from .tables.dice_roller import rewrite_dice_calls
from .tables.finding import FoundTable, find_tables
from .tables.frames import find_pipe_tables
from .tables.ids import table_ids
from .tables.lists import find_lists
from .tables.moving import move_tables, valid_tables
from .tables.references import link_table_calls, roll_named_tables, warn_of_calls_left
from .tables.targets import TableFinder, TableTarget
from .yaml_text import indented


def make_data(
    chosen: Sequence[ImportedPage],
    pages: Sequence[ImportedPage],
    taken_names: set[str],
    scratch: Path,
    report: Report,
    progress: Progress,
    older: Iterable[TableTarget] = (),
    units_file: str = "",
) -> tuple[dict[str, str], Account]:
    """Edit the `chosen` of a book's pages, and return the new YAML files and cards, by name.

    No table gets an id among the folded `taken_names`. Cells may roll the book's `older` tables.
    Prices in mixed coins are typed only if there is a `units_file` in which to give their worths.
    """
    for page in chosen:
        rewrite_dice_calls(page)
    progress("Finding entries", 0, 0)
    entries = move_entries(chosen, pages, taken_names, report)
    progress("Checking tables", 0, 0)
    found = [table for page in chosen for table in _tables_on(page, report)]
    coins = _coins_of(found, taken_names) if units_file else None
    units = {}
    if coins:
        units[units_file] = units_yaml(coins)
        taken_names.add(folded(coins.id))
    for page in chosen:
        page.coins = coins
    moved, reasons = valid_tables(
        found, taken_names, lambda files: outline_of(scratch, units | files), report
    )
    account = Account(
        [_entry_note(table) for table in entries],
        sum(len(table.names) for table in entries),
        [_note(each.table, f"is the table `{id}`") for id, each in moved.items()],
        [_note(table, f"stayed plain: {reasons[table]}") for table in found if table in reasons],
    )
    finder = TableFinder(found, moved, pages, older)
    for page in chosen:
        warn_of_calls_left(page, finder, report)
    yamls = move_tables(roll_named_tables(moved, finder))
    for page in chosen:
        link_table_calls(page, finder)
    yamls |= {page: page.definitions for page in pages if page.definitions}
    files = {yaml_file_of(page.name): yaml for page, yaml in yamls.items()} | units
    for table in entries:
        name = yaml_file_of(table.page)
        above = f"{files[name]}\n" if name in files else "tables:\n"
        files[name] = above + "".join(f"{line}\n" for line in indented(table.lines))
        files[table.card_file] = table.card
    return files, account


def outline_of(scratch: Path, files: dict[str, str], faults: Report | None = None) -> Outline:
    """Return what Rulepress makes of a book with these files. With `faults`, check all of it."""
    folder = Path(tempfile.mkdtemp(dir=scratch), "book")
    write_files(folder, {"book.yaml": "title: Book\n", **files})
    resolver = BookResolver(Sources(folder.parent), [folder])
    if faults is not None:
        resolver.resolve(folder.name, faults)
    outline = resolver.outline(folder.name)
    assert outline
    return outline


def _coins_of(found: list[FoundTable], taken_names: set[str]) -> Denominations | None:
    """Return the coins in which the tables give prices, if they mix several."""
    grids = (each.grid for each in found if not (each.page.is_hidden or each.obstacle))
    columns = (grid.column(at) for grid in grids for at in range(1, len(grid.header.cells)))
    (id,) = table_ids([["coins" if "money" in taken_names else "money"]], taken_names)
    return coins_in(([narrowed(c) for c in cells if not is_empty(c)] for cells in columns), id)


def _tables_on(page: ImportedPage, report: Report) -> list[FoundTable]:
    piped = find_pipe_tables(page, report)  # first, since it may edit the page
    return find_tables(page, [*piped, *find_html_tables(page), *find_lists(page)])


def _note(table: FoundTable, outcome: str) -> Note:
    return Note(table.page.place(table.grid.header.start), f"“{table.title}” {outcome}")


def _entry_note(table: EntryTable) -> Note:
    names = ", ".join(table.names)
    return Note(table.place, f"the table `{table.id}` in {yaml_file_of(table.page)} holds {names}")

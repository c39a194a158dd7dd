"""Reads a name as a command takes it: `weapons`, `weapons.damage`, `weapons#Axe` or a page."""

from collections.abc import Iterator, Sequence

from ...diagnostics import Code, Kind, Refusal, Symbol, did_you_mean, listed
from ...frontend.resolve.addresses import without_ending
from .declarations import part_names
from .index import UseIndex

# A rule's input and one of its fields may have the same name: `strike.inputs.damage`.
_KINDS = {"inputs": Kind.INPUT, "outcomes": Kind.OUTCOME, "let": Kind.STEP}
_KINDS |= dict.fromkeys(("gives", "columns", "fields"), Kind.COLUMN)
_WAYS = "name a definition, `table.column`, `rule.input`, `rule.outcome`, `table#Row` or a page"


def symbol_named(index: UseIndex, name: str, books: Sequence[str]) -> Symbol:
    """Return the one thing that has this name in these books, or refuse."""
    book, colon, rest = name.partition(":")
    if colon and book in books:
        name, books = rest, [book]
    books = [each for each in books if each in index.outlines]
    found = list(dict.fromkeys(s for book in books for s in _symbols_named(index, name, book)))
    in_hacks = {each for symbol in found for each in index.in_hacks(symbol)}
    found = [each for each in found if not (each in in_hacks or index.is_inherited(each))] or found
    if len(found) == 1:
        return found[0]
    if found:
        is_one_book = len({each.book for each in found}) == 1
        names = [_in_full(index, each) if is_one_book else f"{each.book}:{each}" for each in found]
        message = f"`{name}` could mean {listed(names, 'or')}"
        raise Refusal.of(Code.UNKNOWN_NAME, None, message, "type the one that you mean")
    known = [str(each) for each in index.declared() if each.book in books]
    known += [page for book in books for page in index.outlines[book].book.pages]
    known += [id for book in books for id in index.used_books(book).ids()]
    hint = did_you_mean(name, known, _WAYS)
    raise Refusal.of(Code.UNKNOWN_NAME, None, f"nothing is named `{name}`", hint)


def _symbols_named(index: UseIndex, name: str, book: str) -> list[Symbol]:
    """Return what the name can mean. As in a link, a definition comes before a page."""
    table, is_row, key = name.partition("#")
    row = Symbol(Kind.ROW, key.strip(), table.strip(), book)
    if is_row and (found := index.row(row)):
        return [index.in_lender(row._replace(name=found.key))]
    declared = [each for each in _parts_named(name, book) if index.has(each)]
    borrowed = [index.in_lender(each) for each in _borrowed(index, name, book)]
    pages = [Symbol(Kind.PAGE, page, book=book) for page in _pages(index, name, book)]
    return declared or borrowed or pages


def _borrowed(index: UseIndex, name: str, book: str) -> Iterator[Symbol]:
    """Yield what a name such as `core.spells.level` means in a book that `book` uses."""
    used_name, _, own_name = name.partition(".")
    if not (used := index.used_books(book).by_name.get(used_name)):
        return
    definitions = used.book.definitions
    for each in _parts_named(own_name, book):
        if each.name in part_names(definitions.get(each.owner), each.kind):
            yield each._replace(owner=f"{used.name}.{each.owner}")
        elif not each.owner and each.name in [*definitions, *(u.id for u in used.book.units)]:
            yield each._replace(name=f"{used.name}.{each.name}")


def _parts_named(name: str, book: str) -> Iterator[Symbol]:
    match name.split("."):
        case [id]:
            yield Symbol(Kind.DEFINITION, id, book=book)
        case [id, *keys, part]:
            kinds = dict.fromkeys(kind for key, kind in _KINDS.items() if keys in ([], [key]))
            yield from (Symbol(kind, part, id, book) for kind in kinds)


def _pages(index: UseIndex, name: str, book: str) -> list[str]:
    outline = index.outlines[book]
    folder = outline.book.sources.name_of(outline.book.folder)
    path = without_ending(name.replace("\\", "/").removeprefix("./").removeprefix(f"{folder}/"))
    return [path] if path in outline.book.pages else [p.name for p in outline.find_pages(path)]


def _in_full(index: UseIndex, symbol: Symbol) -> str:
    key = next((key for key, kind in _KINDS.items() if kind is symbol.kind), None)
    if symbol.kind is Kind.COLUMN and index.table(symbol.book, symbol.owner):
        key = "columns"
    return f"{symbol.owner}.{key}.{symbol.name}" if key else str(symbol)

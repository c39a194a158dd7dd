"""Turns new names into edits: each use is spelt anew, as its form demands."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import assert_never

from ...diagnostics import (
    Code,
    Diagnostic,
    Form,
    Kind,
    Refusal,
    Report,
    SourceFile,
    Span,
    Symbol,
    Text,
    Use,
)
from ...diagnostics.places import Edit
from ...frontend.resolve.addresses import address_of, without_ending
from ...frontend.resolve.tables.sheet_layout import bare
from ...frontend.source import markdown
from ...frontend.source.files import DecodedFile, book_of
from ...frontend.source.front_matter import PAGE_KEYS
from ...frontend.source.inherited import is_inherited
from ...frontend.source.nodes import Scalar
from ...frontend.source.shapes import ConstantShape, TableShape
from ...model import Book, Definition, Rule, Table, Term
from ...model.display import folded, title_of
from ...util.files import case_blind
from ..changes import FileChange, Rewriter, path_of
from ..changes.rewriter import ValuePart
from ..changes.values import respelt_literal, yaml_text
from ..uses import UseIndex
from .former_names import FormerNames, is_released
from .links import LinkRewriter
from .new_names import LONE_LINK, NameChange, NewNames

_JSON_KEY = re.compile(r'"((?:[^"\\]|\\.)*)"\s*:\s*\Z')
_RELATIVE = (Form.LINK, Form.ADDRESS, Form.PATH)
# The ways in which a sheet's header may spell a column's name.
_HEADER_STYLES: tuple[Callable[[str], str], ...] = (
    str,
    title_of,
    lambda name: name.replace("_", " "),
    lambda name: name.replace("_", " ").capitalize(),
    lambda name: name.replace("_", " ").upper(),
    str.upper,
    lambda name: name.replace("_", "-"),
)


@dataclass(frozen=True)
class Rename:
    """A rename that is worked out but not written. `notes` are warnings about what it leaves."""

    old: Symbol
    new: Symbol
    changes: list[FileChange]
    notes: list[Diagnostic]
    left: list[Use]  # in files that cannot be rewritten


def plan_changes(
    names: NewNames, releases: Callable[[str], Iterable[Book]], keeps_words: bool
) -> Rename:
    """Return the edits and moves. Whether the book then means the same is not yet known."""
    return _Planner(names, releases, keeps_words).rename()


class _Planner:
    def __init__(
        self, names: NewNames, releases: Callable[[str], Iterable[Book]], keeps_words: bool
    ) -> None:
        self._names, self._releases, self._rewriter = names, releases, Rewriter()
        self._sources = names.outline.book.sources
        self._moves = dict(self._moved_files())
        self._links = LinkRewriter(names, self._rewriter, self._moves, keeps_words)
        self._left: list[Use] = []
        self._field = ""  # the key under which the rows' files keep the renamed column

    def rename(self) -> Rename:
        names, index = self._names, self._names.index
        named = (use for symbol in {**names.names, **names.titles} for use in index.places(symbol))
        moved = (use for file in self._moves for use in index.by_file.get(file, ()))
        relative = (u for u in moved if u.form in _RELATIVE and not index.lender_of(u.symbol))
        for use in dict.fromkeys([*named, *relative]):
            if isinstance(use.span.file, DecodedFile):
                self._respell(use, self._rewriter.part_at(use.span))
            else:
                self._leave(use)
        for span, change in names.overrides.items():
            self._rewriter.replace(self._rewriter.part_at(span), change.new)
        for own in names.by_book():
            self._retitle_entry(own)
            if index.has(own.symbol) and not _is_written_by_parent(index, own.symbol):
                self._write_former_names(own)
        edits = {file.name: (file, own) for file, own in self._rewriter.edits().items()}
        changes = [
            self._change(name, *edits.get(name, ())) for name in sorted({*edits, *self._moves})
        ]
        new = names.symbol._replace(name=names.names[names.symbol].new)
        old = names.symbol._replace(name=names.names[names.symbol].old)
        return Rename(old, new, changes, list(self._notes()), self._left)

    def _moved_files(self) -> Iterator[tuple[str, str]]:
        """Yield the old and the new name of each file of a renamed page."""
        for symbol, (old, new) in self._names.names.items():
            for file in self._files_of(symbol) if symbol.kind is Kind.PAGE else ():
                ending = file.name[file.name.rindex(".") :]
                yield file.name, file.name.removesuffix(old + ending) + new + ending

    def _respell(self, use: Use, typed: ValuePart) -> None:
        change = self._names.names.get(use.symbol)
        match use.form:
            case Form.LINK:
                self._links.link(use, typed)
            case Form.ADDRESS:
                self._links.address(use, typed)
            case Form.PATH:
                self._links.path(use, typed)
            case Form.NAV:
                self._links.nav(use, typed)
            case _ if change is None:
                pass
            case Form.SECTION:
                self._links.section(use, typed)
            case Form.FRAGMENT:
                self._links.fragment(use, typed)
            case Form.DECLARATION | Form.NAME | Form.OVERRIDE:
                self._name(use, typed, change)
            case Form.LITERAL:
                self._rewriter.replace(typed, respelt_literal(typed.text, *change))
            case Form.HEADER:
                self._header(use, typed, change)
            case Form.JSON_VALUE:
                if folded(key := _json_key_before(use.span)) == folded(change.old):
                    self._field = key
            case Form.INDIRECT:
                message = f"this reaches `{use.symbol}` through a word that a rename cannot follow"
                hint = (
                    "rename it by hand, together with that word; `rulepress uses` lists the places"
                )
                raise Refusal.of(Code.CANNOT_RENAME, use.span, message, hint)
            case _:
                assert_never(use.form)

    def _name(self, use: Use, typed: ValuePart, change: NameChange) -> None:
        is_row = use.symbol.kind is Kind.ROW and use.form is Form.DECLARATION
        if typed.text == change.old:
            self._rewriter.replace(typed, change.new)
        elif is_row and (link := LONE_LINK.fullmatch(typed.text)):
            label = ValuePart(typed.value, *(typed.start + at for at in link.span("label")))
            is_shown = link["target"].rpartition("#")[2] == change.new
            self._rewriter.replace(label, "" if is_shown else f"|{change.new}")
        elif is_row and use.span.start and typed.text.count(change.old) == 1:  # as in `**Wolf**`
            start = typed.start + typed.text.index(change.old)
            name = ValuePart(typed.value, start, start + len(change.old))
            self._rewriter.replace(name, change.new)

    def _header(self, use: Use, typed: ValuePart, change: NameChange) -> None:
        """Rewrite a header in its own style, unless the column's `title` is what finds it."""
        old, new = change
        beginnings = (typed.text[:end] for end in range(len(typed.text) + 1))
        words = next((each for each in beginnings if folded(each) == folded(old)), "")
        if not words or not re.fullmatch(r"\W*|\s*\(.*|\s.*", typed.text[len(words) :], re.DOTALL):
            return
        if use.span.file.name.lower().endswith(".md"):
            if words in PAGE_KEYS or new in PAGE_KEYS:  # that key has a meaning for the page too
                self._field = words
                return
        elif words != old and folded(words) == folded(self._own_title(use.symbol)):
            return
        style = next((each for each in _HEADER_STYLES if each(old) == words), str)
        self._rewriter.replace(typed._replace(end=typed.start + len(words)), style(new))

    def _own_title(self, column: Symbol) -> str:
        context = self._names.index.outlines[column.book].context
        shape = context.registry.written[column.owner].shape
        columns = shape.columns.items() if isinstance(shape, TableShape) else ()
        titles = (context.words(each.title) for name, each in columns if name == column.name)
        return next(titles, "")

    def _leave(self, use: Use) -> None:
        """Note a use in a file that cannot be rewritten, or refuse if it is the declaration."""
        if use.symbol not in self._names.names:
            return
        if use.form is Form.DECLARATION and use.symbol == self._names.symbol:
            message = f"`{use.symbol}` gets its name here, in a file that Rulepress cannot rewrite"
            hint = "change it there, and then mend the places that `rulepress check` reports"
            raise Refusal.of(Code.CANNOT_RENAME, use.span, message, hint)
        title = self._own_title(use.symbol) if use.form is Form.HEADER else ""
        if not title or folded(title) != bare(use.span.text):  # or else the title still finds it
            self._left.append(use)

    def _retitle_entry(self, names: NewNames) -> None:
        """Give an entry's `title` and first heading its new name, where they repeat the old."""
        if not (page := names.entry) or is_inherited(page.span):
            return
        old, new = names.names[names.symbol]
        prose, title = page.prose[0], page.settings.get("title")
        assert isinstance(prose, Text)
        marks = markdown.find_marks(prose, Report())
        edges = [
            m.start for m in marks if isinstance(m, markdown.HeadingStart | markdown.HeadingEnd)
        ]
        places = [title.span] if isinstance(title, Scalar) else []
        for place in [*places, *([prose.locate(*edges[:2])] if edges else [])]:
            if (typed := self._rewriter.part_at(place)).text == old:
                self._rewriter.replace(typed, new)

    def _write_former_names(self, names: NewNames) -> None:
        symbol, releases = names.symbol, partial(self._releases, names.symbol.book)
        former, change = FormerNames(names, self._rewriter), names.names[symbol]
        is_kept = bool(self._left) or is_released(names, symbol, releases())
        added = change.old if is_kept else ""
        if entry := names.entry:
            page = names.page(entry.name)
            added = change.old if is_released(names, page, releases()) else added
            former.of_page(entry.name, self._files_of(page), added, change)
        elif symbol.kind is Kind.PAGE:
            rows = (each for other, each in names.names.items() if other.kind is Kind.ROW)
            row = next(rows, None)
            if added and row:  # an entry's former name stands for its page too
                added = row.old
            elif address_of(change.old) == address_of(change.new):
                added = ""
            former.of_page(symbol.name, self._files_of(symbol), added, row)
        elif symbol.kind is Kind.ROW:
            former.of_row(symbol, added)
        else:
            more = [f"field: {yaml_text(self._field)}"] if self._field else []
            former.of_key(symbol, added, more)

    def _files_of(self, symbol: Symbol) -> list[SourceFile]:
        """Return a page's Markdown file and its YAML file, as far as its own book has them."""
        book, page = self._names.index.outlines[symbol.book].book, symbol.name
        if page not in book.pages:
            return []
        stem = f"{book.sources.name_of(book.folder)}/{page}"
        folder = book.pages[page].folder
        paths = book.sources.list_folder(folder) if book.sources.is_folder(folder) else []
        named = ((book.sources.name_of(path), path) for path in paths)
        own = [path for name, path in named if name != stem and without_ending(name) == stem]
        own.sort(key=lambda path: path.suffix.lower())
        return list(map(book.sources.read_text, own))

    def _change(
        self, name: str, file: SourceFile | None = None, edits: Sequence[Edit] = ()
    ) -> FileChange:
        path, moved_to = path_of(self._sources, name), None
        if name in self._moves:
            _, book, inside = self._moves[name].split("/", 2)
            moved_to = self._names.index.outlines[book].book.folder / inside
            is_same_file = case_blind(str(moved_to)) == case_blind(str(path))
            if self._sources.is_file(moved_to) and not is_same_file:
                message = f"there is a file `{self._moves[name]}` already"
                raise Refusal.of(Code.ADDRESS_CLASH, None, message, "choose another name")
        return FileChange(path, file or self._sources.read_text(path), edits, moved_to)

    def _notes(self) -> Iterator[Diagnostic]:
        for use in self._left:
            old, new = self._names.names[use.symbol]
            message = f"this file cannot be rewritten, so `{old}` stays, and works by `formerly`"
            yield Diagnostic.warning(Code.CANNOT_RENAME, use.span, message, f"change it to `{new}`")
        symbol = self._names.symbol
        definition = self._names.outline.definitions.get(symbol.owner or symbol.name)
        is_seen = symbol.kind in (Kind.OUTCOME, Kind.COLUMN) and isinstance(definition, Rule)
        if is_seen and is_released(self._names, symbol, self._releases(symbol.book)):
            which = "JavaScript programs" if symbol.kind is Kind.OUTCOME else "programs"
            message = f"{which} that use the released `{symbol}` must change to the new name"
            hint = "if there are any, make the next release a major one"
            yield Diagnostic.warning(Code.BREAKING_RELEASE, None, message, hint)
        if old := self._autolinked_words(definition):
            message = (
                f"prose that says `{old}` keeps those words, and `autolink` no longer links them"
            )
            hint = "reword it, or give the old name under `aliases`"
            yield Diagnostic.warning(Code.CANNOT_RENAME, None, message, hint)

    def _autolinked_words(self, definition: Definition | None) -> str:
        """Return the renamed row's name or term's title, if `autolink` looks for it in prose."""
        names, symbol = self._names, self._names.symbol
        match definition:
            case Table(autolink=True) if symbol.kind is Kind.ROW:
                return names.names[symbol].old
            case Term(autolink=True) if symbol in names.titles:
                return names.titles[symbol].old
        return ""


def _is_written_by_parent(index: UseIndex, symbol: Symbol) -> bool:
    """Return whether a hack inherits the symbol's `formerly`, since it does not replace it all."""
    book, place = index.outlines[symbol.book].book, index.declaration(symbol)
    if not book.inheritance:
        return False
    if not place or book_of(place.file.name) != symbol.book:
        return True
    if symbol.kind is Kind.DEFINITION and index.is_inherited(symbol):
        shape = next((each.shape for each in book.definitions if each.id == symbol.name), None)
        value = shape.value if isinstance(shape, ConstantShape) else None
        is_bare = shape is not None and value is not None and value.span == shape.span
        return is_bare or symbol.name in book.inheritance.amendments
    return index.is_inherited(symbol)


def _json_key_before(value: Span) -> str:
    """Return the key that a value stands under, as it is typed."""
    text = value.file.text
    opening = text.rfind('"', 0, text.rfind('"', 0, value.start))
    key = _JSON_KEY.search(text, opening, value.start)
    return key[1] if key else ""

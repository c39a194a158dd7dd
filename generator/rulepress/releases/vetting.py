"""The checks that the schema cannot make, since anyone can edit a release and seal it again.

Titles, texts and prose are free: they are quoted or sanitised wherever they go. Vetted here are
the references between a book's parts, and the words that are put into code, a path or an address.
"""

import json
import re
from collections.abc import Iterable
from graphlib import CycleError, TopologicalSorter

from .. import model
from ..frontend.source.attachments import is_markdown
from ..language import tree, types
from ..language.builtins import BUILTINS
from ..model import Book, parts_of
from ..model.book import renamable_parts
from ..model.forwarding import is_plain_address
from ..model.patterns import BLANK, MAX_BLANKS, MAX_WORDING, fits_in_blank
from ..model.tables import MAX_CARDS
from ..runtime.ranges import read_key
from ..util.files import fits_on_disk
from ..util.html import is_outside_link

_SLUG = re.compile(r"([\w-]|[^\x00-\xff])+")
_LEAVES_FOLDER = re.compile(r"[\\\x00]|^[a-zA-Z]:")  # as a backslash or a drive does on Windows


def is_sound(book: Book) -> bool:
    """Return whether sources could have made the book, as far as safety depends on that."""
    parts = [part for part in parts_of(book) if not isinstance(part, str)]
    in_cards = [piece for rule in book.rules for piece in model.pieces_of(rule.card)]
    return _count_blanks(parts) == _count_blanks(in_cards) and all(
        _is_sound_formula(part, book) if isinstance(part, tree.Node) else is_sound_part(part, book)
        for part in parts
    )


def _count_blanks(parts: Iterable[object]) -> int:
    """Return how many are marks that only a generator's card may hold."""
    return sum(isinstance(part, (model.Blank, model.BlockTag)) for part in parts)


def _is_sound_formula(node: tree.Node, book: Book) -> bool:
    match node:
        case tree.Function(name=name):
            return bool(BUILTINS[name].operation)
        case tree.ConstantValue(id=id):
            return isinstance(book.definitions.get(id), model.Constant)
        case tree.Call(id=id):
            return isinstance(book.definitions.get(id), model.Rule | model.Table | model.Record)
        case tree.AllRows(table=id) | tree.Lookup(table=id):
            return isinstance(book.definitions.get(id), model.Table)
    return True


def is_sound_part(part: object, book: Book) -> bool:
    """Return whether one object of the book is sound, whatever the objects inside it are."""
    match part:
        case model.Row(page=page, card=card):
            is_flat = not any(isinstance(each, model.Card | model.Embed) for each in card.walk())
            return is_flat and (page is None or page in book.page_at)
        case model.NavEntry(page=page, url=""):
            return page is None or page in book.page_at
        case model.NavEntry(page=page, children=children, url=url):
            return is_outside_link(url) and page is None and not children
        case model.MarkdownExtension(settings_json=settings):  # its name is vetted as it is loaded
            return _is_json_object(settings)
        case model.RowRef(table=id) | types.RowType(table=id):
            return isinstance(book.definitions.get(id), model.Table)
        case model.Table(columns=own) | model.Record(fields=own) if not _has_sound_rolls(own):
            return False
        case types.RecordType() | model.RecordValue() | model.Record():
            return _is_sound_record(part, book)
        case model.Embed(ids=ids):
            return all(id in book.definitions for id in ids)
        case model.Card(table=id, key=key):
            table = book.definitions.get(id)
            return isinstance(table, model.Table) and key in table.by_key
        case model.Excerpt(source=source):
            return source is None or source.path in book.page_at
        case model.Target():
            return _is_file(part.path) if part.is_file else _is_address(part.path)
        case model.Page():
            is_inside = all(map(is_plain_address, part.redirect_from))
            return is_inside and all(map(_is_address, [part.path, *part.formerly]))
        case model.Rule() if not (_is_sound_move(part) and _is_sound_card(part)):
            return False
        case model.Rule():
            return _reads_only(part, {*part.local_types(), *(step.name for step in part.gives)})
        case model.Table():
            is_full = all(len(row.cells) == len(part.columns) for row in part.rows)
            is_closed = not part.roll or _reads_only(part, {i.name for i in part.inputs})
            shown = {column.name for column in part.columns if not column.hidden}
            names = {column.name for column in part.columns}
            is_closed &= all(tree.free_locals(each.condition) <= names for each in part.promises)
            can_be_dealt = not part.deck or (not part.inputs and sum(part.copies) <= MAX_CARDS)
            return is_full and is_closed and can_be_dealt and shown.issuperset(part.filters)
        case model.Pattern():
            return _is_sound_pattern(part)
        case model.Appearance():
            return all(_is_file(image) for image in (part.logo, part.cover) if image)
        case Book() if not _has_no_cycle(_held_records(book)) or _reuses_a_name(book):
            return False
        case Book():
            return all(_is_file(address) and not is_markdown(address) for address in book.files)
    return True


def _reuses_a_name(book: Book) -> bool:
    """Return whether a former name of a column, an input or an outcome is also another's name."""
    for _, parts in (own for each in book.definitions.values() for own in renamable_parts(each)):
        former = [name for each in parts for name in each.formerly]
        if len({*former} - {each.name for each in parts}) < len(former):
            return True
    return False


def _is_sound_move(rule: model.Rule) -> bool:
    """Return whether each range can be read and has a roll, and each choice has its options."""
    return all(
        0 <= each.choose <= len(rule.options)
        and (not each.range or (rule.by and read_key(each.range)))
        for each in rule.outcomes
    )


def _is_sound_card(rule: model.Rule) -> bool:
    """Return whether its tags fit together, and its formulas read only the rule's own names."""
    try:
        filling = model.filling_of(rule.card)
    except (ValueError, RecursionError):
        return False
    marks = str | model.Link | model.Address | model.InlineValue | model.Blank | model.BlockTag
    is_flat = all(isinstance(each, marks) for each in model.pieces_of(rule.card))
    return is_flat and _is_sound_roll(filling, {*rule.local_types(), model.RESULT})


def _is_sound_record(part: types.RecordType | model.RecordValue | model.Record, book: Book) -> bool:
    if isinstance(part, model.Record):
        names = {each.name for each in part.fields}
        compiled = (f.formula for f in part.fields if f.formula and f.name not in part.weighed)
        reads = {f.name: tree.free_locals(f.formula) for f in part.fields if f.formula}
        is_closed = all(each <= names for each in reads.values())
        return is_closed and not any(map(_asks_odds, compiled)) and _has_no_cycle(reads)
    type = part if isinstance(part, types.RecordType) else part.type
    kind = model.Rule if type.is_result else model.Record
    if not isinstance(book.definitions.get(type.id), kind):
        return False
    declared = [each.name for each in book.fields_of(type.id)]
    return isinstance(part, types.RecordType) or list(part.fields) == declared


def _held_records(book: Book) -> dict[str, set[str]]:
    return {
        each.id: {inner.id for field in each.fields if (inner := types.record_in(field.type))}
        for each in book.records
    }


def _has_no_cycle(needs: dict[str, set[str]]) -> bool:
    try:
        TopologicalSorter(needs).prepare()
    except CycleError:
        return False
    return True


def _asks_odds(formula: tree.Expr) -> bool:
    return any(isinstance(node, tree.Odds) for node in tree.walk(formula))


def _reads_only(definition: model.Rule | model.Table, names: set[str]) -> bool:
    """Return whether its code reads only these names, and so none of Python's or a browser's."""
    return all(_is_sound_roll(formula, names) for formula in definition.formulas())


def _is_sound_pattern(pattern: model.Pattern) -> bool:
    """Return whether each wording is short and has text, and each blank is an input of its own."""
    names = {each.name for each in pattern.inputs if fits_in_blank(each.type)}
    for wording in pattern.wordings:
        blanks = BLANK.findall(wording)
        is_short = len(wording) <= MAX_WORDING and len(blanks) <= MAX_BLANKS
        has_own_inputs = len(names & {*blanks}) == len(blanks)
        if not (is_short and has_own_inputs and BLANK.sub("", wording).strip()):
            return False
    return len(names) == len(pattern.inputs) and _is_sound_roll(pattern.roll, names)


def _has_sound_rolls(columns: tuple[model.Column, ...]) -> bool:
    names = {each.name for each in columns}
    return all(_is_sound_roll(each.roll, names) for each in columns)


def _is_sound_roll(roll: tree.Expr | None, names: set[str]) -> bool:
    return roll is None or (tree.free_locals(roll) <= names and not _asks_odds(roll))


def _is_json_object(text: str) -> bool:
    try:
        return isinstance(json.loads(text), dict)
    except (ValueError, RecursionError):
        return False


def _is_address(address: str) -> bool:
    """Return whether the address is empty, or is slugs between slashes."""
    return not address or (all(map(_SLUG.fullmatch, address.split("/"))) and fits_on_disk(address))


def _is_file(address: str) -> bool:
    folder, _, name = address.rpartition("/")
    is_plain = bool(name.strip(". ")) and not _LEAVES_FOLDER.search(name)
    return is_plain and _is_address(folder) and fits_on_disk(address) and address[0] != "/"

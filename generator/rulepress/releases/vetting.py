"""Holds a release to what sources could have made, since anyone can edit one and seal it again.

Titles, texts and prose are free: they are quoted or sanitised wherever they go. Vetted here are
the words that are put as they stand into code, a path or an address.
"""

import re
from collections.abc import Iterable

from .. import model as parts
from ..language import tree, types
from ..language.builtins import BUILTINS
from ..language.lexer import is_word_character
from ..language.precedence import BINARY
from ..model import Book, parts_of
from ..util.files import fits_on_disk

_UNARY = {"-", "not", "is none", "is not none"}
_COMPARISONS = {"==", "!=", "<", "<=", ">", ">=", "in", "not in"}
_LANGUAGE = re.compile(r"[a-zA-Z]{2,3}(-[a-zA-Z0-9]{2,8})*")
_COLOUR = re.compile(r"(#[0-9a-f]{6})?")


def is_sound(book: Book) -> bool:
    return all(
        _is_sound_formula(part, book) if isinstance(part, tree.Expr) else _is_sound(part, book)
        for part in parts_of(book)
        if not isinstance(part, str)
    )


def _is_sound_formula(expr: tree.Expr, book: Book) -> bool:
    match expr:
        case tree.Unary(operator=operator):
            return operator in _UNARY
        case tree.Binary(operator=operator):
            return operator in BINARY
        case tree.Compare(operators=operators):
            return set(operators) <= _COMPARISONS
        case tree.Function(name=name):
            return name in BUILTINS and bool(BUILTINS[name].operation)
        case tree.Odds(measure=measure):
            return measure in ("mean", "chance")
        case tree.ConstantValue(id=id) | tree.Call(id=id):
            return id in book.definitions
        case tree.AllRows(table=id) | tree.Lookup(table=id):
            return id in book.definitions
    return True


def _is_sound(part: object, book: Book) -> bool:
    match part:
        case parts.Row(page=page) | parts.NavEntry(page=page):
            return page is None or page in book.page_at
        case parts.RowRef(table=id) | types.RowType(table=id) | types.RecordType(rule=id):
            return id in book.definitions
        case parts.Embed(ids=ids):
            return all(id in book.definitions for id in ids)
        case parts.Target():
            return (_is_file if part.is_file else _is_address)(part.path)
        case parts.Page():
            return all(map(_is_address, [part.path, *part.formerly]))
        case parts.Constant() | parts.Table() | parts.Rule() | parts.Term():
            is_listed = book.definitions.get(part.id) is part
            return is_listed and all(map(_is_name, [part.id, *part.formerly])) and _is_closed(part)
        case parts.Appearance(primary, accent, logo, cover):
            images = filter(None, [logo, cover])
            return all(map(_COLOUR.fullmatch, [primary, accent])) and all(map(_is_file, images))
        case Book():
            return bool(_LANGUAGE.fullmatch(book.language)) and all(map(_is_file, book.files))
    return True


def _is_closed(definition: parts.Definition) -> bool:
    """Whether its code reads only its own names, and so none of Python's or a browser's."""
    own: Iterable[str]
    if isinstance(definition, parts.Rule):
        own = [*definition.local_types(), *(step.name for step in definition.gives)]
    elif isinstance(definition, parts.Table) and definition.roll:
        own = [each.name for each in definition.inputs]
    else:
        return True
    return all(
        tree.free_locals(formula) <= set(own)
        and not any(isinstance(node, tree.Odds) for node in tree.walk(formula))
        for formula in definition.formulas()
    )


def _is_name(name: str) -> bool:
    return bool(name) and all(map(is_word_character, name))


def _is_address(address: str) -> bool:
    """Slugs between slashes, or nothing."""
    are_slugs = all(re.fullmatch(r"([\w-]|[^\x00-\xff])+", each) for each in address.split("/"))
    return not address or (are_slugs and fits_on_disk(address))


def _is_file(address: str) -> bool:
    folder, _, name = address.rpartition("/")
    # On Windows, a backslash or a drive's letter would lead out of the folder.
    is_plain = name.strip(". ") and not re.search(r"[\\\x00]|^[a-zA-Z]:", name)
    return bool(is_plain) and _is_address(folder) and fits_on_disk(address) and address[0] != "/"

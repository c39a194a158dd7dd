"""Says what a formula may have meant by a name that stands for nothing."""

import re
from collections.abc import Collection

from ..diagnostics import Code, Refusal, Span, closest, did_you_mean, listed, suggesting
from . import syntax, types
from .builtins import BUILTINS
from .scope import Scope, field_types

_HYPHENATED = re.compile(r"\b\w+(?:-\w+)+")
_LONGEST_NAME = 80


def unknown_name(node: syntax.Name, scope: Scope) -> Refusal:
    """Return the refusal for a name, which is dotted if it is called or follows a book's."""
    name, ids = node.name, list(scope.definitions.ids())
    first, is_dotted, rest = name.partition(".")
    books = {id.partition(".")[0] for id in ids if "." in id}
    if is_dotted and scope.is_book(first, node.span):
        own = [id.partition(".")[2] for id in ids if id.startswith(f"{first}.")]
        hint = did_you_mean(rest, own, "it has {}")
        unknown = Refusal.of(Code.UNKNOWN_NAME, node.span, f"`{first}` has no `{rest}`", hint)
        return hyphenated_name(node.span, own) or unknown
    if refusal := hyphenated_name(node.span, [*ids, *books, *scope.locals]):
        return refusal
    has_dot = bool(is_dotted) or node.span.file.text.startswith(".", node.span.end)
    message = f"nothing is named `{first}`"
    if has_dot and first not in scope.locals and closest(first, books):
        return Refusal.of(Code.UNKNOWN_NAME, node.span, message, did_you_mean(first, books))
    other_book = f"if `{first}` is another book, list it under `uses` in book.yaml"
    if is_dotted:
        message = "only a rule, a table or a function can be called"
        hints = ["to multiply, type `*`", *[other_book] * (first not in scope.locals)]
        return Refusal.of(Code.FORMULA_SYNTAX, node.span, message, *hints)
    as_text = f"""for the text itself, type `"{name}"`; as a whole YAML value, `'"{name}"'`"""
    hints = [*_likely_meanings(node, scope, ids), other_book if has_dot else as_text]
    return Refusal.of(Code.UNKNOWN_NAME, node.span, message, *hints)


def hyphenated_name(span: Span, known: Collection[str]) -> Refusal | None:
    """Return a refusal if the place is part of a known name that is typed with `-` for `_`."""
    start = max(0, span.start - _LONGEST_NAME)
    for typed in _HYPHENATED.finditer(span.file.text, start, span.end + _LONGEST_NAME):
        meant = typed[0].replace("-", "_")
        if typed.start() < span.end and span.start < typed.end() and meant in known:
            message = f"a formula reads the `-` in `{typed[0]}` as a minus"
            place = Span(span.file, *typed.span())
            return Refusal.of(Code.UNKNOWN_NAME, place, message, suggesting(typed[0], meant))
    return None


def is_hyphen(node: syntax.Binary) -> bool:
    """Return whether its sign is a `-` that stands between two letters."""
    text, at = node.left.span.file.text, node.left.span.end
    return bool(re.fullmatch(r"[^\W\d]-[^\W\d]", text[at - 1 : at + 2]))


def _likely_meanings(node: syntax.Name, scope: Scope, ids: list[str]) -> list[str]:
    name = node.name
    for owner in ("row", "result"):
        if name in _fields_of(owner, node.span, scope):
            return [suggesting(name, f"{owner}.{name}")]
    if name[0].isdigit():
        return ["dice look like `2d6` or `4d6kh3`; to multiply, type `*`"]
    known = [*closest(name, [*BUILTINS, "true", "false", "none", *ids]), *scope.locals]
    if not (close := closest(name, known)):
        return [f"the names at hand are {listed(scope.locals)}"] if scope.locals else []
    may_be_text = close[0] in scope.locals and name.istitle()
    return [suggesting(name, close[0]) if may_be_text else did_you_mean(name, known)]


def _fields_of(local: str, used_at: Span, scope: Scope) -> Collection[str]:
    match scope.locals.get(local):
        case types.RowType(id) | types.RecordType(id):
            return field_types(scope.definitions, id, used_at)
    return ()

"""Nodes as plain data and back, with as much of how they were typed as gives them meaning.

A plain scalar is a string. Anything else is a tuple, whose first item says what it is.
"""

import posixpath
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from ...diagnostics import Span, Text
from .files import folder_of
from .inherited import InheritedFile
from .markdown.tidying import tidy_value
from .nodes import Cell, Mapping, Node, Scalar, Sequence
from .validation import Shape
from .written_form import Tree

QUOTED = "quoted"  # then its text
CELL = "cell"  # then its text and its decimal mark
IN_FOLDER = "in"  # then the folder from which its paths are counted, and a scalar
LIST, BRACKETS, NESTED_BRACKETS = "-", "[", "[["  # then the items
KEYS, BRACES = ":", "{"  # then each key and its value

_MAY_HOLD_PATH = re.compile(r"\]\(|\]:|\./|!\[\[|(?:src|href)\s*=", re.IGNORECASE)


def mapping_tree(pairs: Iterable[tuple[Tree, Tree]], opening: str = BRACES) -> Tree:
    return (opening, *(each for pair in pairs for each in pair))


def ranged_rows_tree(ranges: list[Tree], rows: list[Tree], bands: int) -> Tree:
    """Return a table's `rows` by their ranges. With a second axis, each has a row for each band."""
    if not bands:
        return mapping_tree(zip(ranges, rows, strict=True))
    starts = range(0, len(rows), bands)
    return mapping_tree((ranges[at], (LIST, *rows[at : at + bands])) for at in starts)


def is_tree(tree: Tree) -> bool:
    """Return whether it is one that `TreeWriter` could have made."""
    match tree:
        case (str(kind), *items) if kind in (LIST, BRACKETS, NESTED_BRACKETS):
            return all(map(is_tree, items))
        case (str(kind), *items) if kind in (KEYS, BRACES):
            is_paired = len(items) % 2 == 0
            return is_paired and all(map(_is_scalar, items[::2])) and all(map(is_tree, items[1::2]))
    return _is_scalar(tree)


def _is_scalar(tree: Tree) -> bool:
    match tree:
        case (kind, str()):
            return kind == QUOTED
        case (kind, str(), mark) if kind == CELL:
            return mark in ("", ".", ",")
        case (kind, str(), inner):
            return kind == IN_FOLDER and _is_scalar(inner)
    return isinstance(tree, str)


@dataclass(frozen=True)
class TreeWriter:
    without_secrets: Callable[[Text], str]

    def tree(self, value: object) -> Tree:
        """Return the tree of a node, or of a shape with whatever keys it has."""
        match value:
            case Shape():
                return mapping_tree(self.keys_of(value).items())
            case Scalar():
                return self._scalar(value)
            case Mapping():
                pairs = ((self.tree(key), self.tree(item)) for key, item in value.pairs)
                return mapping_tree(pairs, BRACES if value.span.text[:1] == "{" else KEYS)
            case Sequence():
                typed = value.span.text[:2]
                opening = next(
                    (e for e in (NESTED_BRACKETS, BRACKETS) if typed.startswith(e)), LIST
                )
                return (opening, *map(self.tree, value))
            case dict():
                return mapping_tree((self.tree(key), self.tree(v)) for key, v in value.items())
            case list():
                return (LIST, *map(self.tree, value))
        raise TypeError(f"a written form cannot hold {type(value).__name__}")

    def keys_of(self, shape: Shape) -> dict[str, Tree]:
        """Return the tree of each key that the shape was given."""
        fields = type(shape).model_fields.items()
        given = ((field.alias or name, name) for name, field in fields)
        return {
            key: self.tree(getattr(shape, name))
            for key, name in given
            if name in shape.model_fields_set and getattr(shape, name) is not None
        }

    def _scalar(self, node: Scalar) -> Tree:
        text = self.without_secrets(node.as_typed)
        text = text.rstrip() if len(text) < len(node.as_typed) else text
        tree: Tree = (QUOTED, text) if node.style else text
        if isinstance(node, Cell):
            tree = (CELL, text, node.decimal or "")
        folder = folder_of(node.span)
        return (IN_FOLDER, folder, tree) if folder and _MAY_HOLD_PATH.search(text) else tree


class _Quoted(Scalar):
    """A quoted scalar whose place holds its text alone."""

    style = "'"

    def _place(self, start: int, end: int) -> Span:
        return Text._place(self, start, end)


@dataclass(frozen=True)
class TreeReader:
    root: str  # how the name of each place begins
    path: str  # and how it ends
    definition: str = ""

    def node(self, tree: Tree) -> Node:
        match tree:
            case (str(kind), *items) if kind in (LIST, BRACKETS, NESTED_BRACKETS):
                return self._sequence(kind, list(map(self.node, items)))
            case (str(kind), *items) if kind in (KEYS, BRACES):
                pairs = zip(map(self.scalar, items[::2]), map(self.node, items[1::2]), strict=True)
                return Mapping.of(list(pairs), self.place("{…}" if kind == BRACES else "…"))
        return self.scalar(tree)

    def scalar(self, tree: Tree) -> Scalar:
        match tree:
            case (_, str(text)):
                return tidy_value(_Quoted(text, self.place(text)))
            case (kind, str(text), str(mark)) if kind == CELL:
                cell = Cell(text, self.place(text))
                cell.decimal = mark or None
                return cell
            case (_, str(folder), inner):
                path = posixpath.join(folder, posixpath.basename(self.path))
                return replace(self, path=path).scalar(inner)
        assert isinstance(tree, str)
        return tidy_value(Scalar(tree, self.place(tree)))

    def file(self, text: str) -> InheritedFile:
        return InheritedFile(f"{self.root}/{self.path}", text, self.definition)

    def place(self, text: str) -> Span:
        return Span(self.file(text), 0, len(text))

    def _sequence(self, kind: str, items: list[Node]) -> Sequence:
        inside = ", ".join(each.span.text for each in items)
        gap = " " if kind == BRACKETS and inside.startswith("[") else ""
        place = self.place(f"- {inside}" if kind == LIST else f"[{gap}{inside}]")
        return Sequence.of(items, place)

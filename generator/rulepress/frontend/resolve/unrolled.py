"""How a cell prints a formula that is rolled only when its row comes up."""

from collections.abc import Callable

from ...language import tree
from ...language.builtins import BUILTINS
from ...language.printer import formula_text


def source_of(formula: tree.Expr, title_of: Callable[[str], str]) -> tuple[str | None, str] | None:
    """Return what the formula rolls or draws from, if that is all it does: an id, and the words.

    The words suit any language: `Moods`, `2 × Moods`, or `north / south`, which has no id.
    """
    match formula:
        case tree.Call(_, id):
            return id, title_of(id)
        case tree.Field(_, tree.Call() | tree.Function(_, "pick") as inner):
            return source_of(inner, title_of)
        case tree.Function(_, name, (inner, *_)) if BUILTINS[name].only_respells:
            return source_of(inner, title_of)
        case tree.Comprehension(_, (tree.Loop(_, name, inner, None),), tree.Field(_, item)):
            is_its_cell = isinstance(item, tree.Local) and item.name == name
            is_drawn = isinstance(inner, tree.Function)
            return source_of(inner, title_of) if is_its_cell and is_drawn else None
        case tree.Function(_, "pick", (items,)):
            return _items(items, title_of)
        case tree.Function(_, "draw", (items, count)) if found := _items(items, title_of):
            source, words = found
            return source, f"{formula_text(count)} × {words if source else f'({words})'}"
    return None


def _items(items: tree.Expr, title_of: Callable[[str], str]) -> tuple[str | None, str] | None:
    match items:
        case tree.AllRows(_, id) | tree.Call(_, id) | tree.ConstantValue(_, id):
            return id, title_of(id)
        case tree.List(_, each):
            return None, " / ".join(map(_item, each))
    return None


def _item(item: tree.Expr) -> str:
    match item:
        case tree.Literal(_, str(words)):
            return words
    return formula_text(item)

"""The marks of prose whose links are not yet resolved, and how such a draft reads as text."""

import re
from dataclasses import dataclass
from functools import reduce

from ...diagnostics import Span, Text
from ...language import tree, types
from ...model import Blank, InlineValue, Mark, Prose
from ...model.display import show, title_of
from .context import Context
from .locals import Locals

_FILE_ENDING = re.compile(r"(?i)^(?!.*\swhere\s).*\.(?!md$)[a-z0-9]{2,5}$")


@dataclass(frozen=True)
class DraftLink(Mark):
    target: Text
    label: Prose | None


@dataclass(frozen=True)
class DraftMention(Mark):
    """A definition's title, which is a link if the definition has a home."""

    id: str
    title: str


@dataclass(frozen=True)
class DraftEmbed(Mark):
    target: Text
    label: Text | None
    locals: Locals


@dataclass(frozen=True)
class DraftAddress(Mark):
    address: Text


@dataclass(frozen=True)
class DraftLostLink(Mark):
    span: Span
    label: str


@dataclass(frozen=True)
class DraftHeading(Mark):
    level: int
    text: Prose
    own_anchor: str


@dataclass(frozen=True)
class DraftHtmlAnchor(Mark):
    name: str


@dataclass(frozen=True)
class DraftRoll(Mark):
    """A formula in a roll table's cell: `printed` on the page, `rolled` when the table is."""

    printed: Prose
    rolled: tree.Expr
    unit: str


def is_file_embed(embed: DraftEmbed) -> bool:
    """Return whether the embed names a picture or another file, by its ending."""
    return bool(_FILE_ENDING.search(embed.target))


def printed(context: Context, prose: Prose) -> str:
    """Return a draft as plain text, which is what a formula sees of a cell."""
    return "".join(printed_part(context, part) for part in prose.parts).strip()


def rolled_formula(context: Context, prose: Prose) -> tree.Expr | None:
    """Return the formula that gives a cell's text with its dice rolled, if it has any."""
    if not any(isinstance(part, DraftRoll) for part in prose.parts):
        return None
    pieces: list[tree.Expr | str] = []
    words = ""  # since the last roll
    for part in prose.parts:
        if isinstance(part, DraftRoll):
            is_text = isinstance(part.rolled.type, types.TextType)
            as_text = part.rolled if is_text else tree.Function(types.TEXT, "text", (part.rolled,))
            pieces += [words, as_text]
            words = part.unit
        else:
            words += printed_part(context, part)
    filled = filter(None, [*pieces, words.rstrip()])
    terms = [tree.Literal(types.TEXT, each) if isinstance(each, str) else each for each in filled]
    return reduce(lambda left, right: tree.Binary(types.TEXT, "+", left, right), terms)


def title_for(context: Context, id: str) -> str:
    shape = context.registry.written[id].shape
    return context.words(shape.title if shape else None, title_of(id))


def printed_part(context: Context, part: str | Mark) -> str:
    """Return what `printed` does, for one part of a draft."""
    match part:
        case str():
            return part
        case InlineValue(value, format):
            return show(value, format)
        case Blank():
            return "…"
        case DraftLink(target, None):
            name = target.rpartition("#")[2]
            title = title_for(context, name) if name in context.registry.written else name
            return name if title.casefold() == name.casefold() else title
        case DraftLink(_, Prose() as inner) | DraftRoll(inner):
            return printed(context, inner)
        case DraftMention(_, title):
            return title
        case DraftAddress(address):
            return str(address)
    return ""

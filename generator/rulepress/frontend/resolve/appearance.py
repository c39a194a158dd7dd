"""Reads a book's own colours, logo, cover and fonts."""

import re

from ...diagnostics import Code, Refusal
from ...model import Address, Appearance, Fonts, Prose
from ..source import nodes
from ..source.nodes import Node
from ..source.shapes import BookShape, FontsShape
from .context import Context
from .pages.links import IMAGE, Linker
from .prose import DraftAddress

_COLOUR = re.compile(r"#?([0-9a-f]{3}|[0-9a-f]{6})", re.IGNORECASE)


def read_appearance(context: Context, linker: Linker, shape: BookShape) -> Appearance:
    colours = shape.colors
    return Appearance(
        primary=context.attempt(lambda: _colour(colours.primary if colours else None), ""),
        accent=context.attempt(lambda: _colour(colours.accent if colours else None), ""),
        logo=context.attempt(lambda: _image(linker, shape.logo), ""),
        cover=context.attempt(lambda: _image(linker, shape.cover), ""),
        fonts=context.attempt(lambda: _fonts(shape.fonts), Fonts()),
    )


def _fonts(shape: FontsShape | None) -> Fonts:
    if shape is None:
        return Fonts()
    return Fonts(*map(_families, (shape.text, shape.headings, shape.fallback)))


def _families(node: Node | None) -> tuple[str, ...]:
    """One name, or a list of them."""
    names = [] if node is None else node if isinstance(node, nodes.Sequence) else [node]
    return tuple(str(name) for name in map(nodes.words, names) if name)


def _colour(node: Node | None) -> str:
    if node is None:
        return ""
    words = nodes.words(node)
    if not (match := _COLOUR.fullmatch(words)):
        message = f"`{words}` is not a colour" if words else "a colour is missing here"
        hint = 'give its hex code in quotes, such as `"#1d4e5f"`'
        raise Refusal.of(Code.BAD_VALUE, node.span, message, hint)
    digits = match[1].lower()
    return "#" + (digits if len(digits) == 6 else "".join(digit * 2 for digit in digits))


def _image(linker: Linker, node: Node | None) -> str:
    """Its address. Since it is linked to, it is published, and frozen with a release."""
    if node is None:
        return ""
    path = nodes.words(node)
    if not IMAGE.search(path) or "://" in path:
        hint = "give the path of a PNG, JPEG, GIF, SVG, WebP or AVIF file, as in `art/cover.png`"
        raise Refusal.of(Code.BAD_VALUE, node.span, f"`{path}` is not an image in this book", hint)
    found = linker.finish(Prose((DraftAddress(path),)), None).parts
    return next((part.target.path for part in found if isinstance(part, Address)), "")

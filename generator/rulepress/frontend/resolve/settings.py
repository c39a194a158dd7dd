"""Reads the settings in book.yaml: language, labels, colours, logo, cover, fonts and licence."""

import re
from dataclasses import replace

from ...diagnostics import Code, Refusal, did_you_mean
from ...model import Address, Appearance, Book, Fonts, Prose
from ...model.labels import BLANK, base_label, built_in
from ..source import nodes
from ..source.nodes import Node, Scalar
from ..source.shapes import BookShape
from .context import Context
from .draft_marks import DraftAddress
from .pages.links import IMAGE, Linker
from .prose import draft
from .values import items_of

_COLOUR = re.compile(r"#?([0-9a-f]{3}|[0-9a-f]{6})", re.IGNORECASE)


def with_settings(context: Context, linker: Linker, book: Book, shape: BookShape) -> Book:
    return replace(
        book,
        description=context.words(shape.description),
        language=_language(context, shape.language),
        labels=dict(context.map(lambda each: _label(*each), shape.labels.items())),
        appearance=_appearance(context, linker, shape),
        license=linker.finish(draft_notice(context, shape.license), None),
        credit=linker.finish(draft_notice(context, shape.credit), None),
    )


def draft_notice(context: Context, node: Node | None) -> Prose:
    """Return the draft of a licence or a credit. A hack has a list, with those that it inherits."""
    notices = items_of(node) if context.book.inheritance else [node]
    parts = [part for each in notices for part in (" · ", *draft(context, each).parts)]
    return Prose(tuple(parts[1:]))


def _language(context: Context, node: Node | None) -> str:
    language = context.words(node, "en")
    if node is not None and not re.fullmatch(r"[a-zA-Z]{2,3}([-_][a-zA-Z0-9]{2,8})*", language):
        message = f"`{language}` is not a language code"
        hint = "give its code, such as `en`, `de` or `pt-BR`"
        context.report.error(Code.BAD_VALUE, node.span, message, hint)
    return language.replace("_", "-")


def _label(name: Scalar, node: Node) -> tuple[str, str]:
    words, english, base = nodes.words(node), built_in(), base_label(name)
    if base not in english:
        by_words = next((n for n, w in english.items() if w.casefold() == name.casefold()), name)
        hint = did_you_mean(by_words, english, "the theme's labels/en.yaml lists them all")
        raise Refusal.of(Code.UNKNOWN_KEY, name.span, f"there is no label `{name}`", hint)
    usual = english.get(name, english[base])
    blanks = BLANK.findall(usual + english[base]) + ([] if base == name else ["count"])
    if unknown := next((each for each in BLANK.findall(words) if each not in blanks), None):
        message = f"the label `{name}` has no blank `{{{unknown}}}`"
        raise Refusal.of(Code.BAD_VALUE, words.span, message, f"in English it is `{usual}`")
    return str(name), str(words)


def _appearance(context: Context, linker: Linker, shape: BookShape) -> Appearance:
    colours, fonts = shape.colors, shape.fonts
    families = (fonts.text, fonts.headings, fonts.fallback) if fonts else ()
    return Appearance(
        primary=context.attempt(lambda: _colour(colours.primary if colours else None), ""),
        accent=context.attempt(lambda: _colour(colours.accent if colours else None), ""),
        logo=context.attempt(lambda: _image(linker, shape.logo), ""),
        cover=context.attempt(lambda: _image(linker, shape.cover), ""),
        fonts=context.attempt(lambda: Fonts(*map(_families, families)), Fonts()),
    )


def _families(node: Node | None) -> tuple[str, ...]:
    return tuple(str(name) for name in map(nodes.words, items_of(node)) if name)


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
    """Return an image's address. Linking to it gets it published, and frozen with a release."""
    if node is None:
        return ""
    path = nodes.words(node)
    if not IMAGE.search(path) or "://" in path:
        hint = "give the path of a PNG, JPEG, GIF, SVG, WebP or AVIF file, as in `art/cover.png`"
        raise Refusal.of(Code.BAD_VALUE, node.span, f"`{path}` is not an image in this book", hint)
    found = linker.finish(Prose((DraftAddress(path),)), None).parts
    return next((part.target.path for part in found if isinstance(part, Address)), "")

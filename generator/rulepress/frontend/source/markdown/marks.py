"""The marks that prose may hold: links, embeds, formulas and headings."""

from dataclasses import dataclass

from ....diagnostics import Text


@dataclass(frozen=True)
class FoundMark:
    """A mark, and the stretch of prose that it replaces."""

    start: int
    end: int


@dataclass(frozen=True)
class WikiLink(FoundMark):
    target: Text
    label: Text | None
    embeds: bool


@dataclass(frozen=True)
class FormulaMark(FoundMark):
    source: Text


@dataclass(frozen=True)
class Destination(FoundMark):
    """The address of an ordinary link or of an image."""

    address: Text


@dataclass(frozen=True)
class LostLink(FoundMark):
    label: str


@dataclass(frozen=True)
class HeadingStart(FoundMark):
    level: int


@dataclass(frozen=True)
class HeadingEnd(FoundMark):
    anchor: str  # its own `{#anchor}`, if it has one
    tag: str = ""  # the HTML that stands for it, if it is more than letters, digits, `-` and `_`


@dataclass(frozen=True)
class HtmlAnchor(FoundMark):
    name: str

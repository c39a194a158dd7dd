"""The marks that prose may hold: links, embeds, formulas and headings."""

from dataclasses import dataclass

from ....diagnostics import Text


@dataclass(frozen=True)
class Found:
    """A mark, and the stretch of prose that it replaces."""

    start: int
    end: int


@dataclass(frozen=True)
class WikiLink(Found):
    target: Text
    label: Text | None
    embeds: bool


@dataclass(frozen=True)
class Formula(Found):
    source: Text


@dataclass(frozen=True)
class Destination(Found):
    """The address of an ordinary link or of an image."""

    address: Text


@dataclass(frozen=True)
class LostLink(Found):
    label: str


@dataclass(frozen=True)
class HeadingStart(Found):
    level: int


@dataclass(frozen=True)
class HeadingEnd(Found):
    anchor: str  # its own `{#anchor}`, if it has one
    tag: str = ""  # the HTML that stands for it, if it is more than letters, digits, `-` and `_`


@dataclass(frozen=True)
class HtmlAnchor(Found):
    name: str

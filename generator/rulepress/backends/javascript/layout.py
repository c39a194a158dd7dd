"""Lays out lines of JavaScript."""

from collections.abc import Iterable

from .names import property_name

_WIDTH = 96


def indented(lines: Iterable[str]) -> list[str]:
    return [f"  {line}" if line else "" for line in lines]


def entry(name: str, code: str) -> str:
    """Return one property of an object."""
    return code if code == name == property_name(name) else f"{property_name(name)}: {code}"


def braces(entries: Iterable[str]) -> str:
    inside = ", ".join(entries)
    return f"{{ {inside} }}" if inside else "{}"


def braced(opening: str, entries: list[str], closing: str) -> list[str]:
    """Return an object on one line if it fits, else with a line for each entry."""
    line = f"{opening}{braces(entries)}{closing}"
    if len(line) <= _WIDTH:
        return [line]
    return [f"{opening}{{", *indented(f"{each}," for each in entries), f"}}{closing}"]


def comment(text: str) -> list[str]:
    """Return the lines of a documentation comment, which no text can end early."""
    lines = text.strip().replace("*/", "*\\/").splitlines()
    if len(lines) == 1:
        return [f"/** {lines[0]} */"]
    return ["/**", *(f" * {line}".rstrip() for line in lines), " */"]

"""Lays out lines of Python."""

from collections.abc import Iterable

_WIDTH = 88
_INDENT = "    "


def quoted(text: str) -> str:
    """Return a Python string, in double quotes where that takes no more escapes."""
    code = repr(str(text))
    return code if '"' in text else f'"{code[1:-1]}"'


def indented(lines: Iterable[str]) -> list[str]:
    return [_INDENT + line if line else "" for line in lines]


def bracketed(opening: str, items: list[str], closing: str, depth: int = 0) -> list[str]:
    """Return the items on one line if they fit at that depth of indentation, else one to a line."""
    line = f"{opening}{', '.join(items)}{closing}"
    if len(line) + depth * len(_INDENT) <= _WIDTH:
        return [line]
    return [opening, *indented(f"{item}," for item in items), closing]


def docstring(text: str) -> list[str]:
    def escaped(character: str) -> str:
        is_safe = character == "\n" or (character.isprintable() and character != "\\")
        return character if is_safe else quoted(character)[1:-1]

    safe = "".join(map(escaped, text.strip())).replace('""', '"\\"')
    first, *rest = (line.rstrip() for line in safe.split("\n"))
    if rest or first.endswith('"'):
        return [f'"""{first}', *rest, '"""']
    return [f'"""{first}"""']

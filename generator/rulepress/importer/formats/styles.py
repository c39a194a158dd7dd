"""Reads as much of a style sheet as tells what is hidden, bold or italic."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_PROPERTY = re.compile(
    r"(?<![\w-])(display|visibility|font-weight|font-style|mso-element)\s*:\s*([\w-]+)", re.I
)
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|<!--|-->", re.DOTALL)
_ON_ANY_SCREEN = re.compile(r"@(?:layer\b.*|media\s+(?:only\s+)?(?:screen|all))", re.I | re.S)

Style = dict[str, str]


class StyleRule(NamedTuple):
    selector: str
    style: Style

    @property
    def specificity(self) -> tuple[int, int]:
        return self.selector.count("#"), self.selector.count(".") + self.selector.count("[")

    @property
    def subject(self) -> str:
        """Return the `#id`, `.class` or tag that whatever the rule selects must have."""
        last = re.split(r"[\s>+~]+", re.sub(r"\[[^\]]*\]|\([^)]*\)", "", self.selector))[-1]
        found = re.search(r"[#.][\w-]+", last) or re.match(r"\w+", last)
        return found[0] if found else ""


def read_style(declarations: str) -> Style:
    return {name.lower(): value.lower() for name, value in _PROPERTY.findall(declarations)}


def hides(style: Style) -> bool:
    return style.get("display") == "none" or style.get("visibility") == "hidden"


def read_rules(css: str) -> Iterator[StyleRule]:
    """Yield the rules that hold on every screen, and at rest."""
    around: list[str] = []
    for words, brace in re.findall(r"([^{}]*)([{}]|\Z)", _COMMENT.sub("", css)):
        if brace == "{":
            around.append(words.rpartition(";")[2].strip())
        elif around:
            selectors = around.pop()
            if (style := read_style(words)) and all(map(_ON_ANY_SCREEN.fullmatch, around)):
                plain = (each.strip() for each in selectors.split(","))
                yield from (StyleRule(each, style) for each in plain if _is_at_rest(each))


def _is_at_rest(selector: str) -> bool:
    return bool(selector) and not re.search(r"@|:(?!not\(|first-child|last-child|nth-)", selector)

"""YAML that was pasted from a web page or a word processor, with odd spaces in its layout."""

import re

from ....language.spaces import NO_BREAK, ODD, ZERO_WIDTH

_INDENT = rf"[ {ODD}]*+"
# Only where no prose would have one: before a key or an item, or after a lower-case key.
_SURE_SIGN = re.compile(
    rf"""^\ *+[{ODD}]{_INDENT}(?:-\s|\#|[^:\n]+:[\s{ODD}])
      | (?:^\ *+|(?<!\{{)\{{)[a-z0-9_]++:\ *+[{ODD}]
      | ^\ *+-[{ODD}] | ^\ ?[{ODD}]{_INDENT}$""",
    re.VERBOSE | re.MULTILINE,
)
_MARGIN = re.compile(rf"\n?^{_INDENT}(?:-[ {ODD}]++)*+", re.MULTILINE)
_SEPARATOR = re.compile(
    rf"(?<![{NO_BREAK}])[:,][ {ODD}]++|(?<=[\]}}\"'|>])[ {ODD}]++(?=$|#)", re.MULTILINE
)
# Beside a bracket or a quote, one of these would start another value.
_STRAY = re.compile(
    rf"""(?<=[:,-]\ )[{ODD}]++(?=[\[{{"'|>]) | (?<=[\]}}"])[{ODD}]++$""",
    re.VERBOSE | re.MULTILINE,
)


def with_plain_layout(text: str) -> str:
    """Return YAML with plain spaces in its layout, and with every value in its place."""
    if text.isascii():
        return text
    if _SURE_SIGN.search(text):
        text = _SEPARATOR.sub(_as_spaces, _MARGIN.sub(_margin, text))
    return _STRAY.sub(_as_spaces, text)


def _as_spaces(match: re.Match[str]) -> str:
    return re.sub(f"[{ODD}]", " ", match[0])


def _margin(match: re.Match[str]) -> str:
    """Return a plain margin. What has no width must not indent, so it joins the line above."""
    if not match[0].startswith("\n"):
        return re.sub(f"[{NO_BREAK}]", " ", match[0])
    visible = re.sub(f"[{NO_BREAK}]", " ", re.sub(f"[{ZERO_WIDTH}]", "", match[0]))
    return visible.rjust(len(match[0]))

"""The settings at the top of a Markdown file, read so that no slip publishes a hidden page."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from ...diagnostics import Code, Diagnostic, Report, SourceFile, Span, Text, closest
from .nodes import Mapping, Node, Scalar, is_blank
from .yaml.reader import read_yaml

PAGE_SETTINGS = ("title", "aliases", "hidden", "formerly", "draft_only")

_SETTINGS = {key: key for key in (*PAGE_SETTINGS, "redirect_from")} | {"alias": "aliases"}
_SETTINGS |= {"draft-only": "draft_only", "draft only": "draft_only"}
PAGE_KEYS = tuple(_SETTINGS)
_TRUE, _FALSE = ("true", "yes", "on", "y", "1"), ("false", "no", "off", "n", "0")
# How other tools are told to leave a page out.
_UNPUBLISHED = {"publish": _FALSE, "published": _FALSE, "draft": _TRUE, "private": _TRUE}

_WELL_FORMED = re.compile(
    r"---[ \t]*\n(?=[\w#\"'-].*?:|\n+[a-z]+:|---)(.*?)^(?:---|\.\.\.)[ \t]*$\n?", re.S | re.M
)
_GAP = r"(?:[^\S\n]|[\u200b-\u200f\u2060\ufeff])*+"
_FENCE = rf"{_GAP}(?:[-–—]++|[+=_*.]{{3,}}+){_GAP}(?:yaml)?$\n?"
_KEY_LINE = rf"{_GAP}[\w\"'-]++{_GAP}[:=：].*+\n?"
_AS_MEANT = re.compile(
    rf"""(?:{_GAP}(?:\n|<!--(?s:.*?)-->))*+                     # under a comment,
    (?:\#\ .*\n\s*+(?={_FENCE}(?=[a-z]){_KEY_LINE}))?           # or the title, unlike a stat block
    (?P<block> {_FENCE} (?:{_GAP}\n)*+ (?:
          (?:(?!{_FENCE}).++\n | \n(?={_KEY_LINE}|{_FENCE}|\n))*+ {_FENCE}
        | (?:.++\n?)++ )                                        # never closed
      | (?:-++{_GAP})?(?:{_KEY_LINE})++ (?:{_FENCE})? )         # never opened""",
    re.VERBOSE | re.MULTILINE,
)
_PAIR = re.compile(
    rf"""^(?P<indent>{_GAP})(?:[-{{]++{_GAP})?["']?(?P<key>\w++)["']?{_GAP}[:=：;]*+{_GAP}
    ["'“]?(?P<value>\w*+)["'”]?[,;.]?{_GAP}(?:[-}}]++|\#.*)?$""",
    re.VERBOSE | re.MULTILINE,
)
_NESTED = re.compile(r"^[\w-]++: *+(?:[|>].*)?\n(?: .*\n|\n)*+", re.MULTILINE)


@dataclass(frozen=True)
class FrontMatter:
    """A file's front matter, which reaches as far as `end`."""

    end: int = 0
    settings: dict[str, Node] = field(default_factory=dict)  # those that Rulepress knows
    slip: Span | None = None  # a mistyped `hidden: true`, which `settings` has as it was meant
    unpublished: Span | None = None  # another tool's way to hide a page, such as `draft: true`
    values: dict[Scalar, Node] = field(default_factory=dict)  # under every key
    unreported: tuple[Diagnostic, ...] = ()  # in other keys, which matter only in an entry

    def faults_in(self, value: Node) -> list[Diagnostic]:
        """Return the faults of one of its values that are not reported yet."""
        place = range(value.span.start, value.span.end + 1)
        return [fault for fault in self.unreported if fault.span and fault.span.start in place]


def read_front_matter(file: SourceFile, report: Report) -> FrontMatter:
    """Return the front matter. Faults in its YAML are reported, unless it has a slip."""
    text, faults = Text.of(file), Report()
    front = _well_formed(text, faults)
    end, settings = front.end, front.settings
    meant = _AS_MEANT.match(text)
    start, stop = (0, end) if end or not meant else meant.span("block")
    pairs = list(_pairs(text, start, stop))
    unpublished = next((at for key, value, at in pairs if value in _UNPUBLISHED.get(key, ())), None)
    slip = next((at for key, value, at in pairs if _means_hidden(key, value, at)), None)
    hidden = settings.get("hidden")
    if slip and not (isinstance(hidden, Scalar) and hidden.lower() in ("true", "yes")):
        return FrontMatter(stop, settings | {"hidden": Scalar("true", slip)}, slip, unpublished)
    report.extend(faults)
    if not end and re.match(rf"(?m){_FENCE}(?:.*\n)*?{_GAP}title:", text[start:stop]):
        message = "this is not read as front matter, so it is printed on the page"
        hint = "put `---` on the file's very first line, and again under the last setting"
        report.warning(Code.FRONT_MATTER, file.line_at(start), message, hint)
    return replace(front, unpublished=unpublished)


def warn_of_hiding(front: FrontMatter, report: Report) -> None:
    """Report a page that is meant to be hidden, but does not say so as it should."""
    hint = "start the file with these three lines: `---`, `hidden: true` and `---`"
    if front.slip:
        message = "this front matter has a slip; the page is hidden, as seems to be meant"
        report.warning(Code.FRONT_MATTER, front.slip, message, hint)
    elif front.unpublished and "hidden" not in front.settings:
        message = f"`{front.unpublished.text}` means nothing here, so this page is published"
        hint = "to leave it out, write `hidden: true`; to keep it, add `hidden: false`"
        report.warning(Code.FRONT_MATTER, front.unpublished, message, hint)


def _well_formed(text: Text, report: Report) -> FrontMatter:
    """Return the front matter if it is fenced as it should be. Other tools' keys are let be."""
    match = _WELL_FORMED.match(text)
    if not match:
        return FrontMatter()
    found, settings, values = Report(), dict[str, Node](), dict[Scalar, Node]()
    with found.catching():
        front = read_yaml(Text(match[1], text.locate(*match.span(1))), found, tidy=True)
        if not isinstance(front, Mapping):
            return FrontMatter()
        values = front
        for key in (key for key in front if key in _SETTINGS and not is_blank(front[key])):
            if (name := _SETTINGS[key]) in settings:
                message = f"`{key}` takes the place of another spelling of `{name}` above it"
                found.warning(Code.FRONT_MATTER, key.span, message, "join the two under one key")
            settings[name] = front[key]
    own = {node.span.start for key, node in settings.items() if key != "redirect_from"}
    unquoted = (fault for fault in found if fault.code is Code.NEEDS_QUOTES)
    others = tuple(fault for fault in unquoted if not (fault.span and fault.span.start in own))
    report.extend(fault for fault in found if fault not in others)
    return FrontMatter(match.end(), settings, values=values, unreported=others)


def _pairs(text: Text, start: int, end: int) -> Iterator[tuple[str, str, Span]]:
    """Yield the key, the one-word value and the place of each line that is under no other key."""
    outer = _NESTED.sub(lambda nested: "\n" * len(nested[0]), text[start:end])
    for pair in _PAIR.finditer(outer):
        place = text.locate(start + pair.end("indent"), start + pair.end())
        yield pair["key"].lower(), pair["value"].lower(), place


def _means_hidden(key: str, value: str, place: Span) -> bool:
    if value not in _TRUE:
        return place.text.strip().lower() == "hidden"
    return key in ("hide", "is_hidden") or (key[0] == "h" and bool(closest(key, ["hidden"], 0.8)))

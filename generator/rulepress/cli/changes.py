"""Prints what changed: for a terminal, as Markdown for a pull request, and as JSON."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction

import typer

from ..errata import Change, Entry, Line, Reading, Subject, entries_of, lines_of
from ..model import RowRef, Value
from ..model.labels import Labels
from ..project.releasing import Comparison
from ..runtime import Dice


@dataclass(frozen=True)
class Style:
    """How each sort of text is set. `plain` comes first, and makes a book's words inert."""

    plain: Callable[[str], str]
    title: Callable[[str], str]
    strong: Callable[[str], str]
    code: Callable[[str], str]
    removed: Callable[[str], str]
    added: Callable[[str], str]
    bullet: str


def _code_span(text: str) -> str:
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence} {text} {fence}" if "`" in text else f"`{text}`"


def _one_line(text: str) -> str:
    return "".join(c if c.isprintable() else " " for c in text.replace("\n", " ¶ "))


TERMINAL = Style(
    plain=_one_line,
    title=lambda text: typer.style(text, bold=True),
    strong=lambda text: typer.style(text, bold=True),
    code=_one_line,
    removed=lambda text: typer.style(f"[-{text}-]", fg="red"),
    added=lambda text: typer.style(f"{{+{text}+}}", fg="green"),
    bullet="",
)
MARKDOWN = Style(
    plain=lambda text: re.sub(
        r"[\\`*_\[\]<>&~|#@$]|^[-+]|(?<=^\d)[.)](?= )", r"\\\g<0>", _one_line(text)
    ),
    title="## {}".format,
    strong="**{}**".format,
    code=lambda text: _code_span(_one_line(text)),
    removed="<del>{}</del>".format,
    added="<ins>{}</ins>".format,
    bullet="- ",
)


def changes_as_lines(comparison: Comparison, style: Style) -> list[str]:
    old, new = comparison.old, comparison.new
    title = style.title(style.plain(f"{new.book.title}: {old.name} → {new.name}"))
    entries = entries_of(comparison.changes)
    lines = [line for entry in entries for line in _entry_lines(entry, style, depth=0)]
    for each in comparison.hints:
        words = f"hint: {each.span}: {each.message}; {each.hints[0]}"
        lines += ["", style.plain(words)]
    return [title, "", *["No changes."] * (not entries), *lines]


def changes_as_json(comparison: Comparison) -> dict[str, object]:
    hints = [f"{each.message}; {each.hints[0]}" for each in comparison.hints]
    changes: dict[str, object] = {"changes": list(map(_as_json, comparison.changes))}
    return changes | ({"hints": hints} if hints else {})


def _entry_lines(entry: Entry, style: Style, depth: int) -> Iterator[str]:
    subject, indent = entry.subject, "  " * depth
    name = style.strong(style.plain(str(subject)))
    lead = style.bullet + "as a result, " * bool(depth)
    yield f"{indent}{lead}{name} ({subject.sort} {style.code(subject.id)})"
    for line in lines_of(entry.changes, Labels.of("en", {})):
        yield f"{indent}  {style.bullet}{_line_text(line, style)}"
    for effect in entry.effects:
        yield from _entry_lines(effect, style, depth + 1)


def _line_text(line: Line, style: Style) -> str:
    values = filter(None, [line.old, line.new])
    what = " → ".join(map(style.code if line.is_formula else style.plain, values))
    for run in line.runs:
        words = style.plain(run.text.rstrip())
        mark = {"removed": style.removed, "added": style.added}.get(run.kind, str)
        what += mark(words) + " " * run.text[-1].isspace()
    told = ": ".join(filter(None, [style.plain(line.name), line.note, what.strip()]))
    odds = style.plain("; ".join(line.odds))
    return f"{told}{'; ' if what else ': '}{odds}" if odds else told


def _as_json(change: Change) -> dict[str, object]:
    return {
        "kind": change.kind,
        **_subject_as_json(change.subject),
        "field": change.field and change.field.path,
        "old": _reading_as_json(change.old),
        "new": _reading_as_json(change.new),
        "odds": [{k: _value_as_json(v) for k, v in vars(each).items()} for each in change.shifts],
        "cause": change.cause and _subject_as_json(change.cause),
    }


def _subject_as_json(subject: Subject) -> dict[str, object]:
    return {"of": subject.sort, "id": subject.id, "row": subject.row}


def _reading_as_json(reading: Reading | None) -> object:
    return reading and _value_as_json(reading.value)


def _value_as_json(value: Value) -> object:
    if isinstance(value, tuple):
        return list(map(_value_as_json, value))
    if isinstance(value, Fraction) and value.denominator == 1:
        return int(value)
    if isinstance(value, RowRef):
        return value.key
    return str(value) if isinstance(value, Fraction | Dice) else value

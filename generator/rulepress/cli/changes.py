"""Prints what changed: for a terminal, as Markdown for a pull request, and as JSON."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

import typer

from ..errata import Change, Erratum, ErratumLine, Subject, errata_of, lines_of
from ..model.labels import Labels
from ..project.comparing import Comparison
from .values import plain_json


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
    title=partial(typer.style, bold=True),
    strong=partial(typer.style, bold=True),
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
    is_of_drafts = old.version is None and new.version is None
    span = "" if is_of_drafts else f": {old.name} → {new.name}"
    if old.book.id != new.book.id:
        span = f": {old.book.title} {old.name} → {new.name}"
    title = style.title(style.plain(f"{new.book.title}{span}"))
    entries = errata_of(comparison.changes)
    lines = [line for entry in entries for line in _entry_lines(entry, style, depth=0)]
    for each in comparison.hints:
        words = f"hint: {each.span}: {each.message}; {each.hints[0]}"
        lines += ["", style.plain(words)]
    if comparison.translations:
        lines += [""] * bool(lines) + [
            f"Translations changed: {', '.join(comparison.translations)}."
        ]
    return [title, "", *([] if entries or comparison.translations else ["No changes."]), *lines]


def books_as_lines(comparisons: list[Comparison], style: Style) -> list[str]:
    """Return the changes of each book that has any."""
    changed = (each for each in comparisons if each.changes or each.translations)
    lines = [line for each in changed for line in ("", *changes_as_lines(each, style))]
    return lines[1:] or ["No changes."]


def changes_as_json(comparison: Comparison) -> dict[str, object]:
    hints = [f"{each.message}; {each.hints[0]}" for each in comparison.hints]
    changes: dict[str, object] = {"changes": list(map(_as_json, comparison.changes))}
    extras = {"hints": hints, "translations": comparison.translations}
    return changes | {key: each for key, each in extras.items() if each}


def _entry_lines(entry: Erratum, style: Style, depth: int) -> Iterator[str]:
    subject, indent = entry.subject, "  " * depth
    name = style.strong(style.plain(str(subject)))
    lead = style.bullet + ("as a result, " if depth else "")
    yield f"{indent}{lead}{name} ({subject.sort} {style.code(subject.id)})"
    for line in lines_of(entry.changes, Labels.of("en", {})):
        yield f"{indent}  {style.bullet}{_line_text(line, style)}"
    for effect in entry.effects:
        yield from _entry_lines(effect, style, depth + 1)


def _line_text(line: ErratumLine, style: Style) -> str:
    values = filter(None, [line.old, line.new])
    what = " → ".join(map(style.code if line.is_formula else style.plain, values))
    for run in line.runs:
        words = style.plain(run.text.rstrip())
        mark = {"removed": style.removed, "added": style.added}.get(run.kind, str)
        what += mark(words) + (" " if run.text[-1].isspace() else "")
    words = ": ".join(filter(None, [style.plain(line.name), line.note, what.strip()]))
    odds = style.plain("; ".join(line.odds))
    return f"{words}{'; ' if what else ': '}{odds}" if odds else words


def _as_json(change: Change) -> dict[str, object]:
    return {
        "kind": change.kind,
        **_subject_as_json(change.subject),
        "field": change.field and change.field.full_path,
        "old": change.old and plain_json(change.old.value),
        "new": change.new and plain_json(change.new.value),
        "odds": [
            {k: plain_json(v) for k, v in vars(each).items() if k != "format"}
            for each in change.odds
        ],
        "cause": change.cause and _subject_as_json(change.cause),
    }


def _subject_as_json(subject: Subject) -> dict[str, object]:
    return {"of": subject.sort, "id": subject.id, "row": subject.row}

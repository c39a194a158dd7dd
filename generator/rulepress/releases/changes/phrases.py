"""Words each change as a line of errata, in a book's language."""

from collections.abc import Iterable
from dataclasses import dataclass

from ...display import NONE_SIGN
from ...labels import Labels
from .model import Change, Field, Kind, Shift
from .words import Run, word_runs

_LONGEST_SUMMARY = 240


@dataclass(frozen=True)
class Line:
    """`name`, then `old` → `new` or else the edited words in `runs`, then the odds."""

    name: str = ""
    note: str = ""
    old: str = ""
    new: str = ""
    runs: tuple[Run, ...] = ()
    is_formula: bool = False
    odds: tuple[str, ...] = ()


def lines_of(changes: Iterable[Change], label: Labels) -> list[Line]:
    return [_line(change, label) for change in changes]


def _odds_text(shifts: tuple[Shift, ...], label: Labels) -> tuple[str, ...]:
    """Such as `mean 2.5 → 3.5` and `Success 25% → 40%`, then the inputs that they hold for."""
    phrases = []
    for shift in shifts:
        measure = label(f"odds_{shift.measure}") if shift.measure in ("mean", "range") else ""
        phrases.append(" ".join(filter(None, [shift.of, measure, shift.old, "→", shift.new])))
    if shifts and shifts[0].given:
        phrases[-1] += f" ({label('odds_given', inputs=shifts[0].given)})"
    return tuple(phrases)


def _line(change: Change, label: Labels) -> Line:
    old, new = (each.text if each else "" for each in (change.old, change.new))
    reading, odds = change.new or change.old, _odds_text(change.shifts, label)
    if change.kind is Kind.RENAMED and change.old and change.new:
        if old == new:  # only the id or the address differs
            old, new = str(change.old.value), str(change.new.value)
        return Line(label("change_renamed"), old=old, new=new)
    name = _name(change.field, label) if change.field else ""
    is_formula = bool(reading and reading.style == "formula")
    if change.kind is not Kind.CHANGED:
        note = label(f"change_{change.kind}")
        return Line(name, note, _cut(old), _cut(new), is_formula=is_formula)
    if old == new:
        note = "change_follows" if change.cause and not change.field else "change_changed"
        return Line(name, "" if odds else label(note), odds=odds)
    if any(each and each.style == "prose" for each in (change.old, change.new)):
        return Line(name, runs=tuple(word_runs(old, new)))
    return Line(name, "", old or NONE_SIGN, new or NONE_SIGN, is_formula=is_formula, odds=odds)


def _name(field: Field, label: Labels) -> str:
    facet = label(f"field_{field.facet}") if field.facet else ""
    part = field.title
    if field.part and field.part != "cell":
        part = label(f"field_{field.part}", name=field.title).strip()
    return " · ".join(filter(None, [part, facet]))


def _cut(text: str) -> str:
    words = " ".join(text.split())
    return words if len(words) <= _LONGEST_SUMMARY else f"{words[:_LONGEST_SUMMARY].rstrip()}…"

"""Words each change as a line of errata, in a book's language."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from ..model import Value
from ..model.display import NONE_SIGN, show
from ..model.labels import Labels
from .model import PERCENT, ROUNDED, Change, ChangeKind, Content, FieldName, OddsChange, text_of
from .words import TextRun, filled, word_runs

_LONGEST_SUMMARY = 240


@dataclass(frozen=True)
class ErratumLine:
    """A line of errata: `name`, then `old` → `new` or the edited `runs`, then the odds."""

    name: str = ""
    note: str = ""
    old: str = ""
    new: str = ""
    runs: tuple[TextRun, ...] = ()
    is_formula: bool = False
    odds: tuple[str, ...] = ()


def lines_of(changes: Iterable[Change], labels: Labels) -> list[ErratumLine]:
    return [_line(change, labels) for change in changes]


def _odds_text(odds: tuple[OddsChange, ...], labels: Labels) -> tuple[str, ...]:
    """Return phrases such as `mean 2.5 → 3.5`, and last the inputs that they hold for."""
    phrases = []
    for each in odds:
        measure = labels(f"odds_{each.measure}") if each.measure in ("mean", "range") else ""
        old, new = (_figure(value, each, labels) for value in (each.old, each.new))
        words = [each.of and f"{each.of}:", measure, old, labels.arrow, new]
        phrases.append(" ".join(filter(None, words)))
    if odds and odds[0].given:
        phrases[-1] += f" ({labels('odds_given', inputs=odds[0].given)})"
    return tuple(phrases)


def _figure(value: Value, change: OddsChange, labels: Labels) -> str:
    if change.measure == "range" and isinstance(value, tuple):
        return "–".join(show(end, change.format, labels) for end in value)
    formats = {"chance": PERCENT, "mean": replace(change.format, style=ROUNDED.style)}
    return show(value, formats.get(change.measure, change.format), labels)


def _text(content: Content | None, labels: Labels) -> str:
    if content and content.format:
        return show(content.value, content.format, labels)
    if content and content.inserts:
        return filled(content.frame, content.inserts, labels)
    return text_of(content)


def _line(change: Change, labels: Labels) -> ErratumLine:
    old, new = _text(change.old, labels), _text(change.new, labels)
    content, odds = change.new or change.old, _odds_text(change.odds, labels)
    if change.kind is ChangeKind.RENAMED and change.old and change.new:
        if old == new:  # only the id or the address differs
            old, new = str(change.old.value), str(change.new.value)
        if change.field:
            part = labels(f"field_{change.field.part}", name="").strip()
            return ErratumLine(f"{part} · {labels('change_renamed')}", old=old, new=new)
        return ErratumLine(labels("change_renamed"), old=old, new=new)
    name = _name(change.field, labels) if change.field else ""
    is_formula = bool(content and content.style == "formula")
    if change.kind is not ChangeKind.CHANGED:
        note = labels(f"change_{change.kind}")
        return ErratumLine(name, note, _cut(old), _cut(new), is_formula=is_formula)
    if old == new:
        note = "change_follows" if change.cause and not change.field else "change_changed"
        return ErratumLine(name, "" if odds else labels(note), odds=odds)
    if any(each and each.style == "prose" for each in (change.old, change.new)):
        return ErratumLine(name, runs=tuple(word_runs(old, new)))
    return ErratumLine(
        name, "", old or NONE_SIGN, new or NONE_SIGN, is_formula=is_formula, odds=odds
    )


def _name(field: FieldName, labels: Labels) -> str:
    is_evident = not field.facet or (field.part and field.facet == "text")
    facet = "" if is_evident else labels(f"field_{field.facet}")
    part = field.title
    if field.part and field.part != "cell":
        part = labels(f"field_{field.part}", name=field.title).strip()
    name = " · ".join(filter(None, [part, facet]))
    for step in field.within:
        name += f": {step.title}" + (step.facet and f" · {labels(f'field_{step.facet}')}")
    return name


def _cut(text: str) -> str:
    words = " ".join(text.split())
    return words if len(words) <= _LONGEST_SUMMARY else f"{words[:_LONGEST_SUMMARY].rstrip()}…"

"""Warns of each phrase in a book's prose that fails its pattern's `always`."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import accumulate

from ....diagnostics import Code, Refusal, Report, Span, listed
from ....evaluate import explain_sides
from ....language.printer import formula_text
from ....model import Book, InlineValue, Mark, Pattern, Promise, Prose, RowRef
from ....model.display import show
from ....model.labels import Labels
from ....util.grouping import grouped
from ...source.nodes import Node
from ..context import Context, NeedsDice
from ..draft_marks import DraftAddress, printed
from ..drafted import DraftedText, TypedRow
from ..formula_needs import ids_behind
from .matching import BREAK, Phrase, PhraseFinder
from .shown_text import PhrasePlace, ShownText

_MOST_ROWS = 5  # that one warning names
_FEW_ROWS = 2  # if a card's phrase fails for more, and for most of its rows, the card is at fault


@dataclass(frozen=True)
class _Failure:
    words: str
    reason: str
    pattern: Pattern
    place: PhrasePlace
    row: str
    card_of: RowRef | None  # that row, if its card prints the phrase


def proofread(context: Context, book: Book) -> None:
    """Check every text that was drafted, and give one warning for each place that fails."""
    if not (patterns := [each for each in book.patterns.values() if each.promises]):
        return
    reader = _Proofreader(context, patterns, Labels.of(book.language, book.labels))
    drafted = context.report.notes(DraftedText)
    failures = reader.read_all(drafted)
    # A text that is only printed here is reported where it was typed.
    typed = {each.words for each in failures if not each.place.is_one_value}
    own = (each for each in failures if not (each.place.is_one_value and each.words in typed))
    by_place = grouped((each.place.span, each) for each in own)
    cards = Counter(each.file for each in drafted if each.card_of)
    typed_rows: dict[RowRef, Mapping[str, Node]] = {}
    for span, (first, *others) in by_place.items():
        rows = len({each.row for each in (first, *others)})
        if first.card_of and (rows <= _FEW_ROWS or 2 * rows <= cards[span.file]):
            typed_rows = typed_rows or dict(context.report.notes(TypedRow))
            for each in (first, *others):
                _warn_at_row(context, each, _typed_at(each, book, typed_rows))
        else:
            _warn(context, first, [each for each in others if each.row not in ("", first.row)])


def _typed_at(
    failure: _Failure, book: Book, typed_rows: Mapping[RowRef, Mapping[str, Node]]
) -> Span | None:
    """Return the place of the first cell that a card prints in the phrase, or else of its row."""
    if not (row := failure.card_of):
        return None
    places = (each.place_in(typed_rows.get(row, {})) for each in failure.place.card_values)
    return next(filter(None, places), None) or book.table(row.table).by_key[row.key].span


def _warn_at_row(context: Context, failure: _Failure, place: Span | None) -> None:
    message = f"the card of {failure.row} prints `{failure.words}`, which {failure.reason}"
    others = f"the card at {failure.place.span}, or the pattern `{failure.pattern.id}`"
    hint = f"correct this row, or else {others}"
    context.report.warning(Code.WRONG_PHRASE, place, message, hint)


def _warn(context: Context, failure: _Failure, other_rows: list[_Failure]) -> None:
    pattern = failure.pattern
    case = f"for {failure.row}, " if failure.row else ""
    message = f"{case}`{failure.words}` {failure.reason}"
    hints = [f"correct the phrase, or else the pattern `{pattern.id}`"]
    if rows := list(dict.fromkeys(f"{each.row} (`{each.words}`)" for each in other_rows)):
        more = [f"{len(rows) - _MOST_ROWS:,} more"] if rows[_MOST_ROWS:] else []
        hints.append(f"it also fails for {listed([*rows[:_MOST_ROWS], *more], quote='')}")
    context.report.warning(Code.WRONG_PHRASE, failure.place.span, message, *hints)


class _Proofreader:
    def __init__(self, context: Context, patterns: list[Pattern], labels: Labels) -> None:
        self._context = context
        self._labels = labels
        self._keys: dict[str, list[str]] = {}  # of the tables whose rows a blank takes
        self._finders = context.map(self._finder, patterns)
        self._reasons: dict[tuple[str, str], tuple[str, Report]] = {}  # by pattern and words
        # Texts share their reasons, so each depends on all that any promise may read.
        conditions = (promise.condition for each in patterns for promise in each.promises)
        read = [context.registry.resolve(id) for each in conditions for id in ids_behind(each)]
        self._shared = context.stable(("patterns",), (patterns, self._keys, read))

    def read_all(self, texts: Sequence[DraftedText]) -> list[_Failure]:
        """Return the phrases that fail, reading each file's texts together and each card alone."""
        groups = grouped((each.card_of or each.file.name, each) for each in texts)
        failures = []
        for name, group in groups.items():
            read = partial(self._failures_in, group)
            failures += self._context.recall(("proofread", name), (self._shared, group), read)
        return failures

    def _failures_in(self, texts: Sequence[DraftedText]) -> list[_Failure]:
        """Return the phrases that fail. Only a text that has one is parsed for its code."""
        shown = [ShownText(each.pieces, self._shown) for each in texts]
        whole = BREAK.join(each.plain for each in shown)  # one search is quicker than thousands
        starts = list(accumulate((len(each.plain) + len(BREAK) for each in shown), initial=0))
        wrong = self._wrong_phrases(whole)
        by_text = grouped((bisect_right(starts, each.start) - 1, each) for each in wrong)
        failures = []
        for at, phrases in sorted(by_text.items()):
            stretches = [(each.start - starts[at], each.end - starts[at]) for each in phrases]
            for phrase, place in zip(phrases, shown[at].places(stretches), strict=True):
                if place:
                    words, reason = phrase.words_in(whole), self._reason(phrase, whole)
                    row = texts[at].row if place.has_values else ""
                    card_of = texts[at].card_of if row else None
                    failures.append(_Failure(words, reason, phrase.pattern, place, row, card_of))
        return failures

    def _wrong_phrases(self, text: str) -> Iterator[Phrase]:
        for phrases in (finder.find(text) for finder in self._finders):
            distinct = {text[each.start : each.end]: each for each in phrases}
            if wrong := {words for words, each in distinct.items() if self._reason(each, text)}:
                yield from (each for each in phrases if text[each.start : each.end] in wrong)

    def _finder(self, pattern: Pattern) -> PhraseFinder:
        return PhraseFinder(pattern, self._labels, self._keys_of)

    def _keys_of(self, table: str) -> list[str]:
        return self._keys.setdefault(table, [*self._context.table(table).by_key])

    def _shown(self, part: str | Mark) -> str:
        match part:
            case str():
                return part
            case InlineValue(value, format):
                return show(value, format, self._labels)
            case DraftAddress():
                return "#"
        return printed(self._context, Prose((part,))) or BREAK

    def _reason(self, phrase: Phrase, text: str) -> str:
        """Return why the phrase fails, or nothing if it keeps every promise."""
        key = phrase.pattern.id, text[phrase.start : phrase.end]
        if key not in self._reasons:
            reasons = (self._broken(promise, phrase) for promise in phrase.pattern.promises)
            with self._context.report.apart() as faults:
                self._reasons[key] = next(filter(None, reasons), ""), faults
        reason, faults = self._reasons[key]
        self._context.report.extend(faults)
        return reason

    def _broken(self, promise: Promise, phrase: Phrase) -> str:
        context, condition, span = self._context, promise.condition, promise.span
        assert span
        try:
            if context.evaluate(condition, phrase.values, span):
                return ""
        except NeedsDice:
            hint = "ask for the `mean(…)` of what it calls, or for a `chance(…)`"
            context.report.error(Code.CANNOT_ROLL_HERE, span, "a promise cannot roll dice", hint)
            return ""
        except Refusal as refusal:  # one with no diagnostic follows from a fault elsewhere
            causes = (d.message.split("worked out: ")[-1] for d in refusal.diagnostics)
            unchecked = f"cannot be checked against `{formula_text(condition)}`"
            return next((f"{unchecked}: {cause}" for cause in causes), "")
        sides = ""
        with suppress(Refusal), context.running(span):
            sides = explain_sides(context.calculator, condition, context.env(phrase.values))
        reason = f"does not keep `{formula_text(condition)}`"
        return f"{reason}: {sides}" if sides else reason

"""Takes a change to a value that holds records apart, down to the fields that differ."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

from ..model import Prose, RecordValue, Value, as_printed, items_in
from ..model.display import show
from ..runtime import Dice
from .fields import Fields, Side, differences
from .model import Change, ChangeKind, Content, FieldName, RecordStep
from .words import wording_of

_Steps = tuple[RecordStep, ...]


def by_field(change: Change, old: Side, new: Side) -> Iterator[Change]:
    """Yield a change for each field or item that differs, or else the change as it is."""
    return _Splitter(change, old, new).split(change, ())


@dataclass(frozen=True)
class _Splitter:
    whole: Change
    old: Side
    new: Side

    def split(self, change: Change, steps: _Steps) -> Iterator[Change]:
        was, now = (each.value if each else None for each in (change.old, change.new))
        if not (change.field and change.old and change.new and _hold_records(was, now)):
            yield self._placed(change, steps)
        elif isinstance(was, tuple) and isinstance(now, tuple):
            yield from self._of_list(was, now, steps)
        elif isinstance(was, RecordValue) and isinstance(now, RecordValue):
            is_same_kind = self.old.renamed(was.type) == now.type
            whole = self._placed(self._between(was, now), steps)
            yield from self._of_record(was, now, steps) if is_same_kind else [whole]
        else:
            yield self._placed(self._between(was, now), steps)

    def _placed(self, change: Change, steps: _Steps) -> Change:
        field = self.whole.field
        return replace(change, field=replace(field, within=steps)) if field and steps else change

    def _between(self, was: Value, now: Value) -> Change:
        """Return one value in place of another, such as a record where there was none."""
        old = summary_of(was, self.old, with_name=True)
        new = summary_of(now, self.new, with_name=True)
        return replace(self.whole, kind=ChangeKind.CHANGED, old=old, new=new)

    def _of_record(self, was: RecordValue, now: RecordValue, steps: _Steps) -> Iterator[Change]:
        """Yield the changed fields, which include a new field but not a removed one."""
        before, after = _fields(was, self.old), _fields(now, self.new)
        declared = (*self.old.book.fields_of(was.type.id), *self.new.book.fields_of(now.type.id))
        hidden = {each.name for each in declared if each.hidden}
        for change in differences(self.whole.subject, before, after):
            field = change.field
            assert field
            is_empty = not change.old and change.new and change.new.value is None
            if field.name in now.fields and not is_empty:
                is_hidden = field.name in hidden
                step = RecordStep(field.name, field.title, now.type.id, field.facet, is_hidden)
                yield from self.split(change, (*steps, step))

    def _of_list(
        self, was: tuple[Value, ...], now: tuple[Value, ...], steps: _Steps
    ) -> Iterator[Change]:
        pairs = _paired(self.old.renamed(was), now)
        for at, item in enumerate(now):
            inside = (*steps, _item_step(item))
            if at not in pairs:
                added = replace(self.whole, old=None, new=summary_of(item, self.new))
                yield self._placed(replace(added, kind=ChangeKind.ADDED), inside)
            elif (old := self.old.value(was[pairs[at]])) != (new := self.new.value(item)):
                yield from self.split(replace(self.whole, old=old, new=new), inside)
        kept = {*pairs.values()}
        for item in (item for at, item in enumerate(was) if at not in kept):
            removed = replace(self.whole, old=summary_of(item, self.old), new=None)
            inside = (*steps, _item_step(item))
            yield self._placed(replace(removed, kind=ChangeKind.REMOVED), inside)
        if (order := sorted(pairs, key=pairs.__getitem__)) != sorted(pairs):
            old = Content.of(show(tuple(now[at] for at in order)))
            new = Content.of(show(tuple(now[at] for at in sorted(pairs))))
            yield self._placed(replace(self.whole, old=old, new=new), steps)


def _hold_records(*values: Value) -> bool:
    return any(isinstance(item, RecordValue) for item in items_in(values))


def _item_step(item: Value) -> RecordStep:
    name = wording_of(Prose((show(item),))).text
    return RecordStep(name, name)


def _fields(record: RecordValue, side: Side) -> Fields:
    fields: Fields = {}
    for each in side.book.fields_of(record.type.id):
        name = FieldName(part="cell", name=each.name, title=each.title)
        fields |= side.cell(name, each, record.fields[each.name], record.prose.get(each.name))
    return fields


def summary_of(value: Value, side: Side, with_name: bool = False) -> Content:
    """Return a record in one line, without what is hidden or empty."""
    if not isinstance(value, RecordValue):
        return side.value(value)
    name, *others = (
        (each.title, wording_of(Prose((show(value.fields[each.name], each.format),))).text)
        for at, each in enumerate(side.book.fields_of(value.type.id))
        if not at or not (each.hidden or value.fields[each.name] in (None, "", ()))
    )
    text = "; ".join([*[name[1]] * with_name, *(f"{title} {words}" for title, words in others)])
    return Content(text, text, value=value)


def _paired(was: tuple[Value, ...], now: tuple[Value, ...]) -> dict[int, int]:
    """Return the old place of each item that is kept, by its new one.

    An item is known by all its fields, or else by its name, or else by all but its name. One that
    starts with a number or dice has no name, and is at last known by its place.
    """
    pairs: dict[int, int] = {}
    keys: list[Callable[[Value], object]] = [lambda item: item, show, _without_name]
    for key_of in keys:
        kept = {*pairs.values()}
        waiting: dict[object, deque[int]] = defaultdict(deque)
        for at in (at for at in range(len(was)) if at not in kept):
            waiting[key_of(was[at])].append(at)
        for at in (at for at in range(len(now)) if at not in pairs):
            if (key := key_of(now[at])) != () and waiting[key]:
                pairs[at] = waiting[key].popleft()
    for at in {*range(min(len(was), len(now)))} - {*pairs, *pairs.values()}:
        if isinstance(as_printed(now[at]), int | Fraction | Dice):
            pairs[at] = at
    return pairs


def _without_name(item: Value) -> tuple[Value, ...]:
    others = tuple(item.fields.values())[1:] if isinstance(item, RecordValue) else ()
    return others if any(each is not None for each in others) else ()

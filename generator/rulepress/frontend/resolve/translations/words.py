"""Translates what is no prose: titles, units, labels, and the texts that formulas give."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TypeVar, assert_never

from ....diagnostics import Span
from ....language import types
from ....language.denominations import Denominations
from ....model import (
    Blank,
    Book,
    Chart,
    Column,
    Constant,
    Definition,
    Excerpt,
    InlineValue,
    Link,
    Mark,
    NavEntry,
    Pattern,
    Prose,
    Record,
    RecordValue,
    Rule,
    Slot,
    Step,
    Table,
    Term,
    Value,
    ValueFormat,
    Visibility,
    items_in,
    kind_of,
    with_prose,
)
from ....model.display import plain, title_of
from ....model.generators import OUTCOME
from ....model.lexicon import Lexicon, has_words, longest_first, with_case_of
from ....model.taps import shown_records
from ..pages.outline import Outline
from ..translator import UNTRANSLATED, Message, Translated, Translator, without_marking
from .counted import translated_labels, translated_unit
from .marks import PATTERN, UNIT
from .quoted import Quotes, translated_sentence

S = TypeVar("S", bound=Slot)

_SEARCHED = 4_000  # characters after the start of a definition, for the line of one of its texts


@dataclass
class Words:
    """Translates one book's words. Only those of its `public` part are ever looked up."""

    translator: Translator
    outline: Outline
    public: Book
    _texts: dict[str, str] = field(default_factory=dict)  # that formulas may give
    _names: dict[str, str] = field(default_factory=dict)  # titles and cells, by their lower case
    _place: Span | None = None  # of what is being translated

    def read_quotes(self) -> None:
        """Translate the texts in formulas, which computed cells are then made of."""
        quotes, sentences = Quotes(self.public), []
        for id, definition in self.public.definitions.items():
            self._move_to(id)
            note = f"Text in a formula of “{definition.title}”"
            for quote in quotes.in_definition(definition):
                if isinstance(quote, str):
                    self._note_text(quote, note)
                else:
                    first = next(each for each in quote if isinstance(each, str))
                    sentences.append(
                        translated_sentence(self.translator, quote, self._place_of(first))
                    )
        self.translator.sentences = longest_first(sentences)

    def translate(self, book: Book, original: Book) -> Book:
        """Return the book, whose prose is translated already, with all its other words."""
        definitions = dict(book.definitions)
        for id in (id for id in self.public.definitions if id in original.definitions):
            definitions[id] = self._definition(definitions[id], original.definitions[id])
        pages = []
        for page in book.pages:
            written = self.outline.pages[page.path].written
            self._place = written.span if written else None
            heading = self.translator.headings.get(page.title)
            pages.append(replace(page, title=self._name(page.title, "Title of a page", heading)))
        self._place = self.outline.book.shape.span if self.outline.book.shape else None
        book = replace(
            book,
            title=self._name(book.title, "Title of the book"),
            description=self._name(book.description, "Description of the book"),
            language=self.translator.language,
            labels=translated_labels(self.translator, book.labels, self._place),
            definitions=definitions,
            pages=tuple(pages),
            nav=tuple(map(self._nav_entry, book.nav)),
            patterns={id: self._pattern(each) for id, each in book.patterns.items()},
            units=tuple(map(self._denominations_as_used, book.units)),
        )
        self._place = None
        book = with_prose(book, self._with_names)
        return book if self.translator.is_tracing else replace(book, lexicon=self._lexicon(book))

    @cached_property
    def _seen(self) -> Visibility:
        return Visibility(self.public)

    def _move_to(self, id: str) -> None:
        written = self.outline.context.registry.written.get(id)
        self._place = written.id.span if written else None

    def _place_of(self, text: str) -> Span | None:
        """Return where the text stands in what is being translated, or else where that starts."""
        if (place := self._place) is None:
            return None
        at = place.file.text.find(text.strip(), place.start, place.start + _SEARCHED)
        return Span(place.file, at, at) if at >= 0 else place

    def _words(self, text: str, note: str, context: str = "") -> str:
        span = self._place_of(text) if self.translator.is_tracing else None
        return self.translator.words(Message(text, note, span, context))

    def _name(self, text: str, note: str, heading: str | None = None) -> str:
        """Return a title in the language. One that is a `heading` has no message of its own."""
        self._names[text.lower()] = name = heading or self._words(text, note)
        return name

    def _note_text(self, text: str, note: str) -> None:
        """Enter a text that a formula may give in the lexicon."""
        self._texts[text.strip()] = self._words(text.strip(), note)

    def _note_values(self, values: Iterable[Value], note: str) -> None:
        for item in items_in(tuple(values)):
            if isinstance(item, str):
                self._note_text(item, note)
            elif isinstance(item, RecordValue):
                fields = self.public.fields_of(item.type.id)
                self._note_cells(fields, item.fields, item.prose, note)

    def _note_cells(
        self,
        columns: Iterable[Column],
        cells: Mapping[str, Value],
        prose: Mapping[str, Prose],
        note: str,
    ) -> None:
        """Note the cells that are no prose, such as lists. The others have their translations."""
        names = (each.name for each in columns if not each.hidden and each.name not in prose)
        self._note_values((cells.get(name) for name in names), note)

    def _definition(self, definition: Definition, original: Definition) -> Definition:
        self._move_to(id := definition.id)
        if not (self._seen.shows(id) or isinstance(definition, Rule | Table | Record)):
            return definition  # only a formula reads it
        title = self._name(definition.title, f"Title of the {kind_of(definition)} `{id}`")
        definition = replace(definition, title=title)
        match definition:
            case Term():
                return definition
            case Constant():
                self._note_values([definition.value], f"Value of `{id}`")
                format, held = self._format(definition.format), self._type(definition.type, id)
                return replace(definition, format=format, type=held)
            case Record():
                return replace(definition, fields=self._columns(definition.fields, id))
            case Table():
                return self._table(definition)
            case Rule():
                assert isinstance(original, Rule)
                return self._rule(replace(definition, charts=original.charts))
        assert_never(definition)

    def _table(self, table: Table) -> Table:
        id, public = table.id, self.public.table(table.id)
        columns = self._columns(table.columns, id)
        for name in table.rolls:
            self._note_text(name, f"Name of a roll on `{id}`")
        across = table.across
        if across:
            self._note_values(across.bands, f"Heading in `{id}`")
            across = replace(across, title=self._name(across.title, f"Heading in `{id}`"))
        inputs = self._slots(table.inputs, id) if public.inputs else table.inputs
        rows = list(table.rows)
        for at, row in enumerate(rows):
            if row.key in public.by_key:
                self._place = row.span or self._place
                self._note_cells(public.columns, table.cells(row), row.prose, f"Cell of `{id}`")
                if "never" not in row.label.lower() and has_words(row.label):
                    rows[at] = replace(row, label=self._words(row.label, f"Range in `{id}`"))
        return replace(table, columns=columns, across=across, inputs=inputs, rows=tuple(rows))

    def _rule(self, rule: Rule) -> Rule:
        id, public = rule.id, self.public.rule(rule.id)
        for step in (*public.lets, *public.gives):
            self._note_text(title_of(step.name), f"Name of a value that `{id}` works out")
        if public.card and public.outcomes:
            self._note_text(title_of(OUTCOME), f"Name of a part of `{id}`")
        self._note_values((each.value for each in public.facts), f"Fact of `{id}`")
        for example in public.examples:
            results = [each.value for each in example.expect] + [e.value for e in example.odds]
            names = {each.name for each in rule.outcomes}
            values = (*example.given.values(), *(v for v in results if v not in names))
            self._note_values(values, f"Value in an example of `{id}`")
        outcomes = (
            replace(
                each,
                title=self._name(each.title, f"Outcome of `{id}`"),
                range_label=self._words(each.range_label, f"Range of an outcome of `{id}`"),
            )
            for each in rule.outcomes
        )
        requirements = (
            replace(each, text=self._words(each.text, f"Requirement of `{id}`"))
            for each in rule.requirements
        )
        shown = {each.name for each in public.facts}
        facts = (self._slot(each, id) if each.name in shown else each for each in rule.facts)
        charts = (self._chart(each, id) for each in rule.charts)
        return replace(
            rule,
            type=self._type(rule.type, id),
            inputs=self._slots(rule.inputs, id) if public.inputs else rule.inputs,
            facts=tuple(facts),
            lets=self._steps(rule.lets, id) if public.lets else rule.lets,
            gives=self._steps(rule.gives, id),
            outcomes=tuple(outcomes),
            requirements=tuple(requirements) if public.requirements else rule.requirements,
            charts=tuple(charts) if public.charts else rule.charts,
        )

    def _steps(self, steps: tuple[Step, ...], id: str) -> tuple[Step, ...]:
        return tuple(replace(each, type=self._type(each.type, id)) for each in steps)

    def _chart(self, chart: Chart, id: str) -> Chart:
        title, units = self._name(chart.title, f"Title of a chart of `{id}`"), chart.denominations
        return replace(chart, title=title, denominations=units and self._denominations(units))

    def _columns(self, columns: tuple[Column, ...], id: str) -> tuple[Column, ...]:
        public = self.public.definitions[id]
        kept = public.columns if isinstance(public, Table) else self.public.fields_of(id)
        shown, note = {each.name: each for each in kept if not each.hidden}, f"Heading in `{id}`"

        def translated(column: Column) -> Column:
            column = self._slot(column, id)
            return replace(column, group=self._name(shown[column.name].group, note) or column.group)

        return tuple(translated(each) if each.name in shown else each for each in columns)

    def _slots(self, slots: tuple[S, ...], id: str) -> tuple[S, ...]:
        return tuple(self._slot(each, id) for each in slots)

    def _slot(self, slot: S, id: str) -> S:
        kind = "Heading of the column" if isinstance(slot, Column) else "Title of"
        title = self._name(slot.title, f"{kind} `{id}.{slot.name}`")
        self._note_values([getattr(slot, "default", None)], f"Default of `{id}.{slot.name}`")
        type = self._type(slot.type, f"{id}.{slot.name}")
        return replace(slot, title=title, type=type, format=self._format(slot.format))

    def _type(self, type: types.Type, owner: str) -> types.Type:
        """Return the type with its units translated, and note its choices."""
        if isinstance(words := types.innermost(type), types.TextType):
            self._note_values(words.choices, f"Choice of `{owner}`")
        units = types.denominations_in(type)
        return types.with_denominations(type, self._denominations(units)) if units else type

    def _format(self, format: ValueFormat) -> ValueFormat:
        if format.denominations:
            units = self._denominations(format.denominations)
            format = replace(format, unit=units.smallest, denominations=units)
        elif format.unit:
            old, format = (
                format,
                translated_unit(self.translator, format, self._place_of(format.unit)),
            )
            self._texts.setdefault(old.unit, format.unit)
            self._texts.setdefault(old.plural, format.plural or format.unit)
        return format

    def _denominations(self, units: Denominations) -> Denominations:
        for name, _ in units.worths:
            self._texts.setdefault(name, self._words(name, f"Unit of `{units.id}`", UNIT))
        return self._denominations_as_used(units)

    def _denominations_as_used(self, units: Denominations) -> Denominations:
        find = self.translator.find
        return replace(units, worths=tuple((find(n, UNIT) or n, w) for n, w in units.worths))

    def _nav_entry(self, entry: NavEntry) -> NavEntry:
        page = self.outline.pages.get(entry.page) if entry.page is not None else None
        is_known = entry.title in self.translator.headings or (page and page.title == entry.title)
        known = self._names.get(entry.title.lower()) if is_known else None
        title = known or self._words(entry.title, "Entry in the list of pages")
        return replace(entry, title=title, children=tuple(map(self._nav_entry, entry.children)))

    def _pattern(self, pattern: Pattern) -> Pattern:
        """Return a pattern that finds what can be tapped in both languages."""
        if not pattern.roll:
            return pattern
        self._place = next(id.span for id, _ in self.outline.book.patterns if id == pattern.id)
        note = "Words that a reader can tap to roll. Write them as the translation's pages do"
        translated = [self._words(each, note, PATTERN) for each in pattern.wordings]
        wordings = tuple(dict.fromkeys([*translated, *pattern.wordings]))
        is_titled = pattern.title != title_of(pattern.id)
        title = self._name(pattern.title, "Title of a roll") if is_titled else pattern.title
        inputs = self._slots(pattern.inputs, pattern.id)
        return replace(pattern, title=title, wordings=wordings, inputs=inputs)

    def _with_names(self, prose: Prose, is_label: bool = False) -> Prose:
        return Prose(tuple(self._named(part, is_label) for part in prose.parts))

    def _named(self, part: str | Mark, is_label: bool) -> str | Mark:
        """Return a part of prose with its unit translated, and any title that it prints."""
        match part:
            case Link(_, label):
                return replace(part, label=self._with_names(label, is_label=True))
            case Excerpt(prose):
                return replace(part, prose=self._with_names(prose))
            case InlineValue(Translated(value), format):
                return replace(part, value=str(value), format=self._format(format))
            case InlineValue(str(value), format):
                title = self._title(value, is_label)
                return replace(part, value=title, format=self._format(format))
            case InlineValue(format=format) | Blank(format=format):
                return replace(part, format=self._format(format))
        return part

    def _title(self, text: str, is_label: bool) -> str:
        """Return the words of a link or of a page's heading, which are mostly a known title."""
        if own := self.translator.find(text) or self.translator.headings.get(text):
            return own
        known = self._names.get(text.lower()) or self._headings.get(text.lower())
        if known:
            return text if known.lower() == text.lower() else with_case_of(text, known)
        return self._words(text, "Words of a link") if is_label else text

    @cached_property
    def _headings(self) -> dict[str, str]:
        return {original.lower(): each for original, each in self.translator.headings.items()}

    def _lexicon(self, book: Book) -> Lexicon:
        """Return the translations of all that a formula may give, and so of the public cells."""
        words, sentences = dict(self._texts), list(self.translator.sentences)
        for public in self.public.tables:
            table = book.table(public.id)
            names = [each.name for each in public.columns if not each.hidden]
            for row in (table.by_key[key] for key in public.by_key):
                for name in filter(row.prose.__contains__, names):
                    cell = row.cells[table.places[name]]
                    if name in row.rolled:
                        sentences += filter(None, [self.translator.rolled.get(row.rolled[name])])
                    elif isinstance(cell, str) and name != table.body:
                        words[cell] = plain(without_marking(row.prose[name]))
        for record in shown_records(book, self._seen) if book.records else ():
            for each in book.fields_of(record.type.id):
                if each.name in record.prose and not each.hidden:
                    original = str(record.fields[each.name])
                    words[original] = plain(without_marking(record.prose[each.name]))
        worded = (each for each in sentences if has_words("".join(each.original)))
        done = (each for each in worded if UNTRANSLATED not in str(each.translated))
        words = {original: each for original, each in words.items() if has_words(original)}
        return Lexicon(self.public.language, words, longest_first(done))

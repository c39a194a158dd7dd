"""From format 2 to the model. Every field is given, so no default of the model plays a part."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, assert_never

from ... import model
from ...language import types
from ...model.lexicon import Lexicon, Sentence
from . import book as stored
from .reading_formulas import (
    read_denominations,
    read_formula,
    read_formulas,
    read_fraction,
    read_optional_formula,
    read_record_type,
    read_scalar,
    read_type,
)


def book_from_stored(book: stored.StoredBook, id: str) -> model.Book:
    """Return the stored book as a model, under this id."""
    reader, appearance, fonts = BookReader(book.language), book.appearance, book.appearance.fonts
    return model.Book(
        id=id,
        title=book.title,
        description=book.description,
        language=book.language,
        labels=book.labels,
        appearance=model.Appearance(
            primary=appearance.primary,
            accent=appearance.accent,
            logo=appearance.logo,
            cover=appearance.cover,
            fonts=model.Fonts(text=fonts.text, headings=fonts.headings, fallback=fonts.fallback),
        ),
        license=reader.prose(book.license),
        credit=reader.prose(book.credit),
        definitions={key: reader.definition(key, each) for key, each in book.definitions.items()},
        homes={key: _target(home) for key, home in book.homes.items()},
        pages=tuple(map(reader.page, book.pages)),
        nav=tuple(map(_nav_entry, book.nav)),
        files=book.files,
        extensions=_extensions(book.markdown_extensions),
        patterns={key: reader.pattern(key, each) for key, each in book.patterns.items()},
        units=tuple(filter(None, map(read_denominations, book.units))),
        lexicon=_lexicon(book.lexicon) if book.lexicon else Lexicon(),
        uses=book.uses,
    )


def _lexicon(lexicon: stored.StoredLexicon) -> Lexicon:
    sentences = tuple(Sentence(each.original, each.translated) for each in lexicon.sentences)
    for each in sentences:
        if any(isinstance(p, int) and not 0 <= p < len(each.original) - 1 for p in each.translated):
            raise ValueError("a sentence names a value that it does not have")
    return Lexicon(lexicon.original_language, lexicon.words, sentences)


@dataclass(frozen=True)
class BookReader:
    """A reader of the parts that may hold a unit, whose forms follow the book's language."""

    language: str

    def page(self, page: stored.StoredPage) -> model.Page:
        return model.Page(
            path=page.path,
            title=page.title,
            prose=self.prose(page.prose),
            anchors=page.anchors,
            formerly=page.formerly,
            is_signpost=page.is_signpost,
            redirect_from=page.redirect_from,
        )

    def pattern(self, id: str, pattern: stored.StoredPattern) -> model.Pattern:
        return model.Pattern(
            id=id,
            title=pattern.title,
            wordings=pattern.wordings,
            inputs=tuple(map(self._input, pattern.inputs)),
            roll=read_optional_formula(pattern.roll),
            promises=tuple(map(_promise, pattern.promises)),
        )

    def definition(self, id: str, definition: stored.AnyDefinition) -> model.Definition:
        shared: dict[str, Any] = {
            "id": id,
            "title": definition.title,
            "text": self.prose(definition.text),
            "formerly": definition.formerly,
        }
        match definition.kind:
            case "term":
                return model.Term(**shared, autolink=definition.autolink)
            case "constant":
                return self._constant(definition, shared)
            case "table":
                return self._table(definition, shared)
            case "record":
                return self._record(definition, shared)
            case "rule":
                return self._rule(definition, shared)
        assert_never(definition)

    def prose(self, parts: stored.StoredProse) -> model.Prose:
        return model.Prose(tuple([p if isinstance(p, str) else self.mark(p) for p in parts]))

    def mark(self, mark: stored.StoredMark) -> model.Mark:
        match mark.kind:
            case "link":
                label = self.prose(mark.label)
                return model.Link(_target(mark.target), label, is_automatic=mark.is_automatic)
            case "address":
                return model.Address(target=_target(mark.target))
            case "value":
                own, value = mark.cell, self._value(mark.value)
                cell = model.CellRef(self._value(own.owner), own.column) if own else None
                return model.InlineValue(value, self._format(mark), mark.uses, cell)
            case "anchor":
                return model.Anchor(name=mark.name)
            case "embed":
                return model.Embed(mark.ids, mark.rows, picked=mark.picked, appended=mark.appended)
            case "card":
                return model.Card(table=mark.table, key=mark.key)
            case "excerpt":
                source = _target(mark.source) if mark.source else None
                return model.Excerpt(self.prose(mark.prose), source, mark.anchors, mark.is_repeat)
            case "contents":
                return model.Contents()
            case "blank":
                return model.Blank(read_formula(mark.formula), self._format(mark))
            case "block_tag":
                return model.BlockTag(
                    mark.word, read_optional_formula(mark.formula), mark.name or ""
                )
        assert_never(mark)

    def _format(self, format: stored.StoredFormat) -> model.ValueFormat:
        return model.ValueFormat(
            unit=format.unit,
            plural=format.plural,
            style=format.style,
            forms=tuple(format.forms.items()),
            language=self.language if format.unit else "en",
            denominations=read_denominations(format.denominations),
        )

    def _slot(
        self, slot: stored.StoredColumn | stored.StoredInput | stored.StoredFact
    ) -> tuple[str, str, types.Type, model.ValueFormat]:
        return slot.name, slot.title, read_type(slot.type), self._format(slot)

    def _input(self, slot: stored.StoredInput) -> model.Input:
        return model.Input(
            *self._slot(slot),
            required=slot.required,
            default=self._value(slot.default),
            formerly=slot.formerly,
        )

    def _constant(self, constant: stored.StoredConstant, shared: dict[str, Any]) -> model.Constant:
        return model.Constant(
            **shared,
            type=read_type(constant.type),
            value=self._value(constant.value),
            format=self._format(constant),
            formula=read_optional_formula(constant.formula),
        )

    def _table(self, table: stored.StoredTable, shared: dict[str, Any]) -> model.Table:
        return model.Table(
            **shared,
            columns=tuple(map(self._column, table.columns)),
            rows=tuple(map(self._row, table.rows)),
            by_range=table.by_range,
            roll=read_optional_formula(table.roll),
            inputs=tuple(map(self._input, table.inputs)),
            footnotes=tuple(map(self.prose, table.footnotes)),
            rolls=read_formulas(table.rolls),
            across=_across(table.across) if table.across else None,
            chances=tuple(map(self._row_chances, table.chances)),
            derived_from=table.derived_from,
            each_column=table.each_column,
            deck=table.deck,
            filters=table.filters,
            layout=table.layout,
            autolink=table.autolink,
            promises=tuple(map(_promise, table.promises)),
            has_entries=table.has_entries,
            body=table.body or "",
        )

    def _column(self, column: stored.StoredColumn) -> model.Column:
        return model.Column(
            *self._slot(column),
            formula=read_optional_formula(column.formula),
            footnote=self.prose(column.footnote),
            hidden=column.hidden,
            means=tuple(None if mean is None else read_fraction(mean) for mean in column.means),
            roll=read_optional_formula(column.roll),
            group=column.group,
            formerly=column.formerly,
        )

    def _row(self, row: stored.StoredRow) -> model.Row:
        return model.Row(
            key=row.key,
            cells=tuple(map(self._value, row.cells)),
            label=row.label,
            prose={name: self.prose(cell) for name, cell in row.prose.items()},
            rolled=read_formulas(row.rolled),
            page=row.page,
            again=model.Again(row.again.times, row.again.repeats) if row.again else None,
            formerly=row.formerly,
            card=self.prose(row.card),
            span=None,
        )

    def _rule(self, rule: stored.StoredRule, shared: dict[str, Any]) -> model.Rule:
        return model.Rule(
            **shared,
            type=read_type(rule.type),
            inputs=tuple(map(self._input, rule.inputs)),
            facts=tuple(
                model.Fact(*self._slot(fact), self._value(fact.value)) for fact in rule.facts
            ),
            lets=tuple(map(_step, rule.lets)),
            result=read_optional_formula(rule.result),
            gives=tuple(map(_step, rule.gives)),
            outcomes=tuple(map(self._outcome, rule.outcomes)),
            max_depth=rule.max_depth,
            examples=tuple(map(self._example, rule.examples)),
            promises=tuple(map(_promise, rule.promises)),
            charts=tuple(map(self._chart, rule.charts)),
            requirements=tuple(
                model.Requirement(read_formula(each.condition), each.text)
                for each in rule.requirements
            ),
            options=tuple(map(self.prose, rule.options)),
            card=self.prose(rule.card),
        )

    def _outcome(self, outcome: stored.StoredOutcome) -> model.Outcome:
        return model.Outcome(
            name=outcome.name,
            title=outcome.title,
            when=read_optional_formula(outcome.when),
            text=self.prose(outcome.text),
            gives=read_formulas(outcome.gives),
            range=outcome.range,
            range_label=outcome.range_label,
            choose=outcome.choose,
            formerly=outcome.formerly,
        )

    def _example(self, example: stored.StoredExample) -> model.Example:
        return model.Example(
            given=self._values(example.given),
            rolls=example.rolls,
            dice=example.dice,
            expect=tuple(
                model.Expectation(one.path, self._value(one.value)) for one in example.expect
            ),
            odds=tuple(
                model.Chance(self._value(o.value), read_fraction(o.chance)) for o in example.odds
            ),
            text=self.prose(example.text),
        )

    def _row_chances(self, chances: stored.StoredRowChances) -> model.RowChances:
        return model.RowChances(
            given=self._values(chances.given),
            rows=tuple(map(read_fraction, chances.rows)),
            most=tuple(map(read_fraction, chances.most)),
        )

    def _chart(self, chart: stored.StoredChart) -> model.Chart:
        return model.Chart(
            title=chart.title,
            over=chart.over,
            given=self._values(chart.given),
            values=tuple(map(self._value, chart.values)),
            series=tuple(map(self._value, chart.series)),
            bars=tuple(tuple(map(read_fraction, bar)) for bar in chart.bars),
            denominations=read_denominations(chart.denominations),
        )

    def _record(self, record: stored.StoredRecord, shared: dict[str, Any]) -> model.Record:
        return model.Record(
            **shared,
            fields=tuple(map(self._column, record.fields)),
            defaults=self._values(record.defaults),
            weighed=record.weighed,
            averaged=record.averaged,
        )

    def _value(self, value: stored.StoredValue) -> model.Value:
        if value is None or isinstance(value, str | int):
            return value
        if isinstance(value, tuple):
            return tuple(map(self._value, value))
        match value.kind:
            case "fraction" | "dice":
                return read_scalar(value)
            case "row":
                return model.RowRef(table=value.table, key=value.key)
            case "record":
                prose = {name: self.prose(each) for name, each in value.prose.items()}
                return model.RecordValue(
                    read_record_type(value.type), self._values(value.fields), prose
                )
        assert_never(value)

    def _values(self, values: Mapping[str, stored.StoredValue]) -> dict[str, model.Value]:
        return {name: self._value(value) for name, value in values.items()}


def _nav_entry(entry: stored.StoredNavEntry) -> model.NavEntry:
    children = tuple(map(_nav_entry, entry.children))
    return model.NavEntry(title=entry.title, page=entry.page, children=children, url=entry.url)


def _extensions(
    listed: tuple[stored.StoredExtension, ...] | None,
) -> tuple[model.MarkdownExtension, ...] | None:
    if listed is None:
        return None
    return tuple(model.MarkdownExtension(name=e.name, settings_json=e.settings) for e in listed)


def _target(target: stored.StoredTarget) -> model.Target:
    return model.Target(target.path, target.anchor, book=target.book, is_file=target.is_file)


def _across(across: stored.StoredAcross) -> model.Across:
    return model.Across(
        title=across.title,
        formula=read_formula(across.formula),
        bands=across.bands,
        by_words=across.by_words,
    )


def _promise(promise: stored.StoredPromise) -> model.Promise:
    return model.Promise(read_formula(promise.condition))


def _step(step: stored.StoredStep) -> model.Step:
    return model.Step(name=step.name, type=read_type(step.type), formula=read_formula(step.formula))

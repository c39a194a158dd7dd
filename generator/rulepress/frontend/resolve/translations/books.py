"""Drafts a checked book's prose again in another language, or to list its messages."""

from collections.abc import Callable, Mapping
from copy import copy
from dataclasses import dataclass, replace

from ....diagnostics import Refusal, Report, Severity
from ....model import Book, Definition, Table, parts_of, public_part, with_records
from ....model.plurals import is_right_to_left
from ....model.taps import tap_rules
from ....model.used_books import is_borrowed
from ....util.memo import NO_MEMO
from ..context import Context
from ..descriptions import describe
from ..pages.drafts import draft_pages
from ..pages.layout import lay_out
from ..pages.outline import Outline
from ..translator import Message, Translator
from .cells import with_translated_cells
from .files import WrittenTranslation
from .words import Words


@dataclass(frozen=True)
class Translatable:
    """A book without errors, with the outline from which `finish` makes it."""

    book: Book
    outline: Outline
    finish: Callable[[Outline, Report], Book]
    used_in: Callable[[str], Mapping[str, Book]]  # the used books that have a language, by id

    def translated(self, translation: WrittenTranslation) -> Book:
        """Return the book in another language. Its ids, values and addresses stay as they are."""
        direction = "rtl" if is_right_to_left(self.book.language) else "ltr"
        turns = is_right_to_left(self.book.language) != is_right_to_left(translation.language)
        attributes = f" lang='{self.book.language}'" + f" dir='{direction}'" * turns
        translator = Translator(
            translation.language, translation.done, translation.form_of, attributes
        )
        words = self._words(translator)
        return words.translate(self._drafted(translator), self.book)

    def messages(self, language: str) -> list[Message]:
        """Return each place where readers see something to translate into the language."""
        translator = Translator(language, is_tracing=True)
        words = self._words(translator)
        shown = _shown_part(self._drafted(translator))
        words.translate(shown, self.book)
        texts = (each for each in parts_of(shown) if isinstance(each, str))
        return [*translator.traced_in(texts), *translator.asked]

    def _words(self, translator: Translator) -> Words:
        words = Words(translator, self.outline, _shown_part(self.book))
        words.read_quotes()
        return words

    def _drafted(self, translator: Translator) -> Book:
        """Return the book with its prose translated. No definition is resolved a second time."""
        registry = copy(self.outline.context.registry)
        registry.translator, registry.proofreads, registry.memo = translator, False, NO_MEMO
        if not translator.is_tracing:
            translations = self.used_in(translator.language)
            registry.used_books = registry.used_books.with_translations(translations)
        context = Context(registry, Report())
        definitions = {
            id: with_translated_cells(context, describe(context, written))
            for id, written in registry.written.items()
        }
        outline = Outline(context, definitions, draft_pages(context, definitions))
        lay_out(outline)
        book = self.finish(outline, faults := Report())
        if faults.failures:  # its warnings are those of the original
            hint = f"this is a fault of the translation into `{translator.language}`"
            errors = (each for each in faults if each.severity is Severity.ERROR)
            raise Refusal(replace(each, hints=(hint,)) for each in errors)
        borrowed = {
            id: registry.used_books.translated(id) or with_translated_cells(context, each)
            for id, each in book.definitions.items()
            if is_borrowed(id)
        }
        return replace(book, definitions={**book.definitions, **borrowed})


def _shown_part(book: Book) -> Book:
    """Return the book's public part with what its taps roll, less the prose of hidden cells."""
    taps: dict[str, Definition] = {each.id: each for each in tap_rules(book)}
    public = public_part(replace(book, definitions={**book.definitions, **taps}), called=taps)
    definitions = {id: _without_hidden_prose(each) for id, each in public.definitions.items()}
    if hidden := {each.id: each.hidden_fields for each in book.records if each.hidden_fields}:
        definitions = with_records(
            definitions,
            lambda value: replace(value, prose=value.without(hidden.get(value.type.id, ())).prose),
        )
    return replace(public, definitions=definitions, patterns=book.patterns)


def _without_hidden_prose(definition: Definition) -> Definition:
    if not isinstance(definition, Table):
        return definition
    hidden = {each.name for each in definition.columns if each.hidden}
    rows = (
        replace(row, prose={name: each for name, each in row.prose.items() if name not in hidden})
        for row in definition.rows
    )
    return replace(definition, rows=tuple(rows)) if hidden else definition

"""Writes or renews a book's PO file for one language."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from ..diagnostics import Code, Refusal, Report, SourceFile
from ..editing.translations import po_text, renewed
from ..frontend.resolve.pins import Pin, pins_used_by
from ..frontend.resolve.translations.books import Translatable
from ..frontend.resolve.translations.files import (
    TRANSLATIONS,
    WrittenTranslation,
    language_code,
    read_translation,
    translation_files,
)
from ..frontend.source.po import PoEntry, PoFile, parse_po, read_po
from ..model import parts_of
from ..util.files import replace_files
from .driver import Project

_TEXT_FILES = (".md", ".yaml", ".yml")


@dataclass(frozen=True)
class Renewal:
    """How far a translation has come, in messages."""

    path: Path
    language: str
    total: int
    translated: int
    out_of_date: int
    dropped: int  # translations of what the book now hides


def translate(project: Project, typed: str, book: str | None) -> Renewal:
    """Renew the file. A fault in one of its translations is reported once that is done."""
    id, report = project.only(book), project.run.report
    translatable, folder = project.translatable(id), project.folders[id]
    language = _language(typed, translatable.book.language)
    with report.all_or_nothing():
        path = translation_files(project.sources, folder, report).get(language)
        file = read_po(project.sources, path, report) if path else PoFile()
    path = path or folder / TRANSLATIONS / f"{language}.po"
    project.sources.confine(path)
    messages = translatable.messages(language)
    keys = {(each.context, each.original) for each in messages}
    inherited = (each for each in _others_entries(project, id, language) if each.key in keys)
    old = WrittenTranslation(language, _filled_in(file, inherited))
    is_hidden = _hidden_test(project, translatable, [each.original for each in messages])
    new = renewed(old, translatable.book.title, messages, is_hidden)
    if new.file != file:
        replace_files({path: po_text(new.file)})
        project = Project(project.root, project.run, project.settings_file)
    read_translation(project.sources, path, language, report)
    entries = [each for each in new.file.entries if not each.is_obsolete]
    kept = {text for each in new.file.entries for text in (each.original, each.previous)}
    return Renewal(
        path,
        language,
        total=len(entries),
        translated=sum(each.is_done for each in entries),
        out_of_date=sum(each.is_fuzzy for each in entries),
        dropped=sum(each.is_done and each.original not in kept for each in file.entries),
    )


def _others_entries(project: Project, id: str, language: str) -> Iterator[PoEntry]:
    """Yield the finished translations of the editions that a book extends or uses."""
    pins = pins_used_by(project.rules(id))
    if project.outline(id).book.inheritance and (original := project.edition(id).original):
        pins.insert(0, Pin.of(original.name))
    for pin in pins:
        if (found := project.pinned(pin).translations.get(language)) and found.messages:
            text = found.messages().decode(errors="replace")
            yield from parse_po(SourceFile(f"{pin}/{language}.po", text), Report()).entries


def _filled_in(file: PoFile, others: Iterable[PoEntry]) -> PoFile:
    """Return the file with these entries, wherever its own translators have done nothing."""
    entries = {each.key: each for each in file.entries}
    for other in others:
        if not (own := entries.get(other.key)) or not (any(own.translations) or own.comments):
            entries[other.key] = other
    return replace(file, entries=tuple(entries.values()))


def _language(typed: str, original: str) -> str:
    hint = "give the code of the language to translate into, such as `de` or `pt-BR`"
    if (language := language_code(typed)) is None:
        raise Refusal.of(Code.BAD_VALUE, None, f"`{typed}` is not a language code", hint)
    if language == language_code(original):
        hints = hint, "if the book is in another, set `language` in its book.yaml"
        raise Refusal.of(Code.BAD_VALUE, None, f"the book is in `{original}` already", *hints)
    return language


def _hidden_test(project: Project, book: Translatable, shown: list[str]) -> Callable[[str], bool]:
    """Return the test of whether a text is still in the sources, though no reader sees it."""

    @cache
    def written() -> str:
        texts = [each for each in parts_of(book.book.definitions) if isinstance(each, str)]
        folder = book.outline.book.folder
        for path in project.sources.provider.files_under(folder):
            with suppress(Refusal):
                if path.suffix.lower() in _TEXT_FILES:
                    texts.append(project.sources.read_foreign_text(path, None, Report()).text)
        return "|".join(map(_letters, texts))

    seen = cache(lambda: "|".join(map(_letters, shown)))
    return lambda text: _letters(text) in written() and _letters(text) not in seen()


def _letters(text: str) -> str:
    """Return the text's words between spaces, so that neither its lines nor its margins count."""
    return " ".join(["", *re.findall(r"[^\W_]+", text), ""])

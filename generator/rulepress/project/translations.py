"""The translations of a draft, each of which is made only when it is first needed."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from ..diagnostics import Code, Report
from ..frontend.resolve.translations.files import (
    WrittenTranslation,
    language_code,
    read_translation,
    translation_files,
)
from ..frontend.source.files import Sources
from ..releases import Edition, Translation, same_book

if TYPE_CHECKING:
    from ..frontend.resolve.translations.books import Translatable


def written_translations(
    sources: Sources, folder: Path, original: str, report: Report
) -> list[WrittenTranslation]:
    """Return the translations of the book in `folder`, whose own language is `original`."""
    translations = []
    for language, path in translation_files(sources, folder, report).items():
        if language == language_code(original):
            message = f"the book is in `{original}` already, so this file is not used"
            hint = "remove it, or set `language` in book.yaml"
            report.warning(Code.BAD_TRANSLATION, sources.top_of(path), message, hint)
            continue
        with report.catching():
            read = partial(read_translation, sources, path, language, report)
            translations.append(sources.memo.recall(("translation", path), (), read, report))
    return translations


def with_translations(
    draft: Edition, written: list[WrittenTranslation], book: Callable[[], Translatable]
) -> Edition:
    """Return the draft with these translations. `book` is asked for at the first use of one."""
    translatable = cache(book)

    def lazily(own: WrittenTranslation) -> Translation:
        content = cache(lambda: translatable().translated(own))
        return Translation(content, lambda: _used_messages(translatable(), own), own.digest)

    translations = {each.language: lazily(each) for each in written}
    return replace(draft, translations=translations) if translations else draft


def _used_messages(book: Translatable, written: WrittenTranslation) -> bytes:
    """Return a PO file of the translations that readers see, without any comment."""
    from ..editing.translations import finished, po_text  # slow to load

    return po_text(finished(written, book.book.title, book.messages(written.language))).encode()


def same_translations(draft: Edition, release: Edition, *, is_exact: bool = True) -> bool:
    """Return whether both have the same translations, given that their originals are the same.

    Unless it `is_exact`, a change to a message that no page shows counts as well.
    """
    ours, theirs = draft.translations, release.translations

    def is_same(language: str) -> bool:
        if ours[language].source == theirs[language].source:
            return True
        one, other = draft.in_language(language), release.in_language(language)
        return is_exact and same_book(one.book, other.book_with_line_ends_of(one))

    return ours.keys() == theirs.keys() and all(map(is_same, ours))

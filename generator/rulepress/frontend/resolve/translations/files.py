"""Finds and checks the PO files in a book's `_translations` folder."""

import gettext
import re
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

from ....diagnostics import Code, Refusal, Report, Text
from ....model.plurals import locale_of
from ....util.hashing import key_of
from ...source.files import Sources
from ...source.markdown.tidying import may_need_tidying, without_comments
from ...source.po import Key, PoEntry, PoFile, read_po
from .marks import faults_of

TRANSLATIONS = "_translations"

_CODE = re.compile(r"[a-zA-Z]{2,3}(?:[-_][a-zA-Z0-9]{2,8}){0,3}")
_PLURAL_FORMS = re.compile(r"nplurals\s*=\s*([1-9])\s*;\s*plural\s*=([^;]+);?")
_as_function = lru_cache(gettext.c2py)  # which refuses all but arithmetic on `n`
_NOT_TEXT = re.compile("[\0-\x08\x0b-\x1f\ufdd0-\ufdef]")


@dataclass(frozen=True)
class WrittenTranslation:
    """A PO file that has been checked."""

    language: str
    file: PoFile

    @cached_property
    def done(self) -> dict[Key, tuple[str, ...]]:
        """Return each finished translation, without the comments in it, by its message."""
        entries = (each for each in self.file.entries if each.is_done)
        tidy = {each.key: tuple(map(_tidy, each.translations)) for each in entries}
        return {key: forms for key, forms in tidy.items() if all(forms)}

    @cached_property
    def digest(self) -> str:
        """Return a digest of all in the file that a reader may come to see."""
        return key_of(sorted(self.done.items()), self.plural_forms)

    @property
    def plural_forms(self) -> str:
        """Return the header's rule for plurals, or else the language's usual one."""
        written = self.file.settings.get("Plural-Forms", "")
        return written if _PLURAL_FORMS.match(written) else _usual_plural_forms(self.language)

    @property
    def form_count(self) -> int:
        return int(self._plural_rule[1])

    def form_of(self, count: int) -> int:
        """Return the number of the plural form for a count."""
        return _as_function(self._plural_rule[2])(count)

    @property
    def _plural_rule(self) -> re.Match[str]:
        rule = _PLURAL_FORMS.match(self.plural_forms)
        assert rule
        return rule


def language_code(typed: str) -> str | None:
    """Return a language's code as addresses spell it, such as `pt-BR`, or None if it is none."""
    if not _CODE.fullmatch(typed):
        return None
    first, *rest = re.split("[-_]", typed.lower())
    cased = (p.upper() if len(p) == 2 else p.title() if len(p) == 4 else p for p in rest)
    return "-".join([first, *cased])


def translation_files(sources: Sources, folder: Path, report: Report) -> dict[str, Path]:
    """Return the PO files of the book in `folder`, by language."""
    if not sources.is_folder(folder / TRANSLATIONS):
        return {}
    files: dict[str, Path] = {}
    for path in sources.list_folder(folder / TRANSLATIONS):
        if path.suffix.lower() != ".po" or path.name.startswith((".", "_")):
            continue
        if (language := language_code(path.stem)) is None:
            message = f"`{path.stem}` is not a language code, so this file is not used"
            hint = "name it as `de.po` or `pt-BR.po`"
            report.warning(Code.BAD_TRANSLATION, sources.top_of(path), message, hint)
        elif (first := files.setdefault(language, path)) != path:
            message = f"`{first.name}` is the translation into `{language}` already"
            report.error(Code.BAD_TRANSLATION, sources.top_of(path), message, "keep one of the two")
    return dict(sorted(files.items()))


def read_translation(
    sources: Sources, path: Path, language: str, report: Report
) -> WrittenTranslation:
    """Return a translation, whose faults go to `report`. Refuse a file that cannot be read."""
    translation = WrittenTranslation(language, read_po(sources, path, report))
    entries = [each for each in translation.file.entries if each.is_done]
    if counted := [each for each in entries if each.plural]:
        _check_plurals(translation, counted, report)
    report.extend(fault for entry in entries for fault in faults_of(entry))
    return translation


def _check_plurals(translation: WrittenTranslation, entries: list[PoEntry], report: Report) -> None:
    count, place = translation.form_count, translation.file.header.span
    try:
        if not all(0 <= translation.form_of(number) < count for number in range(1001)):
            raise ValueError
    except (ValueError, ArithmeticError, SyntaxError):
        hint = f"the usual one is `Plural-Forms: {_usual_plural_forms(translation.language)}`"
        message = "the header's `Plural-Forms` gives no form for some numbers"
        raise Refusal.of(Code.BAD_TRANSLATION, place, message, hint) from None
    for entry in (each for each in entries if len(each.translations) != count):
        message = f"this has {len(entry.translations)} plural forms, but the language has {count}"
        hint = f"give `msgstr[0]` to `msgstr[{count - 1}]`"
        report.error(Code.BAD_TRANSLATION, entry.span, message, hint)


def _usual_plural_forms(language: str) -> str:
    from babel.messages.plurals import get_plural  # slow to load

    return get_plural(locale_of(language) or "en").plural_forms


def _tidy(translation: str) -> str:
    text = _NOT_TEXT.sub("", translation)
    if may_need_tidying(text):
        text = str(without_comments(Text.without_file(text)))
    return text.strip()

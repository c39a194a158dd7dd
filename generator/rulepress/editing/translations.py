"""Renews a PO file from a book's messages, and keeps the work that its translators have done."""

import io
import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from difflib import SequenceMatcher

from babel.messages.catalog import Catalog
from babel.messages.pofile import normalize, write_po

from ..frontend.resolve.translations.files import WrittenTranslation
from ..frontend.resolve.translator import Message
from ..frontend.source.po import Key, PoEntry, PoFile
from ..util.grouping import grouped

_MOST_PLACES = 5
_MOST_NOTES = 3
_CANDIDATES = 12  # of the texts that have gone, so many on each side are compared with a new one
_LEAST_LIKENESS = 0.6
_NO_WRAPPING = 10**9  # so that a change to one message is a change to one line


def renewed(
    old: WrittenTranslation,
    title: str,
    messages: Iterable[Message],
    is_hidden: Callable[[str], bool],
) -> WrittenTranslation:
    """Return the file with an entry for each message.

    A changed original gets the old words, marked as out of date. One that has gone keeps them at
    the end of the file, unless it `is_hidden`.
    """
    entries = _entries(messages)
    earlier = {each.key: each for each in old.file.entries}
    gone = [e for key, e in earlier.items() if key not in entries and _has_work(e)]
    gone = [each for each in gone if not is_hidden(each.previous or each.original)]
    successors = _successors(gone, [each for key, each in entries.items() if key not in earlier])
    for key, entry in entries.items():
        if before := earlier.get(key) or successors.get(key):
            entries[key] = _carried_over(before, entry, is_hidden)
        count = old.form_count if entry.plural else 1
        forms = (*entries[key].translations, *[""] * count)[:count]
        entries[key] = replace(entries[key], translations=forms)
    used = {each.key for each in successors.values()}
    obsolete = (replace(each, is_obsolete=True) for each in gone if each.key not in used)
    return replace(old, file=PoFile(_header(old, title), (*entries.values(), *obsolete)))


def finished(translation: WrittenTranslation, title: str, messages: Iterable[Message]) -> PoFile:
    """Return a file of only those messages that are translated, without any comment."""
    entries = (
        PoEntry(each.original, each.context, each.plural, translation.done[key])
        for key, each in _entries(messages).items()
        if key in translation.done
    )
    header = PoEntry("", translations=(f"Plural-Forms: {translation.plural_forms}",))
    return PoFile(_header(replace(translation, file=PoFile(header)), title), tuple(entries))


def po_text(file: PoFile) -> str:
    """Return the file as gettext writes it."""
    header = file.header
    comments = "".join(f"# {line}".strip() + "\n" for line in header.comments)
    top = f'{comments}msgid ""\nmsgstr {normalize("".join(header.translations), width=0)}\n\n'
    current = _written(each for each in file.entries if not each.is_obsolete)
    # Babel would write these without their flags, so that old words might pass for finished ones.
    obsolete = _written(replace(e, places=(), notes=()) for e in file.entries if e.is_obsolete)
    obsolete = re.sub(r'(?m)^(?=msg|")', "#~ ", re.sub(r"(?m)^#\|", "#~|", obsolete))
    return (top + current + obsolete).removesuffix("\n")


def _entries(messages: Iterable[Message]) -> dict[Key, PoEntry]:
    """Return an entry for each different text, in the order of the files. Labels come last."""

    def order(message: Message) -> tuple[bool, str, int]:
        span = message.span
        return (False, span.file.name, span.start) if span else (True, "", 0)

    found = grouped(((each.context, each.original), each) for each in sorted(messages, key=order))
    entries = {}
    for (context, original), own in found.items():
        places = dict.fromkeys((m.span.file.name, m.span.line) for m in own if m.span)
        entries[context, original] = PoEntry(
            original,
            context,
            plural=max(each.plural for each in own),
            notes=tuple(dict.fromkeys(each.note for each in own))[:_MOST_NOTES],
            places=tuple(places)[:_MOST_PLACES],
        )
    return entries


def _has_work(entry: PoEntry) -> bool:
    return any(entry.translations) or bool(entry.comments)


def _carried_over(before: PoEntry, entry: PoEntry, is_hidden: Callable[[str], bool]) -> PoEntry:
    is_changed = (before.original, before.plural) != (entry.original, entry.plural)
    previous = before.previous if before.is_fuzzy and before.previous else before.original
    if previous != entry.original and is_hidden(previous):
        return replace(entry, comments=before.comments)
    flags = before.flags | {"fuzzy"} if is_changed and any(before.translations) else before.flags
    if before.previous == previous == entry.original:  # the original is as it was translated
        flags -= {"fuzzy"}
    return replace(
        entry,
        translations=before.translations,
        comments=before.comments,
        flags=flags,
        previous=previous if "fuzzy" in flags and previous != entry.original else "",
    )


def _successors(gone: Sequence[PoEntry], new: Sequence[PoEntry]) -> dict[Key, PoEntry]:
    """Return the entry that each new one is most likely a change of, by the new one's key."""
    by_file = grouped((_place_of(entry)[0], entry) for entry in sorted(gone, key=_place_of))
    anywhere, pairs = gone[: _CANDIDATES * 2], []
    for entry in new:
        file, line = _place_of(entry)
        others = by_file.get(file, [])
        at = bisect_left(others, (file, line), key=_place_of)
        near = others[max(0, at - _CANDIDATES) : at + _CANDIDATES]
        matcher = SequenceMatcher(None, b=_words(entry.original), autojunk=False)
        for candidate in (e for e in near or anywhere if e.context == entry.context):
            matcher.set_seq1(_words(candidate.original))
            if matcher.quick_ratio() >= _LEAST_LIKENESS and matcher.ratio() >= _LEAST_LIKENESS:
                pairs.append((-matcher.ratio(), entry.key, candidate))
    successors, taken = dict[Key, PoEntry](), set[Key]()
    for _, key, candidate in sorted(pairs, key=lambda pair: pair[:2]):
        if key not in successors and candidate.key not in taken:
            successors[key] = candidate
            taken.add(candidate.key)
    return successors


def _place_of(entry: PoEntry) -> tuple[str, int]:
    return entry.places[0] if entry.places else ("", 0)


def _words(text: str) -> Sequence[str]:
    """Return what two texts are compared by: their words, or the letters of a short one."""
    words = re.findall(r"\w+", text.lower())
    return words if len(words) > 5 else text.lower()


def _header(translation: WrittenTranslation, title: str) -> PoEntry:
    """Return the header, with any further fields that a translator's program has added."""
    settings = {
        "Project-Id-Version": title,
        "PO-Revision-Date": "",
        "Last-Translator": "",
        "Language-Team": "",
        **translation.file.settings,
        "Language": translation.file.settings.get("Language")
        or translation.language.replace("-", "_"),
        "MIME-Version": "1.0",
        "Content-Type": "text/plain; charset=UTF-8",
        "Content-Transfer-Encoding": "8bit",
        "Plural-Forms": translation.plural_forms,
    }
    lines = "".join(f"{name}: {value}\n" for name, value in settings.items())
    return replace(translation.file.header, translations=(lines,))


def _written(entries: Iterable[PoEntry]) -> str:
    catalog = Catalog()
    for entry in entries:
        message = catalog.add(
            (entry.original, entry.plural) if entry.plural else entry.original,
            entry.translations if entry.plural else "".join(entry.translations),
            entry.places,
            auto_comments=[" ".join(each.split()) for each in entry.notes],
            user_comments=entry.comments,
            previous_id=[entry.previous] if entry.previous else (),
            context=entry.context or None,
        )
        message.flags = set(entry.flags)  # Babel takes `50% of` for a format of Python's
        if entry.plural:
            catalog.mime_headers = [("Plural-Forms", f"nplurals={len(entry.translations)}")]
    write_po(out := io.BytesIO(), catalog, _NO_WRAPPING, omit_header=True, include_previous=True)
    return out.getvalue().decode()

"""Lets each translation follow its original, where a rename changes how that is written."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher

from ...diagnostics import Code, Diagnostic, SourceFile, Span
from ...diagnostics.places import Edit
from ...frontend.resolve.translations.marks import faults_of, value_key
from ...frontend.resolve.translator import Message
from ...frontend.source.po import Key, PoEntry, PoFile
from ...util.grouping import grouped
from ..changes.po_texts import po_edits
from ..changes.splicing import applied, in_order

# Code, and then each thing that a translation copies from its original.
_COPIED = re.compile(
    r"""(?x) (`+).+?\1 | \{\{\s*(?P<value>.*?)\s*\}\} | \{%\s*(?P<tag>.*?)\s*%\}
      | \[\[(?P<link>[^\[\]]*?)(?=\\?\||\]\]) | \]\(\s*(?P<address><[^<>]*>|[^\s()]+)
      | \b(?:href|src)\s*=\s*(?P<attribute>"[^"]*"|'[^']*') | \{(?P<blank>\w+)\}"""
)


@dataclass(frozen=True)
class NewOriginals:
    """How a book's messages are written after a rename."""

    successors: dict[Key, dict[str, None]]  # the new originals of each message that changes
    remaining: set[Key]  # all messages after the rename

    @classmethod
    def of(
        cls,
        before: Sequence[Message],
        after: Sequence[Message],
        file_after: Callable[[SourceFile], str],
    ) -> "NewOriginals":
        """Pair the messages by their order in each file. `file_after` gives a file's new name."""
        successors: dict[Key, dict[str, None]] = defaultdict(dict)
        later = _by_file(after, lambda file: file.name)
        for file, own in _by_file(before, file_after).items():
            for old, new in _paired(own, later.get(file, [])):
                if old != new and old[0] == new[0]:
                    successors[old][new[1]] = None
        return cls(dict(successors), {(each.context, each.original) for each in after})

    def follow(self, file: PoFile) -> tuple[list[Edit], list[Diagnostic]]:
        """Return a PO file's edits, and a warning for each translation that needs a look."""
        entries = {each.key: each for each in file.entries if not each.is_obsolete}
        edits, notes = list[Edit](), list[Diagnostic]()
        for entry in [each for key, each in entries.items() if key in self.successors]:
            is_free = entry.key not in self.remaining  # no place needs the old entry any more
            for new in (_following(entry, each) for each in self.successors[entry.key]):
                if taken := entries.get(new.key):
                    if is_free and taken.translations == new.translations:
                        edits += _removal(entry)
                        is_free = False
                    continue
                if entry.is_done and (any(faults_of(new)) or not _COPIED.search(entry.original)):
                    notes.append(_to_be_checked(entry, new))
                if not any(faults_of(new)) and (is_free or entry.is_done):
                    edits += _edits(entry, new) if is_free else [_copy(entry, new)]
                    entries[new.key], is_free = new, False
        return in_order(edits), notes


def _by_file(
    messages: Iterable[Message], name_of: Callable[[SourceFile], str]
) -> dict[str, list[Key]]:
    return grouped(
        (name_of(each.span.file) if each.span else "", (each.context, each.original))
        for each in messages
    )


def _paired(before: list[Key], after: list[Key]) -> Iterator[tuple[Key, Key]]:
    if len(before) == len(after):
        yield from zip(before, after, strict=True)
        return
    for _, i, j, k, m in SequenceMatcher(None, before, after).get_opcodes():
        if j - i == m - k:
            yield from zip(before[i:j], after[k:m], strict=True)


def _following(entry: PoEntry, original: str) -> PoEntry:
    """Return the entry for the new original, with the new formulas and link targets."""
    pairs = zip(_copied_in(entry.original), _copied_in(original), strict=False)
    spellings = {key: original[start:end] for (key, _, _), (now, start, end) in pairs if key != now}

    def respelt(text: str) -> str:
        changed = (each for each in _copied_in(text) if each[0] in spellings)
        return Edit.applied(text, [Edit(start, end, spellings[key]) for key, start, end in changed])

    return replace(entry, original=original, translations=tuple(map(respelt, entry.translations)))


def _copied_in(text: str) -> Iterator[tuple[tuple[str, str], int, int]]:
    """Yield what each copied thing is, however it is spaced, and where it starts and ends."""
    for found in _COPIED.finditer(text):
        if kind := found.lastgroup:
            words = found[kind].casefold() if kind == "link" else found[kind]
            yield (kind, value_key(words)), *found.span(kind)


def _edits(old: PoEntry, new: PoEntry) -> list[Edit]:
    forms = [span for keyword, span in old.strings.items() if keyword.startswith("msgstr")]
    texts = [(old.strings["msgid"], old.original, new.original)]
    texts += zip(forms, old.translations, new.translations, strict=True)
    return [edit for span, was, now in texts if was != now for edit in po_edits(span, was, now)]


def _lines_of(entry: PoEntry) -> Span:
    first, *_, last = entry.strings.values()
    return first.file.line_at(first.start).to(last)


def _copy(old: PoEntry, new: PoEntry) -> Edit:
    """Return the edit that adds the new entry below the old one, which other places still need."""
    lines = _lines_of(old)
    edits = (Edit(at - lines.start, to - lines.start, text) for at, to, text in _edits(old, new))
    return Edit(lines.end, lines.end, "\n\n" + applied(lines.text, edits))


def _removal(entry: PoEntry) -> list[Edit]:
    """Return the edit that undoes `_copy`. An entry with comments is left for `translate`."""
    lines = _lines_of(entry)
    is_bare = lines.file.text.endswith("\n\n", 0, lines.start)
    return [Edit(lines.start - 2, lines.end, "")] if is_bare else []


def _to_be_checked(old: PoEntry, new: PoEntry) -> Diagnostic:
    if any(faults_of(new)):
        message = "this translation cannot follow its original, which is now shown in its place"
        hint = "run `rulepress translate`, and mend it"
    else:
        message = f"`{old.original}` is now `{new.original}`, and keeps this translation"
        hint = "change it, if it no longer fits"
    return Diagnostic.warning(Code.BAD_TRANSLATION, old.span, message, hint)

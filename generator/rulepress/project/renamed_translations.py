"""Finds a name's uses in a project's PO files, and lets those files follow a rename."""

import posixpath
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from ..diagnostics import Code, Diagnostic, Kind, Refusal, Report, SourceFile, Span, Symbol
from ..editing.changes import FileChange, path_of
from ..editing.renaming import NewNames
from ..editing.renaming.translations import NewOriginals
from ..frontend.resolve.translations.files import WrittenTranslation
from ..frontend.resolve.translator import Message
from ..frontend.source.inherited import InheritedFile, is_inherited
from ..util.grouping import grouped
from .driver import Project
from .translations import written_translations


@dataclass(frozen=True)
class TranslatedBook:
    """A book's messages as they stand, and its translations of them."""

    id: str
    messages: list[Message]
    translations: list[WrittenTranslation]

    @classmethod
    def of(cls, project: Project, id: str) -> "TranslatedBook | None":
        """Return None for a book with no translation, and refuse for one that has any error."""
        language, folder = project.book_so_far(id).language, project.folders[id]
        translations = written_translations(project.sources, folder, language, faults := Report())
        if not translations and not faults.failures:
            return None
        with faults.catching():
            messages = project.translatable(id).messages(language)
        if faults.failures:
            message = f"the translations of `{id}` cannot follow a rename while it has errors"
            hint = "mend what `rulepress check` reports, broken links included"
            raise Refusal([*faults, Diagnostic.error(Code.CANNOT_RENAME, None, message, hint)])
        return cls(id, messages, translations)

    def repeats_of(self, uses: Sequence[Span]) -> Iterator[Span]:
        """Yield the places where a translation repeats one of these uses."""
        by_file = grouped((use.file.name, use) for use in uses)
        names = {
            (each.context, each.original): use.text
            for each in self.messages
            if (at := each.span) and not is_inherited(at)
            for use in by_file.get(at.file.name, ())
            if at.start < use.start < at.end and use.text in each.original
        }
        for entry in (entry for each in self.translations for entry in each.file.entries):
            if entry.is_done and entry.span and (name := names.get(entry.key)):
                start = entry.span.start + max(0, entry.span.text.find(name))
                yield Span(entry.span.file, start, start + len(name))

    def following(
        self, renamed: Project, names: NewNames, moves: Mapping[str, str]
    ) -> Iterator[tuple[FileChange, list[Diagnostic]]]:
        """Yield each PO file's change, with warnings, for the project as the rename leaves it."""

        def file_after(file: SourceFile) -> str:
            if not isinstance(file, InheritedFile) or not file.definition:
                return moves.get(file.name, file.name)
            id = names.after(Symbol(Kind.DEFINITION, file.definition, book=self.id)).name
            return f"{posixpath.dirname(file.name)}/{id}.yaml"

        after = renamed.translatable(self.id).messages(renamed.book_so_far(self.id).language)
        originals = NewOriginals.of(self.messages, after, file_after)
        for translation in self.translations:
            edits, notes = originals.follow(translation.file)
            if span := next((each.span for each in translation.file.entries), None):
                yield FileChange(path_of(renamed.sources, span.file.name), span.file, edits), notes

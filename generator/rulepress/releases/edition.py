"""An edition of a book, which is a release or the draft, and when two of them are the same."""

import datetime
import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from ..frontend.resolve.pages.aliases import Aliases
from ..frontend.source.written_form import WrittenForm
from ..model import Book, MarkdownExtension
from ..model.used_books import DRAFT as DRAFT
from .status import Withdrawal
from .versions import Version

LATEST = "latest"


@dataclass(frozen=True)
class SourceLinks:
    """Where pages, by path, and tables, by id, can be edited: an address for each file's name."""

    pages: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    tables: Mapping[str, Mapping[str, str]] = field(default_factory=dict)


@dataclass(frozen=True)
class Translation:
    """An edition's book in another language, which is made or read only when it is asked for."""

    content: Callable[[], Book] | None = field(repr=False, compare=False)
    messages: Callable[[], bytes] | None = field(repr=False, compare=False)  # as a PO file
    source: str = field(default="", repr=False)  # a digest of the author's own PO file

    def __reduce__(self) -> tuple[object, ...]:
        return Translation, (None, None, self.source)  # a worker is given each book that it builds


@dataclass(frozen=True)
class Original:
    """The edition that a hack is made from, which a release of the hack holds a copy of."""

    id: str
    version: Version | None
    digest: str
    content: Book | Callable[[], Book] = field(repr=False, compare=False)
    # A translated hack is compared with its original in the words that both were written in.
    untranslated_hack: Book | Callable[[], Book] | None = field(
        default=None, repr=False, compare=False
    )

    @cached_property
    def book(self) -> Book:
        return self.content if isinstance(self.content, Book) else self.content()

    @property
    def name(self) -> str:
        return f"{self.id}@{self.version}" if self.version else self.id


@dataclass(frozen=True)
class Edition:
    """A book as released, or, with no version, as its sources stand."""

    content: Book | Callable[[], Book]  # a release may be read only once it is needed
    files: Mapping[str, Path]
    version: Version | None = None
    # The version of each other book that its links lead to.
    linked_versions: Mapping[str, str] = field(default_factory=dict)
    follows: Version | None = None  # the release that it is compared with
    date: datetime.date | None = None
    notes: str = ""  # Markdown
    seal: str = ""  # of a release, which covers all of the above but amended notes
    withdrawal: Withdrawal | None = None
    project_extensions: tuple[MarkdownExtension, ...] = ()  # those that mkdocs.yml lists today
    translations: Mapping[str, Translation] = field(default_factory=dict)  # by language
    language: str = ""  # of the translation that this is, if it is one
    source_links: SourceLinks = field(default_factory=SourceLinks)
    original: Original | None = None  # if it is a hack
    is_format_1: bool = False
    aliases: Aliases = field(default_factory=dict)  # only the search reads these
    # What a hack of it starts from. An older release has none, and a draft gets one to be released.
    written_form: Callable[[], WrittenForm] | None = field(default=None, repr=False, compare=False)

    @cached_property
    def book(self) -> Book:
        return self.content if isinstance(self.content, Book) else self.content()

    @property
    def digest(self) -> str:
        return self.seal or self.book.digest

    @property
    def name(self) -> str:
        return str(self.version or DRAFT)

    def in_language(self, language: str) -> "Edition":
        """Return one of its translations as an edition, which has the same name and files."""
        content = self.translations[language].content
        assert content
        seal = self.seal and f"{self.seal} {language}"
        original = self.original and replace(self.original, untranslated_hack=self.content)
        book = content if seal else content()
        return replace(self, content=book, seal=seal, language=language, original=original)

    def book_with_line_ends_of(self, other: "Edition") -> Book:
        """Return its book, taking a file for `other`'s if the two differ only in line ends.

        Git changes line ends on checkout, so they are no edit.
        """
        own, theirs = self.book.files, other.book.files
        alike = {
            address: theirs[address]
            for address in own.keys() & theirs.keys()
            if own[address] != theirs[address]
            and with_lf(self.files[address].read_bytes())
            == with_lf(other.files[address].read_bytes())
        }
        return replace(self.book, files={**own, **alike}) if alike else self.book


def same_book(one: Book, other: Book) -> bool:
    """Return whether the books would be stored alike. Equality alone ignores a mapping's order."""
    from .schema.writing import book_to_json  # slow to load

    return one == other and json.dumps(book_to_json(one)) == json.dumps(book_to_json(other))


def with_lf(content: bytes) -> bytes:
    """Return a text with Unix line ends. As for Git, what holds a zero byte is no text."""
    return content if b"\0" in content else content.replace(b"\r\n", b"\n")

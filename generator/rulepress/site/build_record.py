"""What the cache holds of a built edition, so that the next build does only what has changed."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Self

from ..util.recording import Reads
from .engines.blocks import Heading
from .engines.stencils import Stencil
from .search import Passage


@dataclass
class PageRecord:
    """A built page. Its text is kept nowhere but in its file, from which it can be cut again."""

    text_reads: list[int]  # by their numbers in the edition's `ReadList`
    meta_reads: list[int]
    meta_key: str
    frame_key: str
    text_span: tuple[int, int] | None  # None if a template has altered the text
    headings: list[Heading]


class ReadList:
    """The reads of all an edition's pages. Each is held once, under a number."""

    def __init__(self, reads: Iterable[tuple[str, str] | None] = ()) -> None:
        self.entries = list(reads)  # None where a number is free
        self._numbers = {each[0]: at for at, each in enumerate(self.entries) if each}
        self._free = [at for at, each in enumerate(self.entries) if not each]

    @property
    def reads(self) -> Reads:
        return dict(filter(None, self.entries))

    def numbers_of(self, routes: Iterable[str]) -> set[int]:
        return {self._numbers[route] for route in routes}

    def add(self, reads: Reads) -> list[int]:
        """Hold these reads in place of any by the same routes, and return their numbers."""
        for route in (each for each in reads if each not in self._numbers):
            if not self._free:
                self._free.append(len(self.entries))
                self.entries.append(None)
            self._numbers[route] = self._free.pop()
        numbers = [self._numbers[route] for route in reads]
        for number, read in zip(numbers, reads.items(), strict=True):
            self.entries[number] = read
        return numbers

    def keep_only(self, numbers: set[int]) -> None:
        for route in [route for route, number in self._numbers.items() if number not in numbers]:
            self._free.append(self._numbers.pop(route))
            self.entries[self._free[-1]] = None


@dataclass
class BuildRecord:
    settings_key: str = ""
    shared_frame_key: str = ""
    all_frames_key: str = ""
    reads: ReadList = field(default_factory=ReadList)
    pages: dict[str, PageRecord] = field(default_factory=dict)
    script_reads: list[int] | None = None
    built: dict[str, str] = field(default_factory=dict)  # the digests of the engine's files
    added: dict[str, str] = field(default_factory=dict)  # and those of the others
    scripts: list[str] = field(default_factory=list)  # those of the added files that are scripts
    passages: dict[str, list[Passage]] = field(default_factory=dict)  # with `words`, its index
    words: dict[str, str] = field(default_factory=dict)
    stencils: dict[str, Stencil] = field(default_factory=dict)  # only a preview keeps these

    @classmethod
    def from_json(cls, values: dict[str, Any]) -> Self:
        pages = {path: PageRecord(*each) for path, each in values["pages"].items()}
        return cls(**{**values, "pages": pages, "reads": ReadList(values["reads"])})

    def as_json(self) -> dict[str, Any]:
        pages = {path: list(vars(each).values()) for path, each in self.pages.items()}
        return {**vars(self), "pages": pages, "reads": self.reads.entries, "stencils": {}}

    def forget_unused_reads(self) -> None:
        used = {*(self.script_reads or ())}
        for page in self.pages.values():
            used.update(page.text_reads, page.meta_reads)
        self.reads.keep_only(used)

    @property
    def files(self) -> dict[str, str]:
        """Return the digest of each of the edition's files, by its address."""
        return self.built | self.added

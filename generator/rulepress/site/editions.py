"""Brings one edition's folder up to date, building only the pages that have changed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from ..diagnostics import Progress
from ..releases import Edition
from ..util.cache import Cache
from ..util.choices import Engine
from .downloads import Download
from .engines.with_mkdocs import run_mkdocs
from .engines.with_zensical import run_zensical
from .errata.files import forward_files
from .keys import Keys
from .offline import manifest_of
from .output import Output, Part
from .search import Entry, Index, entries_of
from .staging import Stage
from .workers import Crew

_PAGES_AT_ONCE = 2_000  # which bounds the memory that a build needs


@dataclass
class _Record:
    """What the cache holds of a built edition."""

    key: str = ""
    frame: str = ""
    pages: dict[str, str] = field(default_factory=dict)  # their keys
    built: dict[str, str] = field(default_factory=dict)  # the digests of the engine's files
    added: dict[str, str] = field(default_factory=dict)  # and those of the others
    entries: dict[str, list[str]] = field(default_factory=dict)  # with `words`, its search index
    words: dict[str, str] = field(default_factory=dict)


class _Share(NamedTuple):
    digests: dict[str, str]  # by address
    entries: dict[str, list[Entry]]  # by page


@dataclass(frozen=True)
class _Work:
    """Builds and writes some of an edition's pages, in this process or another."""

    stage: Stage
    part: Part
    engine: Engine
    theme: Path
    cache: Cache
    needs_theme: bool

    def __call__(self, paths: Sequence[str], is_first: bool) -> _Share:
        stage, pages = self.stage, {path: self.stage.page(path) for path in paths}
        staged, with_theme = stage.project(pages), self.needs_theme and is_first
        if self.engine is Engine.ZENSICAL:
            files = run_zensical(staged, self.theme)
        else:
            files = run_mkdocs(
                staged, self.theme, stage.settings, self.cache, with_theme=with_theme
            )
        # Hosts use the shelf's 404 page, and a draft is not for search engines.
        for unwanted in ["404.html"] if stage.edition.version else ["404.html", "sitemap.xml"]:
            files.pop(unwanted, None)
        written = stage.edition.book.page_at  # search finds what a generated page holds at its home
        searched = (path for path in paths if path in written)
        entries = {
            path: entries_of(pages[path].html, path, written[path].title) for path in searched
        }
        return _Share(self.part.write(files, {}), entries)


@dataclass(frozen=True)
class EditionBuilder:
    engine: Engine
    theme: Path  # the folder of the theme with the project's own templates
    setting: str  # the key of all that goes into an edition besides books
    downloads_of: Callable[[Edition], list[Download]]
    crew: Crew
    cache: Cache
    progress: Progress

    def build(self, stage: Stage, output: Output) -> None:
        addresses = stage.shelved.folders_of(stage.edition)
        part = output.part(addresses)
        if part.key == Keys(stage, self.setting).edition:
            return
        stage = replace(stage, downloads=self.downloads_of(stage.edition))
        keys, name = Keys(stage, self.setting), f"{stage.id} {stage.edition.name}"
        record = _Record(**self.cache.get(name) or {})
        frame = keys.frame if self.engine is Engine.MKDOCS else keys.edition  # Zensical builds all
        if (record.key, record.frame) != (part.key, frame):
            part.clear()
            record = _Record(frame=frame, entries={path: [] for path in stage.paths})
        self._build_pages(stage, keys, part, record, name)
        self._add_files(stage, part, record)
        record.key = keys.edition
        self.cache.put(name, vars(record))
        output.record(addresses, keys.edition)

    def _build_pages(
        self, stage: Stage, keys: Keys, part: Part, record: _Record, name: str
    ) -> None:
        earlier, record.pages = record.pages, {path: keys.page(path) for path in stage.paths}
        changed = [path for path, key in record.pages.items() if key != earlier.get(path)]
        by_page = self.engine is Engine.MKDOCS
        entries: dict[str, list[Entry]] = {}
        step = _PAGES_AT_ONCE if by_page else len(changed)
        for start in range(0, len(changed), step):
            self.progress(f"Building the pages of {name}", start, len(changed))
            work = _Work(stage, part, self.engine, self.theme, self.cache, not record.built)
            paths = changed[start : start + step]
            for share in self.crew.share(work, paths) if by_page else [work(paths, True)]:
                record.built |= share.digests
                entries |= share.entries
        Index(record.entries, record.words).update(entries)

    def _add_files(self, stage: Stage, part: Part, record: _Record) -> None:
        """A book's own file never replaces a page, or the theme's script."""
        edition, held = stage.edition, record.added
        index = Index(record.entries, record.words).files()
        texts = stage.scripts() | {f"search/{name}": text for name, text in index.items()}
        texts |= forward_files(edition, stage.shelved, stage.theme)
        added = part.write({address: text.encode() for address, text in texts.items()}, held)
        for address, path in edition.files.items():
            if address not in record.built and address not in added:
                if held.get(address) != (digest := edition.book.files[address]):
                    part.write({address: path.read_bytes()}, {})
                added[address] = digest
        added |= part.write(manifest_of(record.built | added), held)
        # These come after the manifest, since an offline copy leaves them out.
        added |= part.write({each.address: each.content for each in stage.downloads}, held)
        part.remove(held.keys() - added.keys())
        record.added = added

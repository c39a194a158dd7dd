"""The builder of one edition's folder, which builds only the pages that have changed."""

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
from .engines.with_plugins import Plugins
from .engines.with_zensical import run_zensical
from .extra_files import redirect_files
from .keys import CacheKeys
from .offline import write_offline_files
from .output import EditionFolder, NextSite
from .search import Passage, SearchIndex, WeightedWords, passages_of, weighted_words
from .staging import StagedEdition
from .workers import WorkerPool

_PAGES_AT_ONCE = 2_000  # which bounds the memory that a build needs


@dataclass
class _BuildRecord:
    """What the cache holds of a built edition."""

    key: str = ""
    frame: str = ""
    pages: dict[str, str] = field(default_factory=dict)  # their keys
    built: dict[str, str] = field(default_factory=dict)  # the digests of the engine's files
    added: dict[str, str] = field(default_factory=dict)  # and those of the others
    passages: dict[str, list[Passage]] = field(default_factory=dict)  # with `words`, its index
    words: dict[str, str] = field(default_factory=dict)


class _BuiltBatch(NamedTuple):
    digests: dict[str, str]  # by address
    passages: dict[str, dict[Passage, WeightedWords]]  # by page


@dataclass(frozen=True)
class _PageBuilder:
    """A job that builds and writes some of an edition's pages, in this process or another."""

    stage: StagedEdition
    folder: EditionFolder
    engine: Engine
    theme: Path
    cache: Cache
    needs_theme: bool
    plugins: Plugins | None

    def __call__(self, paths: Sequence[str], is_first: bool) -> _BuiltBatch:
        stage, pages = self.stage, {path: self.stage.page(path) for path in paths}
        staged, with_theme = stage.project(pages), self.needs_theme and is_first
        if self.engine is Engine.ZENSICAL:
            files = run_zensical(staged, self.theme)
        elif built := self.plugins and self.plugins.run_mkdocs(staged, self.theme):
            files = built
        else:
            files = run_mkdocs(staged, self.theme, stage.settings, self.cache, with_theme)
        # Hosts use the book list's 404 page, and a draft is not for search engines.
        for unwanted in ["404.html"] if stage.edition.version else ["404.html", "sitemap.xml"]:
            files.pop(unwanted, None)
        written = stage.edition.book.page_at  # search finds what a generated page holds at its home
        found = {
            p: passages_of(pages[p].html, written[p], stage.places) for p in paths if p in written
        }
        passages = {path: {each: weighted_words(each) for each in found[path]} for path in found}
        return _BuiltBatch(self.folder.write(files, {}), passages)


@dataclass(frozen=True)
class EditionBuilder:
    engine: Engine
    theme: Path  # the folder of the theme with the project's own templates
    settings_key: str  # the key of all that goes into an edition besides books
    downloads_of: Callable[[Edition], list[Download]]
    pool: WorkerPool
    cache: Cache
    progress: Progress
    plugins: Plugins | None

    @property
    def _builds_by_page(self) -> bool:
        """Return whether pages can be built apart. Zensical and plugins take all at once."""
        return self.engine is Engine.MKDOCS and not self.plugins

    def build(self, stage: StagedEdition, output: NextSite, addresses: Sequence[str]) -> None:
        folder = output.edition_folder(addresses)
        if folder.key == CacheKeys(stage, self.settings_key).edition:
            return
        stage = replace(stage, downloads=self.downloads_of(stage.edition))
        keys, name = CacheKeys(stage, self.settings_key), f"{stage.id} {stage.edition.name}"
        record = _BuildRecord(**self.cache.get(name) or {})
        frame = keys.frame if self._builds_by_page else keys.edition
        if (record.key, record.frame) != (folder.key, frame):
            folder.clear()
            record = _BuildRecord(frame=frame, passages={path: [] for path in stage.paths})
        index = SearchIndex(record.passages, record.words)
        index.update(self._build_pages(stage, keys, folder, record, name))
        self._add_files(stage, folder, record, index.files(stage.edition.book.language))
        record.key = keys.edition
        self.cache.put(name, vars(record))
        output.record(addresses, keys.edition)

    def _build_pages(
        self,
        stage: StagedEdition,
        keys: CacheKeys,
        folder: EditionFolder,
        record: _BuildRecord,
        name: str,
    ) -> dict[str, dict[Passage, WeightedWords]]:
        """Build the pages that have changed, and return what a search can find on each."""
        earlier, record.pages = record.pages, {path: keys.page(path) for path in stage.paths}
        changed = [path for path, key in record.pages.items() if key != earlier.get(path)]
        by_page = self._builds_by_page
        passages: dict[str, dict[Passage, WeightedWords]] = {}
        step = _PAGES_AT_ONCE if by_page else len(changed)
        for start in range(0, len(changed), step):
            self.progress(f"Building the pages of {name}", start, len(changed))
            work = _PageBuilder(
                stage, folder, self.engine, self.theme, self.cache, not record.built, self.plugins
            )
            paths = changed[start : start + step]
            for batch in self.pool.map(work, paths) if by_page else [work(paths, True)]:
                record.built |= batch.digests
                passages |= batch.passages
        return passages

    def _add_files(
        self,
        stage: StagedEdition,
        folder: EditionFolder,
        record: _BuildRecord,
        index: dict[str, str],
    ) -> None:
        """Write the files beside the pages. A book's own file never replaces a page or a script."""
        edition, held = stage.edition, record.added
        texts = stage.scripts() | {f"search/{name}": text for name, text in index.items()}
        texts |= redirect_files(edition, stage.site_book, stage.theme)
        added = folder.write({address: text.encode() for address, text in texts.items()}, held)
        for address, path in edition.files.items():
            if address not in record.built and address not in added:
                if held.get(address) != (digest := edition.book.files[address]):
                    folder.write({address: path.read_bytes()}, {})
                added[address] = digest
        added |= write_offline_files(folder, edition.name, record.built | added, held)
        # These come last, since an offline copy leaves them out.
        added |= folder.write({each.address: each.content for each in stage.downloads}, held)
        folder.remove(held.keys() - added.keys())
        record.added = added

"""The job that builds and writes some of an edition's pages, in this process or another."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from ..util.cache import Cache
from ..util.choices import Engine
from ..util.hashing import digest, key_of
from ..util.html import parse_html
from ..util.recording import Fingerprints, Recorder
from .build_record import PageRecord, ReadList
from .engines.blocks import Article, article_of
from .engines.staged import StagedPage, StagedProject, built_file_of, encoded
from .engines.stencils import Stencil, framed
from .engines.with_mkdocs import run_mkdocs
from .engines.with_plugins import Plugins
from .engines.with_zensical import run_zensical
from .keys import FrameKeys, recorder_of
from .output import EditionFolder
from .search import Passage, WeightedWords, passages_of, weighted_words
from .settings import Settings
from .staging import StagedEdition

_PAGES_AT_ONCE = 400  # which bounds the memory that a build needs


@dataclass(frozen=True)
class Renderer:
    """What puts the theme's frame around pages."""

    engine: Engine
    theme: Path  # the folder of the theme with the project's own templates
    cache: Cache
    plugins: Plugins | None

    @property
    def builds_by_page(self) -> bool:
        """Return whether pages can be built apart. Zensical and plugins take all at once."""
        return self.engine is Engine.MKDOCS and not self.plugins

    def run(self, staged: StagedProject, settings: Settings, with_theme: bool) -> dict[str, bytes]:
        """Return the built pages by address, and all the other files too if `with_theme`."""
        if self.engine is Engine.ZENSICAL:
            return run_zensical(staged, self.theme)
        if built := self.plugins and self.plugins.run_mkdocs(staged, self.theme):
            return built
        return run_mkdocs(staged, self.theme, settings, self.cache, with_theme)


class BuiltBatch(NamedTuple):
    digests: dict[str, str]  # by address
    pages: dict[str, PageRecord]
    reads: ReadList  # by which those pages' reads are numbered
    passages: dict[str, dict[Passage, WeightedWords]]  # of each page whose text was rendered


@dataclass(frozen=True)
class PageBuilder:
    stage: StagedEdition
    config: Mapping[str, Any]
    folder: EditionFolder
    renderer: Renderer
    kept: Mapping[str, PageRecord]  # the pages that need at most a new frame
    held: Mapping[str, str]  # the digests of the files that are in the folder
    needs_theme: bool
    fingerprints: Fingerprints
    stencils: dict[str, Stencil]

    def __call__(self, paths: Iterable[str], is_first: bool) -> BuiltBatch:
        batch = BuiltBatch({}, {}, ReadList(), {})
        recorder = recorder_of(self.stage, self.fingerprints)
        frames = FrameKeys(self.stage, self.config)
        staged = ((path, self._staged(path, recorder, frames, batch)) for path in paths)
        changed = ((path, page) for path, page in staged if page)
        most = _PAGES_AT_ONCE if self.renderer.builds_by_page else None
        with_theme = self.needs_theme and is_first
        while (pages := dict(islice(changed, most))) or with_theme:
            files = self._built(pages, frames, with_theme)
            for path, page in pages.items():
                text = encoded(page.article.html)
                if (start := files.get(built_file_of(path), b"").find(text)) >= 0:
                    batch.pages[path].text_span = start, start + len(text)
            batch.digests.update(self.folder.write(files, self.held))
            with_theme = False
        return batch

    def _staged(
        self, path: str, recorder: Recorder[StagedEdition], frames: FrameKeys, batch: BuiltBatch
    ) -> StagedPage | None:
        """Note the page in the batch, and return it unless its file would stay as it is."""
        (meta, meta_key), meta_reads = recorder.run(partial(_meta_of, path))
        links = self.stage.version_links(path)
        frame = batch.reads.add(meta_reads), meta_key, frames.of(path, meta_key, links)
        kept = self.kept.get(path)
        if kept and kept.frame_key == frame[-1]:
            batch.pages[path] = PageRecord([], *frame, kept.text_span, kept.headings)
            return None
        if kept and (article := self._built_article(path, kept)):
            batch.pages[path] = PageRecord([], *frame, None, kept.headings)
            return StagedPage(meta | links, "", article)
        (html, article, found), text_reads = recorder.run(partial(_text_of, path))
        batch.passages[path] = {each: weighted_words(each) for each in found}
        batch.pages[path] = PageRecord(batch.reads.add(text_reads), *frame, None, article.headings)
        return StagedPage(meta | links, html, article)

    def _built(
        self, pages: Mapping[str, StagedPage], frames: FrameKeys, with_theme: bool
    ) -> dict[str, bytes]:
        def run(staged: StagedProject, with_theme: bool) -> dict[str, bytes]:
            return self.renderer.run(staged, self.stage.settings, with_theme)

        is_release = bool(self.stage.edition.version)
        staged = StagedProject(self.config, self.stage.paths, pages)
        if self.renderer.builds_by_page and not frames.shows_whole_nav:
            files = framed(staged, frames.places, run, self.stencils, with_theme)
        else:
            files = run(staged, with_theme)
        # Hosts use the book list's 404 page, and a draft is not for search engines.
        for unwanted in ["404.html"] if is_release else ["404.html", "sitemap.xml"]:
            files.pop(unwanted, None)
        return files

    def _built_article(self, path: str, record: PageRecord) -> Article | None:
        """Return the text in a page's file, unless a worker has replaced that and then failed."""
        assert record.text_span
        with suppress(FileNotFoundError):
            content = self.folder.read(name := built_file_of(path))
            if digest(content) == self.held[name]:
                return Article(content[slice(*record.text_span)].decode(), record.headings)
        return None


def _meta_of(path: str, stage: StagedEdition) -> tuple[dict[str, object], str]:
    """Return a page's `meta` with its key, since working that out reads all that it holds."""
    meta = stage.meta(path)
    return meta, key_of(meta)[:16]


def _text_of(path: str, stage: StagedEdition) -> tuple[str, Article, list[Passage]]:
    html, written = stage.text(path), stage.edition.book.page_at.get(path)
    root = parse_html(html)
    # Search finds what a generated page holds at its home.
    passages = passages_of(root, written, stage.search_context) if written else []
    return html, article_of(root), passages

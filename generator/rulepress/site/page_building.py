"""The job that builds and writes some of an edition's pages, in this process or another."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from ..util.cache import Cache
from ..util.choices import Engine
from ..util.hashing import key_of
from ..util.html import parse_html
from ..util.recording import Fingerprints, Reads
from .build_record import PageRecord, ReadList
from .engines.blocks import Article, article_of
from .engines.staged import StagedPage, StagedProject, built_file_of, encoded
from .engines.with_mkdocs import run_mkdocs
from .engines.with_plugins import Plugins
from .engines.with_zensical import run_zensical
from .keys import FrameKeys, recorder_of
from .output import EditionFolder
from .search import Passage, WeightedWords, passages_of, weighted_words
from .settings import Settings
from .staging import StagedEdition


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
    kept: Mapping[str, PageRecord]  # the pages that need only a new frame
    held: Mapping[str, str]  # the digests of the files that are in the folder
    needs_theme: bool
    fingerprints: Fingerprints

    def __call__(self, paths: Sequence[str], is_first: bool) -> BuiltBatch:
        stage, batch = self.stage, BuiltBatch({}, {}, ReadList(), {})
        recorder, frames = recorder_of(stage, self.fingerprints), FrameKeys(stage, self.config)
        pages: dict[str, StagedPage] = {}
        for path in paths:
            text_reads: Reads = {}
            if path in self.kept:
                html, article = "", self._built_article(path)
            else:
                (html, article, found), text_reads = recorder.run(partial(_text_of, path))
                batch.passages[path] = {each: weighted_words(each) for each in found}
            (meta, meta_key), meta_reads = recorder.run(partial(meta_of, path))
            pages[path] = StagedPage({**meta, **stage.version_links(path)}, html, article)
            numbers = batch.reads.add(text_reads), batch.reads.add(meta_reads)
            frame_key = frames.of(path, meta_key)
            batch.pages[path] = PageRecord(*numbers, meta_key, frame_key, None, article.headings)
        staged, with_theme = (
            StagedProject(self.config, stage.paths, pages),
            self.needs_theme and is_first,
        )
        if self.renderer.builds_by_page and not (with_theme or frames.shows_whole_nav):
            staged = staged.narrowed()
        files = self.renderer.run(staged, stage.settings, with_theme)
        # Hosts use the book list's 404 page, and a draft is not for search engines.
        for unwanted in ["404.html"] if stage.edition.version else ["404.html", "sitemap.xml"]:
            files.pop(unwanted, None)
        for path, page in pages.items():
            text = encoded(page.article.html)
            if (start := files.get(built_file_of(path), b"").find(text)) >= 0:
                batch.pages[path].text_span = start, start + len(text)
        batch.digests.update(self.folder.write(files, self.held))
        return batch

    def _built_article(self, path: str) -> Article:
        record = self.kept[path]
        assert record.text_span
        text = self.folder.read(built_file_of(path))[slice(*record.text_span)]
        return Article(text.decode(), record.headings)


def meta_of(path: str, stage: StagedEdition) -> tuple[dict[str, object], str]:
    """Return a page's `meta` with its key, since working that out reads all that it holds."""
    meta = stage.meta(path)
    return meta, key_of(meta)[:16]


def _text_of(path: str, stage: StagedEdition) -> tuple[str, Article, list[Passage]]:
    html, written = stage.text(path), stage.edition.book.page_at.get(path)
    root = parse_html(html)
    # Search finds what a generated page holds at its home.
    passages = passages_of(root, written, stage.places) if written else []
    return html, article_of(root), passages

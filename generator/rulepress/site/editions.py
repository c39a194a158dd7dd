"""Builds one edition's files, and takes the pages that have not changed from the last build."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from ..cache import Cache, key_of
from ..files import digest
from .crew import Crew
from .engines import Engine, output_of
from .engines.with_mkdocs import run_mkdocs
from .engines.with_zensical import run_zensical
from .search import Entry, entries_of, index_files
from .staging import Stage

Progress = Callable[[str, int, int], None]  # a step, and how many of how many are done


class _Record(NamedTuple):
    """What the cache holds of a built page."""

    key: str
    digest: str
    entries: list[Entry]


class _Share(NamedTuple):
    files: dict[str, bytes]
    records: dict[str, _Record]  # by page


@dataclass(frozen=True)
class EditionBuilder:
    engine: Engine
    theme: Path  # the folder of the theme with the project's own templates
    theme_key: str
    crew: Crew
    cache: Cache
    progress: Progress

    def build(self, stage: Stage, previous: Path) -> dict[str, bytes]:
        """Its pages, theme and search index. `previous` is its folder in the last site."""
        name, paths = f"{stage.edition.book.id} {stage.edition.name}", stage.paths
        setting = key_of(self.engine, self.theme_key, stage.config)
        by_page = self.engine is Engine.MKDOCS  # Zensical builds a whole project or nothing
        earlier_setting, earlier = self.cache.get(name) or (None, {})
        is_reusable = by_page and earlier_setting == setting
        files, records = _unchanged(stage, earlier if is_reusable else {}, previous)
        changed = [path for path in paths if path not in records]
        self.progress(f"Building the pages of {name}", len(records), len(paths))
        work = partial(_build_share, stage, self.engine, self.theme)
        for share in self.crew.share(work, changed) if by_page else [work(changed, True)]:
            files |= share.files
            records |= share.records
        if changed:
            self.cache.put(name, [setting, records])
        self.progress(f"Writing {name}", 0, 0)
        index = index_files([entry for path in paths for entry in records[path].entries])
        texts = stage.scripts() | {f"search/{name}": text for name, text in index.items()}
        return files | {address: text.encode() for address, text in texts.items()}


def _unchanged(stage: Stage, earlier: dict[str, Any], previous: Path) -> _Share:
    share = _Share({}, {})
    for path in (path for path in stage.paths if path in earlier):
        key, page_digest, entries = earlier[path]
        page = previous / output_of(path)
        html = page.read_bytes() if page.is_file() else b""
        if digest(html) == page_digest and stage.key(path) == key:
            share.files[output_of(path)] = html
            share.records[path] = _Record(key, page_digest, [Entry(*each) for each in entries])
    return share


def _build_share(
    stage: Stage, engine: Engine, theme: Path, paths: Sequence[str], with_theme: bool
) -> _Share:
    pages = {path: stage.page(path) for path in paths}
    staged = stage.project(pages)
    if engine is Engine.ZENSICAL:
        files = run_zensical(staged, theme)
    else:
        files = run_mkdocs(staged, theme, stage.settings, with_theme=with_theme)
    written = stage.edition.book.page_at  # search finds what a generated page holds at its home
    records = {}
    for path, page in pages.items():
        entries = entries_of(page.html, path, written[path].title) if path in written else []
        records[path] = _Record(stage.key(path), digest(files[output_of(path)]), entries)
    return _Share(files, records)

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


class _Share(NamedTuple):
    files: dict[str, bytes]
    entries: dict[str, list[Entry]]  # by page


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
        name = f"{stage.edition.book.id} {stage.edition.name}"
        setting = key_of(self.engine, self.theme_key, stage.config)
        keys = {path: key_of(setting, stage.key(path)) for path in stage.paths}
        # Zensical builds a whole project or nothing.
        earlier = (self.cache.get(name) or {}) if self.engine is Engine.MKDOCS else {}
        files, entries = _unchanged(keys, earlier, previous)
        changed = [path for path in stage.paths if path not in entries]
        self.progress(f"Building the pages of {name}", len(keys) - len(changed), len(keys))
        work = partial(_build_share, stage, self.engine, self.theme)
        shares = (
            self.crew.share(work, changed)
            if self.engine is Engine.MKDOCS
            else [work(changed, True)]
        )
        for share in shares:
            files |= share.files
            entries |= share.entries
        if changed:
            digests = {path: digest(files[output_of(path)]) for path in keys}
            self.cache.put(
                name, {path: [keys[path], digests[path], entries[path]] for path in keys}
            )
        self.progress(f"Writing {name}", 0, 0)
        index = index_files([entry for path in keys for entry in entries[path]])
        texts = stage.scripts() | {f"search/{name}": text for name, text in index.items()}
        return files | {address: text.encode() for address, text in texts.items()}


def _unchanged(keys: dict[str, str], earlier: dict[str, Any], previous: Path) -> _Share:
    share = _Share({}, {})
    for path, (key, page_digest, entries) in earlier.items():
        page = previous / output_of(path)
        if (
            keys.get(path) == key
            and page.is_file()
            and digest(html := page.read_bytes()) == page_digest
        ):
            share.files[output_of(path)] = html
            share.entries[path] = [Entry(*entry) for entry in entries]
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
    entries = {
        path: entries_of(page.html, path, written[path].title) if path in written else []
        for path, page in pages.items()
    }
    return _Share(files, entries)

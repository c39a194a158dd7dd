"""The builder of one edition's folder, which builds only the pages that have changed."""

from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

from ..diagnostics import Progress
from ..releases import Edition
from ..util.cache import Cache
from ..util.recording import Fingerprints, Reads
from .build_record import BuildRecord, PageRecord
from .downloads import Download
from .engines.staged import built_file_of
from .extra_files import redirect_files
from .keys import FrameKeys, beyond_edition, edition_key, recorder_of
from .offline import is_offline_file, write_offline_files
from .output import EditionFolder, NextSite, key_of_files
from .page_building import BuiltBatch, PageBuilder, Renderer
from .search import Passage, SearchIndex, WeightedWords
from .session import Session
from .staging import StagedEdition
from .workers import WorkerPool

_FRAMES_PER_TEXT = 10  # so many pages get a new frame in the time that one's text takes


@dataclass(frozen=True)
class EditionBuilder:
    renderer: Renderer
    settings_key: str  # the key of all that goes into an edition besides books
    downloads_of: Callable[[Edition], list[Download]]
    pool: WorkerPool
    cache: Cache
    progress: Progress
    session: Session | None

    @cached_property
    def fingerprints(self) -> Fingerprints:
        return self.session.fingerprints if self.session else Fingerprints()

    def build(self, stage: StagedEdition, output: NextSite, addresses: Sequence[str]) -> None:
        folder, name = output.edition_folder(addresses), addresses[0]
        key = edition_key(stage, self.settings_key, self.fingerprints)
        # This is kept apart from the record, which is too large to read for every old release.
        last = self.cache.get(f"built {name}")
        is_same = last and (last["key"], last["files"]) == (key, folder.key)
        if is_same and not recorder_of(stage, self.fingerprints).changed(last["reads"]):
            return
        stage = replace(stage, downloads=self.downloads_of(stage.edition))
        record = self._record_of(name, folder)
        update, earlier = _Update(self, stage, folder, record), dict(record.built)
        update.build_pages()
        session = None if stage.edition.version else self.session
        if session and session.show_pages and earlier:
            written = {
                at: folder.read(at) for at, now in record.built.items() if now != earlier.get(at)
            }
            for address in addresses:
                session.show_pages(address, written, record.built)
        reads = update.finish()
        files = key_of_files(record.files)
        if session:
            session.drafts[name] = record
        else:
            self.cache.put(f"record {name}", record.as_json())
        self.cache.put(f"built {name}", {"key": key, "files": files, "reads": reads})
        output.record(addresses, files)

    def _record_of(self, name: str, folder: EditionFolder) -> BuildRecord:
        """Return the record of what is in the folder, which is emptied if that is of no use."""
        record = self.session.drafts.pop(name, None) if self.session else None
        if folder.key and self.renderer.builds_by_page:
            if not record and (stored := self.cache.get(f"record {name}")):
                record = BuildRecord.from_json(stored)
            is_same = record and record.settings_key == self.settings_key
            if record and is_same and key_of_files(record.files) == folder.key:
                return record
        folder.clear()
        return BuildRecord(self.settings_key)


class _Update:
    """Brings an edition's folder and its record up to date."""

    def __init__(
        self,
        builder: EditionBuilder,
        stage: StagedEdition,
        folder: EditionFolder,
        record: BuildRecord,
    ) -> None:
        self._builder, self._stage, self._folder, self._record = builder, stage, folder, record
        self._recorder = recorder_of(stage, builder.fingerprints)
        self._changed = record.reads.numbers_of(self._recorder.changed(record.reads.reads))
        self._config_reads: Reads = {}
        self._passages: dict[str, dict[Passage, WeightedWords]] = {}  # of each new text

    def build_pages(self) -> None:
        config, self._config_reads = self._recorder.run(lambda stage: deepcopy(stage.config()))
        self._clear_the_way()
        self._build_pages(config)

    def finish(self) -> Reads:
        """Write the other files, and return what was read that the edition's key does not cover."""
        stage, record = self._stage, self._record
        index = SearchIndex(record.passages, record.words)
        index.update(self._passages, stage.paths)
        self._passages.clear()
        self._add_files(index.files(stage.edition.book.language))
        record.forget_unused_reads()
        return beyond_edition(stage, record.reads.reads | self._config_reads)

    def _clear_the_way(self) -> None:
        """Remove the pages that are gone, and any other file that stands where a page is to go."""
        record, paths = self._record, {*self._stage.paths}
        gone = [built_file_of(path) for path in record.pages.keys() - paths]
        record.pages = {path: page for path, page in record.pages.items() if path in paths}
        for path in paths - record.pages.keys() if record.added else ():
            steps = built_file_of(path).split("/")
            gone += ("/".join(steps[: at + 1]) for at in range(len(steps)))
        self._remove([name for name in gone if name in record.built or name in record.added])

    def _remove(self, addresses: Sequence[str]) -> None:
        self._folder.remove(addresses)
        for address in addresses:
            self._record.built.pop(address, None)
            self._record.added.pop(address, None)

    def _build_pages(self, config: Mapping[str, Any]) -> None:
        builder, stage, record = self._builder, self._stage, self._record
        frames = FrameKeys(stage, config)
        # A release's sitemap is one of the theme's files.
        needs_theme = record.shared_frame_key != frames.shared or bool(stage.edition.version)
        if record.shared_frame_key != frames.shared:
            record.shared_frame_key, record.stencils = frames.shared, {}
        kept = {path: page for path, page in record.pages.items() if self._has_same_text(page)}
        earlier, record.all_frames_key = record.all_frames_key, frames.of_all
        same = {path for path in kept if self._changed.isdisjoint(kept[path].meta_reads)}
        if earlier != record.all_frames_key:
            same = {at for at in same if kept[at].frame_key == frames.of(at, kept[at].meta_key)}
        changed = [path for path in stage.paths if path not in same]
        reframed = {path: kept[path] for path in changed if path in kept and kept[path].text_span}
        work = PageBuilder(
            stage,
            config,
            self._folder,
            builder.renderer,
            reframed,
            record.built,
            needs_theme,
            builder.fingerprints,
            record.stencils,
        )
        if builder.renderer.builds_by_page:
            step = f"Building the pages of {stage.id} {stage.edition.name}"
            texts = len(changed) - len(reframed) + len(reframed) // _FRAMES_PER_TEXT
            workers = builder.pool.start(texts, len(stage.paths))
            progress = partial(builder.progress, step)
            if workers:
                builder.pool.put_off(lambda: self._new_scripts)
            batches = builder.pool.share(work, changed, workers, progress)
        else:
            batches = [work(changed, True)]
        for batch in batches:
            self._take(batch, reframed)
            self._passages |= batch.passages

    def _has_same_text(self, page: PageRecord) -> bool:
        return self._changed.isdisjoint(page.text_reads)

    def _take(self, batch: BuiltBatch, reframed: Mapping[str, PageRecord]) -> None:
        """Put a batch into the record, whose reads are numbered in another way."""
        record = self._record
        numbers = record.reads.add(batch.reads.reads)
        for path, page in batch.pages.items():
            page.meta_reads = [numbers[each] for each in page.meta_reads]
            own = [numbers[each] for each in page.text_reads]
            page.text_reads = reframed[path].text_reads if path in reframed else own
        record.pages |= batch.pages
        record.built |= batch.digests
        record.added = {at: each for at, each in record.added.items() if at not in batch.digests}

    @cached_property
    def _new_scripts(self) -> dict[str, str]:
        """Return the edition's scripts, or none if they are as they were."""
        record = self._record
        if record.script_reads is not None and self._changed.isdisjoint(record.script_reads):
            return {}
        texts, reads = self._recorder.run(StagedEdition.scripts)
        record.scripts, record.script_reads = list(texts), record.reads.add(reads)
        return texts

    def _add_files(self, index: Mapping[str, str]) -> None:
        """Write the files beside the pages. A book's own file never replaces a page or a script."""
        stage, folder, record = self._stage, self._folder, self._record
        edition, held = stage.edition, record.added
        texts = dict(self._new_scripts)
        added = {address: held[address] for address in record.scripts if address not in texts}
        texts |= {f"search/{name}": text for name, text in index.items()}
        texts |= redirect_files(edition, stage.site_book, stage.theme)
        # A file may take the place of a folder, or a folder that of a file.
        wanted = {*added, *texts, *edition.files}
        self._remove([at for at in held if at not in wanted and not is_offline_file(at)])
        added |= folder.write({address: text.encode() for address, text in texts.items()}, held)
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

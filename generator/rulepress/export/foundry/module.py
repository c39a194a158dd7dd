"""The module's folder: its manifest, its packs with their sources, and the book's files."""

import json
import re
from collections.abc import Iterator
from importlib import resources
from pathlib import Path

from markupsafe import Markup

from ...diagnostics import Code, Refusal
from ...model import Target
from ...releases import LATEST
from ..identity import definition_id, lasting_id
from ..job import DOWNLOADS, Files, Job
from .documents import Document, html_of, pack_entries
from .draws import draws_of
from .journal import journal
from .leveldb import database
from .links import JOURNAL, TABLES, Links
from .tables import TableWriter, draw_id, draw_name

MANIFEST = "module.json"

_STYLES = "rulepress.css"
_PACKS = {JOURNAL: "JournalEntry", TABLES: "RollTable"}


def as_foundry(job: Job, out: Path) -> Files:
    earlier = list(_earlier_files(out))
    if (earlier or (out / MANIFEST).exists()) and not _is_ours(out / MANIFEST):
        message = f"the export would replace a module in {out}, which Rulepress did not write"
        raise Refusal.of(Code.CANNOT_WRITE, None, message, "give it a folder of its own")
    packs = {name: documents for name, documents in _packs(job).items() if documents}
    files: dict[str, str | bytes] = {
        MANIFEST: _as_json(_manifest(job, list(packs))),
        _STYLES: resources.files("rulepress_theme").joinpath("exports/foundry.css").read_bytes(),
    }
    for pack, documents in packs.items():
        stored = database(pack_entries(documents))
        files |= {f"packs/{pack}/{name}": content for name, content in stored.items()}
        files |= {f"src/{pack}/{each['_id']}.json": _as_json(each) for each in documents}
    files |= {f"files/{name}": path.read_bytes() for name, path in job.edition.files.items()}
    return {**dict.fromkeys(earlier), **{out / name: content for name, content in files.items()}}


def check_folder_name(job: Job, out: Path) -> None:
    """Warn unless the folder has the module's id as its name."""
    if (id := _module_id(job)) not in (out.name, out.resolve().name):
        message = f"Foundry loads this module only from a folder named `{id}`"
        job.warn(message, f"export to Foundry's `Data/modules/{id}`, or rename the folder")


def _module_id(job: Job) -> str:
    """Foundry allows only ASCII in it."""
    id = re.sub("[^a-z0-9_]+", "-", job.name).strip("-")
    return id if job.name.isascii() else f"{id or 'book'}-{lasting_id(job.name)[:6]}"


def _packs(job: Job) -> dict[str, list[Document]]:
    drawn = [(table, draws) for table in job.book.tables if (draws := draws_of(job, table))]
    links = Links(job, _module_id(job), {table.id: definition_id(table) for table, _ in drawn})
    writer = TableWriter(links)
    tables: list[Document] = []
    rollable: dict[str, list[tuple[str, str]]] = {}
    for table, draws in drawn:
        for draw in draws:
            id = draw_id(table, draws, draw)
            tables.append(writer.document(table, draw, id))
            rollable.setdefault(table.id, []).append((links.table(id), draw_name(table, draw)))
    return {JOURNAL: list(journal(links, rollable)), TABLES: tables}


def _manifest(job: Job, packs: list[str]) -> Document:
    book, renderer = job.book, job.renderer(job.url)
    credits = [Markup(renderer.line(each)) for each in (book.credit, book.license) if each]
    labels = {JOURNAL: book.title, TABLES: job.labels("tables_of", title=book.title)}
    manifest = {
        "id": _module_id(job),
        "title": book.title,
        "description": html_of("module_description", book.description, credits).strip(),
        "version": str(job.edition.version or "0.0.0"),  # so that any release updates a draft
        "compatibility": {"minimum": "13"},
        "styles": [_STYLES],
        "packs": [
            {"name": name, "label": labels[name], "path": f"packs/{name}", "type": _PACKS[name]}
            for name in packs
        ],
        "flags": {"rulepress": {"book": book.id, "edition": job.edition.name}},
        "url": job.url(Target("")),
    }
    if job.download:
        # Foundry installs from the second address, and looks for updates at the first.
        manifest["manifest"] = job.url(Target(f"{DOWNLOADS}/{MANIFEST}", is_file=True), LATEST)
        manifest["download"] = job.url(Target(f"{DOWNLOADS}/{job.download}", is_file=True))
    return {name: value for name, value in manifest.items() if value is not None}


def _earlier_files(out: Path) -> Iterator[Path]:
    """LevelDB would mix what it finds in a pack's folder with the new entries."""
    for pack in _PACKS:
        yield from filter(Path.is_file, out.glob(f"packs/{pack}/*"))
        yield from out.glob(f"src/{pack}/{'[0-9a-f]' * 16}.json")


def _is_ours(manifest: Path) -> bool:
    try:
        return "rulepress" in json.loads(manifest.read_bytes())["flags"]
    except (OSError, ValueError, LookupError, TypeError):
        return False


def _as_json(value: Document) -> str:
    return json.dumps(value, ensure_ascii=False, indent=2) + "\n"

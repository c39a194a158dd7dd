"""A book as a module for Foundry VTT 13 and later: its manifest, its packs and its files."""

import json
import re
from collections.abc import Iterator
from importlib import resources
from pathlib import Path

from markupsafe import Markup

from ...model import Target
from ...releases import LATEST
from ..archives import is_zip
from ..identity import lasting_id
from ..job import DOWNLOADS, Exporter, ExportJob, Files, refusal_to_replace
from .documents import Document, html_of, pack_entries
from .journal import journal
from .leveldb import database
from .links import JOURNAL, TABLES, Links
from .tables import TableWriter
from .variants import variants_of

_MANIFEST = "module.json"

_STYLES = "rulepress.css"
_PACKS = {JOURNAL: "JournalEntry", TABLES: "RollTable"}


def _files(job: ExportJob, out: Path) -> Files:
    earlier = list(_earlier_files(out))
    if (earlier or (out / _MANIFEST).exists()) and not _is_ours(out / _MANIFEST):
        raise refusal_to_replace(f"a module in {out}")
    packs = {name: documents for name, documents in _packs(job).items() if documents}
    files: dict[str, str | bytes] = {
        _MANIFEST: _as_json(_manifest(job, list(packs))),
        _STYLES: resources.files("rulepress_theme").joinpath("exports/foundry.css").read_bytes(),
    }
    for pack, documents in packs.items():
        stored = database(pack_entries(documents))
        files |= {f"packs/{pack}/{name}": content for name, content in stored.items()}
        files |= {f"src/{pack}/{each['_id']}.json": _as_json(each) for each in documents}
    files |= {f"files/{name}": path.read_bytes() for name, path in job.edition.files.items()}
    if not is_zip(out) and (id := _module_id(job)) not in (out.name, out.resolve().name):
        message = f"Foundry loads this module only from a folder named `{id}`"
        job.warn(message, f"export to Foundry's `Data/modules/{id}`, or rename the folder")
    return {**dict.fromkeys(earlier), **{out / name: content for name, content in files.items()}}


def _module_id(job: ExportJob) -> str:
    """Return the module's id, in which Foundry allows only ASCII."""
    id = re.sub("[^a-z0-9_]+", "-", job.name.lower()).strip("-")
    return id if job.name.isascii() else f"{id or 'book'}-{lasting_id(job.name)[:6]}"


def _packs(job: ExportJob) -> dict[str, list[Document]]:
    rolled = {table.id: found for table in job.book.tables if (found := variants_of(job, table))}
    links = Links(job, _module_id(job), {id: variants[0].id for id, variants in rolled.items()})
    writer = TableWriter(links)
    tables = [writer.document(each) for variants in rolled.values() for each in variants]
    return {JOURNAL: list(journal(links, rolled)), TABLES: tables}


def _manifest(job: ExportJob, packs: list[str]) -> Document:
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
        manifest["manifest"] = job.url(Target(f"{DOWNLOADS}/{_MANIFEST}", is_file=True), LATEST)
        manifest["download"] = job.url(Target(f"{DOWNLOADS}/{job.download}", is_file=True))
    return {name: value for name, value in manifest.items() if value is not None}


def _earlier_files(out: Path) -> Iterator[Path]:
    """Yield what an earlier export left, which LevelDB would mix with the new entries."""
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


EXPORTER = Exporter(
    _files, extra_downloads=lambda job: {"manifest": _MANIFEST} if job.site_url else {}
)

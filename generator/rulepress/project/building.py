"""Builds a project's site and its Python. After any error, the old ones are untouched."""

import shutil
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from ..cache import Cache
from ..codegen.names import distribution_name, package_name
from ..codegen.package import HEADER, print_distribution
from ..diagnostics import Code, Refusal
from ..files import starts_with, whole_folder, write_files
from ..site.crew import Crew
from ..site.editions import Progress
from ..site.engines import Engine
from ..site.publish import MARKER, Publisher
from ..site.shelf import Shelved
from ..site.theme import TEMPLATES, Theme
from .driver import Project, Run
from .exporting import downloads_of
from .last_build import LastBuild

# Files that a host looks for at the top of a site. MkDocs takes them from beside the books.
_FOR_THE_HOST = ("CNAME", "robots.txt", "_headers", "_redirects")


@dataclass(frozen=True)
class Order:
    """What to build, and how. A preview is built for its own address, and without the Python."""

    book: str | None = None
    site: Path | None = None
    engine: Engine = Engine.MKDOCS
    preview_url: str | None = None
    cache: Cache | None = field(default=None, repr=False)  # else the project's own
    progress: Progress = field(default=lambda step, done, total: None, repr=False)


def build(project: Project, order: Order) -> Path:
    """Gives the site's folder."""
    cache = order.cache or Cache(project.root / "build" / "cache")
    with project.run.report.catching():
        _ = project.settings  # `test` goes on to report the other faults too
    if project.run.report.failures:
        project.test(order.book)
    site = order.site or project.root / project.settings.values.get("site_dir", "site")
    python = project.root / "build" / "python"
    last = LastBuild(project, cache, order, [site, python])
    if not last.stands():
        with Crew(sum(1 for _ in project.sources.root.rglob("*.md"))) as crew:
            order.progress("Checking", 0, 0)
            _write(project, order, project.test(order.book), site, python, crew, cache)
        last.remember()
    return site


def _write(
    project: Project,
    order: Order,
    shelf: dict[str, Shelved],
    site: Path,
    python: Path,
    crew: Crew,
    cache: Cache,
) -> None:
    _refuse_if_in_the_way(site, [project.sources.root, project.root / TEMPLATES, python])
    _refuse_if_not_ours(site, (site / MARKER).is_file())
    others = _others(project, [id for id in project.folders if id not in shelf])
    published, settings = others | shelf, project.settings
    if order.preview_url:
        settings = replace(settings, values={**settings.values, "site_url": order.preview_url})
        published |= {id: shelf[id].opening_at(project.edition(id)) for id in shelf}
    elif not settings.publishes_draft:
        published = {id: each.without_draft() for id, each in published.items()}
    theme = Theme(project.root / TEMPLATES)
    downloads = partial(downloads_of, project)
    publisher = Publisher(
        published, settings, theme, downloads, order.engine, crew, cache, order.progress
    )
    with ExitStack() as folders:
        if not order.preview_url:
            _refuse_if_not_ours(python, starts_with(python / "pyproject.toml", HEADER))
            new_python = folders.enter_context(whole_folder(python, replace=True))
            _compile(project, list(shelf), new_python, previous=python)
            _keep_hidden_files(python, new_python)
        new_site = folders.enter_context(whole_folder(site, replace=True))
        ids = [id for id in shelf if published[id].editions]
        publisher.publish(ids, new_site, previous=site, kept=others)
        _add_host_files(project, new_site)
        _keep_hidden_files(site, new_site)


def _compile(project: Project, ids: list[str], output: Path, previous: Path) -> None:
    name = distribution_name(project.folders)
    write_files(output, print_distribution(name, project.drafts(ids)))
    for package in (package_name(id) for id in project.folders if id not in ids):
        if (previous / package).is_dir():
            shutil.copytree(previous / package, output / package)


def _add_host_files(project: Project, site: Path) -> None:
    for path in filter(Path.is_file, (project.sources.root / name for name in _FOR_THE_HOST)):
        write_files(site, {path.name: project.sources.read_bytes(path)})


def _keep_hidden_files(previous: Path, output: Path) -> None:
    """As MkDocs does, since the folder may be a checkout of its own."""
    for path in previous.glob(".*"):
        if path.is_dir():
            shutil.copytree(path, output / path.name, symlinks=True)
        elif not (output / path.name).exists():
            shutil.copy2(path, output, follow_symlinks=False)


def _others(project: Project, ids: list[str]) -> dict[str, Shelved]:
    """The books that are only linked to. Their faults are not this build's."""
    aside = Project(project.root, Run(), project.settings_file)
    return {id: aside.shelved(id) for id in ids}


def _refuse_if_in_the_way(site: Path, needed: list[Path]) -> None:
    for folder in needed:
        outer, inner = sorted([site.resolve(), folder.resolve()])
        if inner.is_relative_to(outer):
            message = f"the site cannot go in {site}, which overlaps {folder}"
            raise Refusal.of(Code.CANNOT_WRITE, None, message, "give it a folder of its own")


def _refuse_if_not_ours(folder: Path, is_ours: bool) -> None:
    if folder.is_file() or (not is_ours and any(folder.glob("[!.]*"))):
        message = f"a build would replace {folder}, which holds files that Rulepress did not write"
        raise Refusal.of(Code.CANNOT_WRITE, None, message, "move or delete it, then build again")

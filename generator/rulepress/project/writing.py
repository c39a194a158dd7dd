"""Checks and tests a project, then writes its site and its Python."""

import shutil
from contextlib import ExitStack, nullcontext
from dataclasses import replace
from functools import partial
from pathlib import Path

from ..backends.python.names import distribution_name, package_name
from ..backends.python.package import HEADER, print_distribution
from ..diagnostics import Code, Refusal
from ..ir.lowering import lower_book
from ..model.forwarding import HOST_FILES
from ..releases import Edition
from ..site.books import SiteBook
from ..site.downloads import Download
from ..site.engines.with_plugins import Plugins
from ..site.output import next_site
from ..site.publish import MARKER, Publisher
from ..site.settings import TEMPLATES
from ..site.theme import Theme
from ..site.workers import WorkerPool
from ..util.choices import Engine
from ..util.collector import making_lasting_objects
from ..util.files import starts_with, write_files, writing
from ..util.folders import atomic_folder
from .build_options import BuildOptions
from .driver import Editions, Project
from .run import Run
from .source_links import with_source_links


def write(
    project: Project, options: BuildOptions, site: Path, python: Path, pool: WorkerPool
) -> None:
    # A preview's books do not last, since each edit makes another.
    with nullcontext() if options.session else making_lasting_objects():
        books = _site_books(project, project.test(options.book))
    needed = [project.sources.root, project.root / TEMPLATES, python, project.cache.folder]
    _refuse_if_in_the_way(site, [folder for folder in needed if folder])
    _refuse_if_not_ours(site, (site / MARKER).is_file())
    others = _others(project, [id for id in project.folders if id not in books])
    published, settings = others | books, project.settings
    if options.preview_url:
        settings = replace(settings, values={**settings.values, "site_url": options.preview_url})
        drafts = {id: project.with_translations(project.edition(id)) for id in books}
        published |= {id: books[id].for_preview(drafts[id]) for id in books}
    elif not settings.publishes_draft:
        published = {id: each.without_draft() for id, each in published.items()}
    published |= {id: with_source_links(project, published[id]) for id in books}
    theme = Theme(project.root / TEMPLATES, project.cache)
    downloads = partial(_downloads_of, project)
    publisher = Publisher(
        published,
        settings,
        theme,
        downloads,
        options.engine,
        pool,
        project.cache,
        options.progress,
        _plugins(project, options.engine),
        options.session,
    )
    with ExitStack() as folders:
        if not options.preview_url:
            _refuse_if_not_ours(python, starts_with(python / "pyproject.toml", HEADER))
            new_python = folders.enter_context(atomic_folder(python, replace=True))
            pool.put_off(partial(_compile, project, list(books), new_python, previous=python))
        output = folders.enter_context(next_site(site, project.cache))
        ids = [id for id in books if published[id].editions]
        publisher.publish(ids, output, kept=others)
        project.run.stop_unless_ok()  # a plugin may have warned
        pool.do_what_was_put_off()
        _add_host_files(project, output.folder)
        _keep_hidden_files(site, output.folder)


def _plugins(project: Project, engine: Engine) -> Plugins | None:
    settings, report = project.settings, project.run.report
    if engine is Engine.MKDOCS:
        return Plugins(settings, report) if settings.plugins_and_hooks else None
    for name in settings.plugins_and_hooks:
        message = f"Zensical runs no plugins or hooks, so `{name}` has no effect"
        report.warning(Code.UNUSED_SETTING, settings.place_of(name), message, "build with MkDocs")
    return None


def _site_books(project: Project, books: dict[str, Editions]) -> dict[str, SiteBook]:
    kinds = tuple(map(str, project.downloads))
    return {id: SiteBook(id, books[id], cache=project.cache, download_kinds=kinds) for id in books}


def _downloads_of(project: Project, edition: Edition) -> list[Download]:
    if not project.downloads:
        return []
    from .exporting import downloads_of  # slow to load

    return downloads_of(project, edition)


def _compile(project: Project, ids: list[str], output: Path, previous: Path) -> None:
    name = distribution_name(project.folders)
    with writing(previous):
        write_files(output, print_distribution(name, map(lower_book, project.drafts(ids))))
        for package in (package_name(id) for id in project.folders if id not in ids):
            if (previous / package).is_dir():
                shutil.copytree(previous / package, output / package)
        _keep_hidden_files(previous, output)


def _add_host_files(project: Project, site: Path) -> None:
    for path in filter(Path.is_file, (project.sources.root / name for name in HOST_FILES)):
        write_files(site, {path.name: project.sources.read_bytes(path)})


def _keep_hidden_files(previous: Path, output: Path) -> None:
    """Copy the old folder's hidden files as MkDocs does, since it may be a checkout."""
    for path in previous.glob(".*"):
        if path.is_dir():
            shutil.copytree(path, output / path.name, symlinks=True)
        elif not (output / path.name).exists():
            shutil.copy2(path, output, follow_symlinks=False)


def _others(project: Project, ids: list[str]) -> dict[str, SiteBook]:
    """Return the books that are only linked to. Their faults are not this build's."""
    aside = Project(project.root, Run(), project.settings_file, project.cache)
    return _site_books(project, {id: aside.editions(id) for id in ids})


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

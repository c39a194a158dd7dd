"""Builds a project, unless that would only write what is already there."""

from contextlib import ExitStack
from dataclasses import astuple
from pathlib import Path
from typing import Any

from ..diagnostics import Code, Diagnostic, Proof, SourceFile, Span
from ..site.output import is_as_built
from ..site.settings import TEMPLATES, Settings
from ..util.cache import Cache, state_of
from ..util.folders import clear_leftovers
from ..util.hashing import key_of
from .build_options import BuildOptions
from .folder import SOURCES, ProjectFolder
from .run import Run

_LAST = "last build"


def build(folder: ProjectFolder, options: BuildOptions) -> Path:
    """Build the project and return the site's folder. An error leaves the old output untouched."""
    run, cache = folder.run, options.cache or Cache(folder.root / "build" / "cache")
    settings, has_faults = _settings(folder)
    site = options.site or folder.root / settings.values.get("site_dir", "site")
    python = folder.root / "build" / "python"
    if options.preview_url:  # it is built only after an edit
        _check_and_write(folder, options, site, python, cache)
        return site
    # Taken before any source is read, so that an edit during this build is seen by the next.
    sources = state_of([folder.sources.root, folder.root / TEMPLATES])
    inputs, last = key_of(options, sources, settings.values, settings.files), cache.get(_LAST)
    is_same = last and not has_faults and last["key"] == [inputs, state_of([python])]
    if is_same and not (run.strict and last["warnings"]) and is_as_built(site, cache):
        run.report.extend(_restored(*each) for each in last["warnings"])
        run.passed, run.proofs = last["passed"], [Proof(*each) for each in last["proofs"]]
        return site
    if last:
        cache.put(_LAST, None)  # this build may replace the site, and then stop
    clear_leftovers(folder.sources.root)
    _check_and_write(folder, options, site, python, cache)
    # A warning about a source holds until that changes, but any other may pass. Plugins always run.
    warnings = [
        _stored(each, each.span) for each in run.report if each.span and _is_source(each.span)
    ]
    is_lasting = len(warnings) == len([*run.report])
    if is_lasting and not settings.plugins_and_hooks:
        tests = {"passed": run.passed, "proofs": list(map(astuple, run.proofs))}
        cache.put(_LAST, {"key": [inputs, state_of([python])], "warnings": warnings, **tests})
    return site


def _is_source(span: Span) -> bool:
    return span.file.name.startswith(f"{SOURCES}/")


def _stored(warning: Diagnostic, span: Span) -> list[object]:
    """Return the warning as JSON, with only its own line of its file."""
    line = span.file.line_at(span.start).text
    place = span.file.name, span.line, line, span.column, span.end - span.start
    return [warning.code, warning.message, warning.hints, place]


def _restored(code: str, message: str, hints: list[str], place: list[Any]) -> Diagnostic:
    name, number, line, column, length = place
    file, start = SourceFile(name, "\n" * (number - 1) + line), number + column - 2
    return Diagnostic.warning(Code(code), Span(file, start, start + length), message, *hints)


def _settings(folder: ProjectFolder) -> tuple[Settings, bool]:
    """Return the settings, and whether they have a fault. The check will report it."""
    aside = ProjectFolder(folder.root, Run(), folder.settings_file)
    with aside.run.report.catching():
        return aside.settings, any(aside.run.report)
    return Settings(), True


def _check_and_write(
    folder: ProjectFolder, options: BuildOptions, site: Path, python: Path, cache: Cache
) -> None:
    """Check and write the project. The compiler loads only now, while the workers load theirs."""
    from ..site.workers import WorkerPool

    with WorkerPool() as pool:
        if not site.exists():
            pages = sum(1 for _ in folder.sources.root.rglob("*.md"))
            pool.start(pages, pages)
        from ..util.memo_file import lasting_memo
        from .driver import Project
        from .writing import write

        options.progress("Checking", 0, 0)
        if options.workspace:
            write(options.workspace.project(folder.run), options, site, python, pool)
            return
        with ExitStack() as remembering:
            memo = remembering.enter_context(lasting_memo(cache, folder.sources.root))
            pool.put_off(remembering.close)  # which is only ever done once the books are sound
            project = Project(folder.root, folder.run, folder.settings_file, cache, memo=memo)
            write(project, options, site, python, pool)

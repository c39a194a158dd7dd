"""Checks that the books' Markdown extensions can be loaded, and that mkdocs.yml's are used."""

from collections.abc import Mapping, Sequence

from ..diagnostics import Code
from ..releases import Edition
from .folder import ProjectFolder


def check_extensions(
    project: ProjectFolder, editions: Mapping[str, Sequence[Edition]], is_whole: bool
) -> None:
    """Warn of the faults of drafts and newest releases. `is_whole` if these are all the books."""
    recent = [
        (id, e)
        for id, its in editions.items()
        for e in its[-2:]
        if e is its[-1] or not its[-1].version
    ]
    in_use = [(id, each) for id, each in recent if each.book.extensions is not None]
    report, own = project.run.report, project.markdown_extensions
    if own and is_whole and not in_use and all(editions.values()):
        message = "`markdown_extensions` has no effect, since no book asks for them"
        hint = "put `markdown: mkdocs` in a book.yaml, or remove it"
        place = project.settings.place_of("markdown_extensions")
        report.warning(Code.UNUSED_SETTING, place, message, hint)
    for id, edition in reversed(in_use):
        from ..site.render.python_markdown import loading_faults  # slow to load

        for name, reason in loading_faults(edition.book.extensions or (), own):
            is_listed = any(each.name == name for each in own)
            subject = "the prose" if is_listed else f"release {edition.name} of `{id}`"
            message = f"the extension `{name}` cannot be loaded, so {subject} lacks it: {reason}"
            hint = "install it or correct its settings" if is_listed else "list it in mkdocs.yml"
            listed_at = (
                project.settings.place_of(name, "markdown_extensions") if is_listed else None
            )
            report.warning(Code.PLUGIN_FAILED, listed_at, message, hint)

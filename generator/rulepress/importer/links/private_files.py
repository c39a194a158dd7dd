"""Keeps unpublished the files that only hidden pages and comments use."""

import posixpath
import re
from collections.abc import Iterable, Iterator
from urllib.parse import unquote

from ...diagnostics import Report, SourceFile, Text
from ...frontend.resolve.pages.outline import folders_above
from ...frontend.source.markdown import Destination, WikiLink, find_marks
from ..drafts import Draft, warn_of_hidden
from .targets import TargetFinder


def hide_private_sheets(drafts: list[Draft], report: Report) -> None:
    """Hide the page of each sheet that only hidden pages and comments link to."""
    sheets = [draft for draft in drafts if draft.is_sheet and not draft.is_hidden]
    if not sheets or not (texts := _private_texts(drafts)):
        return
    public = [(draft, draft.text) for draft in drafts if not draft.is_hidden]
    private, shown = (
        {posixpath.basename(path).casefold() for _, path in _links_in(each)}
        for each in (texts, public)
    )
    for sheet in sheets:
        if posixpath.basename(sheet.origin).casefold() in private - shown:
            sheet.is_hidden = True
            warn_of_hidden(sheet, "the page that links to this sheet", report)


def keep_files_private(drafts: list[Draft], targets: TargetFinder) -> None:
    """Make private what hidden text uses or lies beside, unless a published page uses it too."""
    hidden = [draft for draft in drafts if draft.is_hidden]
    if not (texts := _private_texts(drafts)):
        return
    public = [draft for draft in drafts if not draft.is_hidden]
    shown = set(_files_in(((draft, draft.text) for draft in public), targets))
    private = set(_files_in(texts, targets))
    stems = {posixpath.splitext(draft.origin)[0] for draft in hidden}
    folders = {folder for draft in hidden for folder in folders_above(draft.origin)[1:]}
    folders -= {folder for draft in public for folder in folders_above(draft.origin)}
    for name, origin in targets.origin_of.items():
        is_beside = posixpath.splitext(origin)[0] in stems or folders & {*folders_above(origin)}
        if name not in shown and (name in private or is_beside):
            targets.keep_private(name)


def _private_texts(drafts: list[Draft]) -> list[tuple[Draft, str]]:
    comments = [(draft, comment.words) for draft in drafts for comment in draft.comments]
    hidden = (draft for draft in drafts if draft.is_hidden)
    return comments + [(draft, text) for draft in hidden for text in (draft.text, _named_in(draft))]


def _files_in(texts: Iterable[tuple[Draft, str]], targets: TargetFinder) -> Iterator[str | None]:
    return (targets.file(path, draft) for draft, path in _links_in(texts))


def _links_in(texts: Iterable[tuple[Draft, str]]) -> Iterator[tuple[Draft, str]]:
    """Yield the path that each link names, with the draft that it stands in."""
    for draft, text in texts:
        for mark in find_marks(Text.of(SourceFile("", text)), Report()):
            if isinstance(mark, WikiLink | Destination):
                path = mark.target if isinstance(mark, WikiLink) else unquote(mark.address)
                yield draft, re.split("[#?]", path)[0].strip()


def _named_in(draft: Draft) -> str:
    """Return links to what the front matter may name, such as `cover: map.png`."""
    names = re.findall(r"""[^\s:=,'"\[\]!][^\n:=,'"\[\]]*\.\w+""", draft.front_matter)
    return "\n".join(f"[[{name.removeprefix('- ')}]]" for name in names)

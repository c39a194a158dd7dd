"""Keeps unpublished the files that only hidden pages and comments use."""

import posixpath
import re
from collections.abc import Iterable, Iterator
from urllib.parse import unquote

from ...diagnostics import Report, SourceFile, Text
from ...frontend.source.markdown import Destination, WikiLink, find_marks
from ..drafts import Draft
from .targets import TargetFinder


def keep_files_private(drafts: list[Draft], targets: TargetFinder) -> None:
    """Make private what hidden text uses or lies beside, unless a published page uses it too."""
    hidden = [draft for draft in drafts if draft.is_hidden]
    texts = [(draft, comment.words) for draft in drafts for comment in draft.comments]
    texts += [(draft, text) for draft in hidden for text in (draft.text, _named_in(draft))]
    if not texts:
        return
    public = [draft for draft in drafts if not draft.is_hidden]
    shown = set(_files_in(((draft, draft.text) for draft in public), targets))
    private = set(_files_in(texts, targets))
    stems = {posixpath.splitext(draft.origin)[0] for draft in hidden}
    folders = _folders(hidden) - _folders(public)
    for name, origin in targets.origin_of.items():
        is_beside = posixpath.splitext(origin)[0] in stems or folders.intersection(_above(origin))
        if name not in shown and (name in private or is_beside):
            targets.keep_private(name)


def _files_in(texts: Iterable[tuple[Draft, str]], targets: TargetFinder) -> Iterator[str | None]:
    for draft, text in texts:
        for mark in find_marks(Text.of(SourceFile("", text)), Report()):
            if isinstance(mark, WikiLink | Destination):
                path = mark.target if isinstance(mark, WikiLink) else unquote(mark.address)
                yield targets.file(re.split("[#?]", path)[0].strip(), draft)


def _named_in(draft: Draft) -> str:
    """Return links to what the front matter may name, such as `cover: map.png`."""
    names = re.findall(r"""[^\s:=,'"\[\]!][^\n:=,'"\[\]]*\.\w+""", draft.front_matter)
    return "\n".join(f"[[{name.removeprefix('- ')}]]" for name in names)


def _folders(drafts: list[Draft]) -> set[str]:
    return {folder for draft in drafts for folder in _above(draft.origin)}


def _above(origin: str) -> list[str]:
    return [origin[: slash.start()] for slash in re.finditer("/", origin)]

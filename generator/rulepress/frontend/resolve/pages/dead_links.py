"""Says why a link leads nowhere, and what it may have been meant to name."""

import posixpath
import re

from ....diagnostics import Code, Hint, Refusal, Respelling, Span, Text, did_you_mean, listed
from ....model.display import folded, slug
from ...source.files import folder_of
from ...source.folder import WrittenPage
from ...source.shapes import TableShape
from ..addresses import without_ending
from .drafts import DraftPage
from .outline import Outline
from .used_embeds import used_spelling

NAME_ANYTHING = "name a page, a table, a rule or a term"

FILE_ENDING = re.compile(r"\.(?!md$|ya?ml$)[a-z]\w{1,3}$", re.IGNORECASE)
WEB_SITE = re.compile(r"www\.|[\w.-]+\.(?:com|org|net|io|gg)(?:/|$)")
_OWN_DISK = re.compile(r"file:|[a-zA-Z]:")


def dead_link(outline: Outline, name: str, span: Span, *, is_ordinary: bool = False) -> Refusal:
    """Return the refusal for a dead `[[name]]`, or for `[label](name)` if `is_ordinary`."""
    if outline.book.may_have_lost(name) or _names_a_lost_row_page(outline, name):
        return Refusal()
    message = f"nothing is called `{name}`, so this link leads nowhere"
    if not name:
        message, hints = "this link names nothing", ["type its target between the brackets"]
    elif "{{" in name:
        message = "a link or a picture cannot take its target from a formula"
        hints = ["write the whole link or picture in a text cell, and print that cell"]
    elif is_ordinary and WEB_SITE.match(name):
        hints = [f"for a web site, write `https://{name}`"]
    elif is_ordinary and _OWN_DISK.match(name):
        message, hints = "readers cannot open a file on your disk", ["copy it into the book"]
    elif not is_ordinary and (meant := used_spelling(outline.context, name, span)):
        hints = [f"did you mean `[[{meant}]]`?"]
    elif FILE_ENDING.search(name):
        message, hints = f"there is no file `{name}`", [_file_hint(outline, name, span)]
    elif names_a_hidden_page(outline, name):
        message = f"`{name}` is hidden, so there is nowhere to link to"
        hints = ["remove its `hidden: true`"]
    else:
        hints = _suggestions(outline, name, respells=not is_ordinary) or [NAME_ANYTHING]
        if is_ordinary:
            message = f"there is no page at `{name}`, counting from this file's folder"
    return Refusal.of(Code.DEAD_LINK, span, message, *hints)


def dead_anchor(
    outline: Outline, page: DraftPage, section: str, span: Span, table: str | None, hint: str = ""
) -> Refusal:
    """Return the refusal for a heading that the page lacks, and that is no row of any `table`."""
    if page.written and not page.written.is_complete:
        return Refusal()
    message = f"there is no {'row or heading' if table else 'heading'} `{section}` on `{page.name}`"
    hint = hint or did_you_mean(section, outline.section_spellings(page, table), "it has {}")
    return Refusal.of(Code.DEAD_ANCHOR, span, message, hint)


def ambiguous_link(name: str, meanings: list[str], span: Span, hint: str) -> Refusal:
    message = f"`{name}` could mean {listed(meanings, 'or')}"
    return Refusal.of(Code.AMBIGUOUS_LINK, span, message, hint)


def lost_link(outline: Outline, label: str, span: Span) -> Refusal:
    hints = _suggestions(outline, label) or ["replace it with `[[its page]]`"]
    return Refusal.of(Code.LOST_LINK, span, "this link has lost its target", *hints)


def _suggestions(outline: Outline, name: str, respells: bool = False) -> list[str]:
    return [
        Hint(f"did you mean `[[{each}]]`?", Respelling(name, each) if respells else None)
        for each in (outline.suggestions(name) if name else ())
    ]


def _file_hint(outline: Outline, name: str, span: Span) -> str:
    if close := outline.closest_file(posixpath.basename(name)):
        return f"did you mean `{posixpath.relpath(f'/{close.name}', f'/{folder_of(span)}')}`?"
    return "put the file in the book's folder"


def names_a_hidden_page(outline: Outline, name: str) -> bool:
    return _hidden_page(outline, name) is not None


def _hidden_page(outline: Outline, name: str) -> WrittenPage | None:
    return outline.hidden_pages.get(folded(posixpath.basename(without_ending(name))))


def is_to_mistyped_hidden_page(outline: Outline, link: Text) -> bool:
    """Warn if the link leads to a page that a slip such as `hidden:true` hides, and say whether."""
    name = link.partition("#")[0]
    page = _hidden_page(outline, name)
    if not page or not page.has_slip or outline.find(name):
        return False
    message = f"`{name}` is hidden, so this link leads nowhere"
    outline.report.warning(Code.DEAD_LINK, link.span, message, "remove the link, or show the page")
    return True


def _names_a_lost_row_page(outline: Outline, name: str) -> bool:
    """Return whether the name may be the page of a row that its table has lost to a fault."""
    registry, id = outline.context.registry, name.partition("/")[0]
    if "/" in name and registry.book.may_have_lost(id):
        return True
    shape = registry.written[id].shape if "/" in name and id in registry.written else None
    if not isinstance(shape, TableShape) or shape.page is None:
        return False
    return slug(id) not in outline.folders or bool(registry.resolve(id).report.failures)

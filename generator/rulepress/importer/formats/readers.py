"""Chooses the reader for each original, and which web pages and JSON files become pages."""

import posixpath
import re
from collections.abc import Iterator
from urllib.parse import unquote

from ...diagnostics import Code, Refusal, Report, SourceFile
from ...util.grouping import grouped
from ..imported_page import ImportedPage
from ..links.private_files import private_origins
from ..names import FileNames, cleaned
from ..originals import JSON, WEB_PAGES, WORD, Originals
from ..reading.front_matter import start_page
from ..reading.pictures import extract_pictures, keep_sizes
from ..unreadable import unreadable_kind
from .brews.pages import is_brew, read_brew
from .datasworn.nodes import is_datasworn
from .datasworn.packages import read_packages
from .google_docs import is_from_google_docs, rewrite_google_docs
from .html.pages import WebPages
from .json.columns import title_for
from .json.files import JsonFile, read_json
from .json.pages import holds_list, is_named_object, read_lists
from .word.documents import read_document

# What a browser saves beside a page, and a generator's templates and data.
_NO_PAGE = re.compile(
    r"(?:^|/)(?:_(?!drafts/|private/)[^/]*|[^/]*[_-]files|overrides)/|(?:^|/)404\."
)
_SETTINGS = re.compile(
    r"(?:^|/)(?:_[^/]*/.*|package(?:-lock)?|composer|manifest|module|system|search[-_]\w+"
    r"|[\w.]*(?:config|schema|settings))\.json$"
)
_STYLES_AND_SCRIPTS = (".css", ".js", ".mjs", ".map", ".php", ".htm", ".html", ".download")


def read_dialect(origin: str, name: str, file: SourceFile, report: Report) -> ImportedPage | None:
    """Return the page of a text from the Homebrewery, GM Binder or Google Docs, if it is one."""
    if is_brew(file.text):
        return read_brew(origin, name, file, report)
    if not is_from_google_docs(file.text):
        return None
    page = start_page(origin, name, file, report)
    rewrite_google_docs(page, report)
    return page


def read_other_formats(
    originals: Originals, others: list[ImportedPage], names: FileNames, report: Report
) -> list[ImportedPage]:
    """Return the pages of Word, HTML and JSON files. `others` are the pages already read."""
    origins = [o for o in originals.files if o.lower().endswith((*WORD, *WEB_PAGES, *JSON))]
    origins = [o for o in origins if o not in originals.attachments and not originals.is_page(o)]
    private = private_origins(origins, others)  # which stay files, and unpublished
    origins = [origin for origin in origins if origin not in private]
    stems = {posixpath.splitext(page.origin)[0] for page in others}  # of pages that are built
    is_lone = len(originals.files) == 1
    web = [o for o in origins if o.lower().endswith(WEB_PAGES)]
    web = [o for o in web if posixpath.splitext(o)[0] not in stems]
    web = web if is_lone else [o for o in web if not _NO_PAGE.search(o)]
    site, pages = WebPages(originals, web, report), []
    for origin in (each for each in origins if each.lower().endswith(WORD)):
        with report.catching():
            pages.append(read_document(originals, origin, names.page_for(origin), report))
    for origin in web:
        with report.catching():
            pages.append(site.read(origin, names.page_for(origin)))
    for page in pages:
        extract_pictures(page, originals, report)
        keep_sizes(page, report)
    if web and not others and pages:
        _leave_styles_behind(originals, web, report)
        if site.site_title:
            for page in pages:
                page.book_settings = {"title": site.site_title}
    data = [origin for origin in origins if origin.lower().endswith(JSON)]
    if not is_lone:
        data = [origin for origin in data if not _SETTINGS.search(origin)]
    files = list(_parsed(originals, data, is_lone, report))
    pages += _read_data(originals, files, not (others or pages), names, report)
    _warn_of_unread(originals, [*others, *pages], report)
    return pages


def _parsed(
    originals: Originals, origins: list[str], is_lone: bool, report: Report
) -> Iterator[JsonFile]:
    for origin in origins:
        try:
            yield read_json(originals, origin, report)
        except Refusal as refusal:
            if is_lone:
                raise
            for fault in refusal.diagnostics:
                message = f"{fault.message}, so this file is only copied"
                report.warning(fault.code, fault.span, message, *fault.hints)


def _read_data(
    originals: Originals, files: list[JsonFile], is_all: bool, names: FileNames, report: Report
) -> list[ImportedPage]:
    """Return the pages of JSON files. `is_all` says that the book has no others."""
    taken_names, pages = set[str](), list[ImportedPage]()
    packages = [each for each in files if is_datasworn(each.value)]
    lists = _with_objects_gathered([e for e in files if not is_datasworn(e.value)], originals)
    lists = [pair for pair in lists if holds_list(pair[1].value) or (is_all and not packages)]
    if is_all and len(packages) == 1 and not lists:
        pages += read_packages({names.page("index"): packages[0]}, names, taken_names, report)
    elif packages:
        stems = (posixpath.splitext(each.origin)[0] for each in packages)
        tops = [names.page_for(f"{stem}/index.json") for stem in stems]
        pages += read_packages(dict(zip(tops, packages, strict=True)), names, taken_names, report)
    for path, read in lists:
        stem = posixpath.splitext(posixpath.basename(path))[0]
        title = title_for(cleaned(stem).replace("-", " "))
        pages.append(read_lists(read, names.page_for(path), title, taken_names, report))
    return pages


def _with_objects_gathered(
    files: list[JsonFile], originals: Originals
) -> list[tuple[str, JsonFile]]:
    """Return each list under a path. A folder's files of one named object each make one list."""
    objects = (each for each in files if is_named_object(each.value))
    by_folder = grouped((posixpath.dirname(each.origin), each) for each in objects)
    lists, gathered = [], set[str]()
    for folder, own in by_folder.items():
        if own[1:]:
            whole = JsonFile(own[0].origin, own[0].file, [each.value for each in own])
            lists.append((f"{folder or originals.name}.json", whole))
            gathered |= {each.origin for each in own}
    for origin in gathered:  # or each would be copied too, with whatever it hides
        del originals.files[origin]
    return lists + [(each.origin, each) for each in files if each.origin not in gathered]


def _leave_styles_behind(originals: Originals, web: list[str], report: Report) -> None:
    left = [o for o in originals.files if o.lower().endswith(_STYLES_AND_SCRIPTS) and o not in web]
    if left:
        place = originals.top_of(left[0])
        message = f"a book has a look of its own, so these are left behind: {', '.join(left[:20])}"
        if len(left) > 20:
            message += f" and {len(left) - 20} more"
        report.warning(Code.LOST_IN_IMPORT, place, message, "set `colors` and `logo` in book.yaml")
    for origin in left:
        del originals.files[origin]


def _warn_of_unread(originals: Originals, pages: list[ImportedPage], report: Report) -> None:
    """Warn of each document that cannot be read, unless a page offers it as a download."""
    unread = {
        origin: kind
        for origin in originals.files
        if origin not in originals.attachments and (kind := unreadable_kind(origin))
    }
    texts = (text for page in pages for text in (page.text, *(c.words for c in page.comments)))
    everything = unquote("\n".join(texts)).casefold() if unread else ""
    for origin, kind in unread.items():
        if posixpath.basename(origin).casefold() not in everything:
            message = f"an import cannot read {kind.name}, so this file is only copied"
            report.warning(Code.LOST_IN_IMPORT, originals.top_of(origin), message, kind.way)

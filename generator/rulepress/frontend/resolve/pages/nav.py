"""A book's navigation: the pages that `nav` lists, then the others by folder."""

from collections import defaultdict
from itertools import chain

from ....diagnostics import Code, Form, Refusal, did_you_mean
from ....model import NavEntry
from ....util.html import is_outside_link
from ...source import nodes
from ...source.nodes import Node
from ..addresses import address_of, folders_above, natural_order, title_from_path, without_ending
from .drafts import DraftPage
from .outline import Linkable, Outline


def read_nav(outline: Outline, written: list[Node], left_out: list[Node]) -> tuple[NavEntry, ...]:
    nav = _NavBuilder(outline)
    outline.context.map(nav.leave_out, left_out)
    entries = nav.chosen(written)
    index = [NavEntry(outline.pages[""].title, "")] if nav.unplaced.pop("", None) else []
    return (*index, *entries, *nav.rest_of(""))


class _NavBuilder:
    def __init__(self, outline: Outline) -> None:
        self._outline = outline
        # Pages for rows stay in the order of their table.
        pages = sorted(outline.pages.values(), key=_in_natural_order)
        self.unplaced = {page.path: page for page in pages if page.is_listed}
        self._inside: dict[str, list[DraftPage]] = defaultdict(list)  # by folder, however deep
        for page in self.unplaced.values():
            for folder in folders_above(page.path):
                self._inside[folder].append(page)
        self._named: set[str] = set()

    def chosen(self, written: list[Node]) -> list[NavEntry]:
        # What `nav` names anywhere is not also listed with its folder.
        self._named |= {_address(name) for node in written for name in nodes.scalars_under(node)}
        return list(chain(*self._outline.context.map(self._entries_for, written)))

    def leave_out(self, node: Node) -> None:
        """Keep a page out of the menu, or all the pages of a folder that has none of its own."""
        if self._is_draft_only(name := nodes.words(node)):
            return
        pages, path = self._outline.pages, self._path_of(name)
        for page in [pages[path]] if path in pages else self._inside[path]:
            if page.path:  # the book's title always leads to its first page
                self.unplaced.pop(page.path, None)

    def rest_of(self, folder: str) -> list[NavEntry]:
        """Return the entries for the pages in a folder that are not placed yet."""
        prefix = f"{folder}/" if folder else ""
        inside = (page.path.removeprefix(prefix) for page in self._unplaced_in(folder))
        paths = dict.fromkeys(prefix + path.partition("/")[0] for path in inside)
        return [entry for path in paths if path not in self._named for entry in self._branch(path)]

    def _unplaced_in(self, folder: str) -> list[DraftPage]:
        return [page for page in self._inside[folder] if page.path in self.unplaced]

    def _entries_for(self, node: Node, title: str = "") -> list[NavEntry]:
        context = self._outline.context
        if isinstance(node, nodes.Mapping):
            titled = (self._entries_for(value, context.words(key)) for key, value in node.items())
            return list(chain(*titled))
        if isinstance(node, nodes.Sequence):
            children = self.chosen(node)
            return [NavEntry(title, None, tuple(children))] if title and children else children
        name = nodes.words(node)
        if is_outside_link(name):
            return [NavEntry(title or name.rpartition("//")[2].rstrip("/"), url=str(name))]
        if not name or "://" in name:
            message = f"`{name or title}` names no page, and is no address on the web"
            hint = "write it whole, with `https://` and no spaces"
            if not name:
                hint = "name a page, or list some below it"
            raise Refusal.of(Code.DEAD_LINK, name.span, message, hint)
        if self._is_draft_only(name):
            return []
        path = self._path_of(name)
        if path in self._outline.pages and not self._outline.pages[path].is_listed:
            self.unplaced[path] = self._outline.pages[path]
        return self._branch(path, title)

    def _is_draft_only(self, name: nodes.Scalar) -> bool:
        """Return whether a name means only pages that are kept out of a release."""
        outline, path = self._outline, _address(name)
        if path in outline.pages or path in outline.folders:
            return False
        return any(f"/{each}".endswith(f"/{path}") for each in outline.book.left_out)

    def _path_of(self, name: nodes.Scalar) -> str:
        """Return the address of the page or folder that a name means, or refuse."""
        path = _address(name)
        if path not in self._outline.pages and path not in self._outline.folders:
            page = self._outline.leads_to(name)
            if page is None and self._outline.context.book.may_have_lost(name):
                raise Refusal
            if page is None:
                hint = did_you_mean(name, self._outline.page_spellings)
                raise Refusal.of(Code.DEAD_LINK, name.span, f"there is no page `{name}`", hint)
            path = page.path
            self._record(self._outline.find(name)[0], name)
        elif path in self._outline.pages:
            self._record(self._outline.pages[path], name)
        elif name in self._outline.definitions:  # the folder of a table's pages
            self._record(self._outline.definitions[name], name)
        return path

    def _record(self, named: Linkable, name: nodes.Scalar) -> None:
        self._outline.report.use(self._outline.symbol_of(named), name.span, Form.NAV)

    def _branch(self, path: str, title: str = "") -> list[NavEntry]:
        """Return the entry for the page at `path`, with the folder of that name if there is one."""
        depth = path.count("/")
        names = (page.name.split("/")[depth] for page in self._unplaced_in(path))
        folder_name = next(names, "") if path else ""
        page = self.unplaced.pop(path, None)
        own = [NavEntry(title or page.title, path)] if page else []
        children = self.rest_of(path) if folder_name else []
        if not children:
            return own
        title = title or (page.title if page else title_from_path(folder_name))
        return [NavEntry(title, None, (*own, *children))]


def _address(name: str) -> str:
    return address_of(without_ending(name.strip("/")))


def _in_natural_order(page: DraftPage) -> list[str]:
    """Return a page's sort key. The pages made for a table's rows share one."""
    return natural_order(page.path if page.written else page.path.rpartition("/")[0] + "/\uffff")

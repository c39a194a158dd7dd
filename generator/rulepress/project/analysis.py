"""One check of a project that is being edited, from which an editor's questions are answered."""

from functools import cached_property

from ..editing.assistance.books import OpenBook
from ..editing.uses import UseIndex
from ..frontend.source.files import book_of
from ..frontend.source.json_values import JSON_ENDING
from ..frontend.source.sheets.grids import DELIMITED_ENDINGS
from .fixing import Fixer
from .renaming import index_of
from .run import Run
from .workspace import Workspace

_ENDINGS = (".md", ".yaml", ".yml", ".po", JSON_ENDING, *DELIMITED_ENDINGS)


class Analysis:
    """A checked project, which can be used until its workspace gives another."""

    def __init__(self, workspace: Workspace, earlier: "Analysis | None" = None) -> None:
        """Check the workspace. A definition that has been spoilt since `earlier` is remembered."""
        self.project = workspace.check(Run(surveys_links=False))
        self.diagnostics = list(self.project.run.report)
        self.books: dict[str, OpenBook] = {}
        before = {id: book.definitions for id, book in earlier.books.items()} if earlier else {}
        with self.project.run.catching_everything():  # whatever fails here has failed the check
            for id in self.project.folders:
                if outline := self.project.outline_so_far(id):
                    self.books[id] = OpenBook(outline, before.get(id, {}), self.books)

    @cached_property
    def index(self) -> UseIndex:
        return index_of(self.project) if self.books else UseIndex({})

    @cached_property
    def fixer(self) -> Fixer:
        return Fixer(self.project)

    def book_holding(self, name: str) -> OpenBook | None:
        """Return the book of a file, which is named from the project."""
        return self.books.get(book_of(name))


def is_source(name: str) -> bool:
    """Return whether a file is a text that authors edit, as a frozen release's files are not."""
    return name.lower().endswith(_ENDINGS) and "_releases" not in name.split("/")

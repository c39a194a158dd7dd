"""Changes to a book's files, which keep every other byte and are written all or not at all."""

from .file_changes import FileChange, contents_after, joined, path_of, write_changes
from .rewriter import Rewriter

__all__ = ["FileChange", "Rewriter", "contents_after", "joined", "path_of", "write_changes"]

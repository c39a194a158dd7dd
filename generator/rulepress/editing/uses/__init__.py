"""The index of uses: where each thing in a project's books is declared, and where it is named."""

from .index import UseIndex
from .names import symbol_named

__all__ = ["UseIndex", "symbol_named"]

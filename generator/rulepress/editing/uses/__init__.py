"""The index of uses: where each thing in a project's books is declared, and where it is named."""

from .index import Index
from .names import symbol_named

__all__ = ["Index", "symbol_named"]

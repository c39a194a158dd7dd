"""Runs a book's examples against its compiled Python."""

from .examples import Test, tests_of

__all__ = ["Test", "tests_of"]

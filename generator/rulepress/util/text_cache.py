"""Remembers what a function gives for each text."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import TypeVar

T = TypeVar("T")

_SIZE = 32_768  # each check asks for the names of all pages in turn, so they must all fit


def text_cache(function: Callable[[str], T]) -> Callable[[str], T]:
    """Cache by the words alone. A text that knows its place would keep its whole file alive."""
    cached = lru_cache(_SIZE)(function)
    return wraps(function)(lambda text: cached(str(text)))

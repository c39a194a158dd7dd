"""Digests of bytes and of values."""

import hashlib


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def key_of(*parts: object) -> str:
    """Return a digest that differs whenever the `repr` of any part does."""
    return digest(repr(parts).encode(errors="backslashreplace"))

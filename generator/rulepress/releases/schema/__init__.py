"""Format 2 of a release's `book.json`, which docs/internals/release-format.md describes.

`formulas` and `book` declare it. `writing` turns the model into it, and `reading` turns it back.
Only `writing` is quick to import, since it does not need the pydantic models.
"""

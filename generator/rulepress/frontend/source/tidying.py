"""Text as a book has it: without its author's comments, and without stray invisible characters."""

import re
from typing import TypeVar

from ...diagnostics import Text
from ...diagnostics.places import Edit
from ...language.spaces import ODD, value_edits
from .comments import MAY_HAVE_COMMENT, comment_edits
from .markers import marker_edits

T = TypeVar("T", bound=Text)

MAY_BE_UNTIDY = re.compile(f"{MAY_HAVE_COMMENT}|[\u3000{ODD}]")


def tidy_prose(text: T) -> T:
    """Return Markdown without comments, and with plain spaces where they make its layout."""
    return without_comments(text.edited(marker_edits(text)))


def tidy_value(text: T) -> T:
    """Return a key, a cell or any other value without comments, and with plain spaces."""
    if not MAY_BE_UNTIDY.search(text):
        return text
    bare = tidy_prose(text)
    if len(bare) < len(text):
        bare = bare.edited([Edit(len(bare.rstrip()), len(bare), "")])
    return bare.edited(value_edits(bare))


def without_comments(text: T) -> T:
    """Return the text without its comments, even those that seemed code because of another."""
    while edits := comment_edits(text):
        text = text.edited(edits)
    return text

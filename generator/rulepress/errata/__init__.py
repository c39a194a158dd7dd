"""What changed between two Books, by rule, row and cell."""

from .breaks import api_breaks
from .comparison import compare, compare_for_readers
from .model import Change, Entry, Kind, Subject, entries_of
from .pairing import Pairing
from .phrases import Line, lines_of
from .renames import likely_renames
from .words import wording_of

__all__ = [
    "Change",
    "Entry",
    "Kind",
    "Line",
    "Pairing",
    "Subject",
    "api_breaks",
    "compare",
    "compare_for_readers",
    "entries_of",
    "likely_renames",
    "lines_of",
    "wording_of",
]

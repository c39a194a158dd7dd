"""What changed between two Books, by rule, row and cell."""

from .breaks import api_breaks
from .comparison import compare, compare_for_readers
from .likely import LikelyRename, likely_renames
from .model import Change, Entry, Field, Kind, Reading, Shift, Subject, entries_of
from .pairing import Pairing
from .phrases import Line, lines_of
from .words import Run, wording_of

__all__ = [
    "Change",
    "Entry",
    "Field",
    "Kind",
    "LikelyRename",
    "Line",
    "Pairing",
    "Reading",
    "Run",
    "Shift",
    "Subject",
    "api_breaks",
    "compare",
    "compare_for_readers",
    "entries_of",
    "likely_renames",
    "lines_of",
    "wording_of",
]

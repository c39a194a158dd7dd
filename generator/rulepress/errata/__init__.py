"""What changed between two Books, by rule, row and cell."""

from .breaks import api_breaks
from .comparison import compare, compare_for_readers
from .model import Change, ChangeKind, Erratum, Subject, errata_of
from .pairing import Pairing
from .phrases import ErratumLine, lines_of
from .renames import likely_renames
from .words import wording_of

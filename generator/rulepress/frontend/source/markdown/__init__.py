"""The reader of Markdown: the dialect of a book's prose, and the marks that stand in it."""

from .finder import find_marks as find_marks
from .inline import PAGE_NUMBER as PAGE_NUMBER
from .inline import page_placeholder as page_placeholder
from .marks import Destination as Destination
from .marks import FormulaMark as FormulaMark
from .marks import FoundMark as FoundMark
from .marks import HeadingEnd as HeadingEnd
from .marks import HeadingStart as HeadingStart
from .marks import HtmlAnchor as HtmlAnchor
from .marks import LostLink as LostLink
from .marks import WikiLink as WikiLink
from .parser import HOLE as HOLE
from .parser import HOLE_END as HOLE_END
from .parser import block_parser as block_parser
from .parser import dialect as dialect
from .parser import plain_text as plain_text

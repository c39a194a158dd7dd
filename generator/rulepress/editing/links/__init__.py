"""Link repair: finds lost and broken links, ranks what each may have meant, and rewrites them."""

from .rewriting import Repair, repair_edits, write_repairs
from .suggestions import Suggestion
from .survey import LINK_FAULTS, BrokenLink, add_hints, broken_links

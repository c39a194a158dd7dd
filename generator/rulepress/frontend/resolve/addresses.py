"""What a page's path gives it: an address, a title and a place in the default order."""

import re

from ...model.display import slug, title_of
from ...util.text_cache import text_cache
from ..source.markdown.tidying import tidy_name

_NUMBER = re.compile("[0-9]+")


@text_cache
def address_of(name: str) -> str:
    """Return the address: `gear/food-sleep` for `Gear/Food & Sleep`, `gear` for `Gear/index`."""
    parts = [slug(part) or "page" for part in name.split("/")]
    return "/".join(parts[:-1] if parts[-1] == "index" else parts)


def title_from_path(name: str) -> str:
    """Return the title for a file or folder, whose capitals are kept if it has any."""
    return tidy_name(title_of(name) if name == name.lower() else name)


def natural_order(address: str) -> list[str]:
    """Return a sort key that puts `chapter-2` before `chapter-10`."""
    return _NUMBER.sub(lambda n: n[0].zfill(12), address).split("/")

"""Pictures that are embedded as `![[a.png|description|64x32]]`."""

import re
from html import escape

from ...book import Address, Mark

_SIZE = re.compile(r"(?:^|\\?\|)\s*([0-9]+)(?:px)?(?:\s*[xX×]\s*([0-9]+)(?:px)?)?\s*$")


def picture(address: Address, label: str) -> tuple[str | Mark, ...]:
    """Return the prose that shows a picture with the description and size that `label` gives."""
    size = _SIZE.search(label)
    if not size:
        return (f"![{'' if re.fullmatch('[0-9x]*', label) else label}](", address, ")")
    description = escape(re.sub(r"\\?\|", "|", label[: size.start()]).strip())
    sides = zip(("width", "height"), size.groups(""), strict=True)
    lengths = "".join(f' {side}="{length}"' for side, length in sides if length.strip("0"))
    # A bar would end a table's cell. A tag alone on its line would turn off Markdown below it.
    ending = f'" alt="{description.replace("|", "&#124;")}"{lengths}></span>'
    return ('<span><img src="', address, ending)

"""Pictures that are embedded as `![[a.png|description|64x32]]`."""

import re
from html import escape, unescape

from ....model import Address, Mark

_SIZE = re.compile(r"(?:^|\\?\|)\s*([0-9]+)(?:px)?(?:\s*[xX×]\s*([0-9]+)(?:px)?)?\s*$")
_SIZED = re.compile(r'<span><img src="([^"]*)" alt="([^"]*)"[^<>]*></span>')


def without_sizes(markdown: str) -> str:
    """Return the Markdown with each picture that `picture` gave a size as a plain image."""
    return _SIZED.sub(lambda tag: f"![{unescape(tag[2]).replace('|', '/')}]({tag[1]})", markdown)


def description_in(label: str) -> str:
    """Return a picture's label less its size, which older releases kept as part of it."""
    return re.sub(r"\\?\|", "/", _SIZE.sub("", label).strip())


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

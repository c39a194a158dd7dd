"""The sitemap at the top of a site, which lists the canonical address of each current page."""

from collections.abc import Iterable
from html import escape

_FRAME = """\
<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
{}</urlset>
"""


def sitemap_files(site_url: str, addresses: Iterable[str]) -> dict[str, str]:
    """Return the sitemap by its name. It takes only whole URLs, so needs a `site_url`."""
    lines = (f"  <url><loc>{escape(site_url + each)}</loc></url>\n" for each in addresses)
    return {"sitemap.xml": _FRAME.format("".join(lines) if site_url else "")}

"""MkDocs hooks that adapt the manual, which is written to be read on GitHub, to a site."""

import posixpath
import re
from typing import Any

from mkdocs.structure.pages import Page

LINK_UPWARDS = re.compile(r"\[(?P<label>[^\[\]]+)\]\((?P<target>\.\./[^)#]*)[^)]*\)")


def on_page_markdown(markdown: str, page: Page, **_: Any) -> str:
    """Return the page with each link that leaves docs/ replaced by its path in the repository."""
    folder = posixpath.dirname(f"docs/{page.file.src_uri}")

    def replace(link: re.Match[str]) -> str:
        path = posixpath.normpath(f"{folder}/{link['target']}")
        if path.startswith("docs/"):
            return link[0]
        label = link["label"]
        return f"`{path}`" if path.endswith(label.strip("`")) else f"{label} (`{path}`)"

    return LINK_UPWARDS.sub(replace, markdown)


def on_page_content(html: str, **_: Any) -> str:
    """Return the page without the backslash that GitHub needs before a `|` in a table's code."""
    return html.replace(r"\|", "|")

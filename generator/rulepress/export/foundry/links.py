"""Where a book's links lead inside Foundry, and HTML with them in Foundry's notation."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import quote, unquote

from markupsafe import Markup

from ...model import Target
from ...util.html import HtmlNode, parse_html
from ..identity import page_id
from ..job import ExportJob

JOURNAL, TABLES = "journal", "tables"

_WOULD_BE_ENRICHED = re.compile(r"\[(?=\[)|@(?=\w+\[)")
_WORD_JOINER = "\u2060"
_ROLL_START, _ROLL_END = "\ufdee", "\ufdef"  # Unicode keeps these for a program's own use


@dataclass(frozen=True)
class Links:
    job: ExportJob
    module: str
    roll_tables: Mapping[str, str]  # the Foundry id of each table that Foundry can roll

    def table(self, foundry_id: str) -> str:
        return f"Compendium.{self.module}.{TABLES}.RollTable.{foundry_id}"

    def address(self, target: Target) -> str | None:
        """Return the target's address. A UUID passes through Markdown and nh3 as an anchor."""
        if target.book:
            return self._other_book(target)
        if target.is_file:
            return quote(f"modules/{self.module}/files/{target.path}")
        if target.path not in self.job.book.page_at:
            return None
        id = page_id(self.job.book.page_at[target.path])
        uuid = f"Compendium.{self.module}.{JOURNAL}.JournalEntry.{id}.JournalEntryPage.{id}"
        heading = target.anchor.partition("--")[0]  # Foundry cannot go to a row
        return f"#{uuid}{heading and quote(f'#{heading}')}"

    def address_in_result(self, target: Target) -> str | None:
        """Return the target's address in a result, where a link to a table rolls that table."""
        id = self._rolled_at.get(target)
        return f"#{self.table(id)}" if id else self.address(target)

    @cached_property
    def _rolled_at(self) -> dict[Target, str]:
        homes = self.job.book.homes
        return {homes[table]: id for table, id in self.roll_tables.items() if table in homes}

    def _other_book(self, target: Target) -> str | None:
        if not self.job.site_url:
            message = f"links to the book `{target.book}` are only words in Foundry"
            self.job.warn(message, "set `site_url` in mkdocs.yml, and they lead to the site")
        return self.job.url(target)


def inline_roll(formula: str) -> str:
    """Return text that `enriched` turns into a roll."""
    return _ROLL_START + formula + _ROLL_END


def enriched(html: str) -> str:
    """Return the HTML with links and rolls in Foundry's notation. Look-alikes stay words."""
    root = parse_html(_WOULD_BE_ENRICHED.sub(rf"\g<0>{_WORD_JOINER}", html))
    for link in root.find_all("a"):
        if (address := link.attributes.get("href", "")).startswith("#Compendium."):
            link.replace_with(_document_link(link, unquote(address[1:])))
    return root.html.replace(_ROLL_START, "[[").replace(_ROLL_END, "]]").strip()


def _document_link(link: HtmlNode, uuid: str) -> str:
    """Return the link in Foundry's notation, whose label is plain text and ends at a brace."""
    label = Markup.escape(Markup(link.inner_html).striptags().replace("{", "｛").replace("}", "｝"))
    images = "".join(image.html for image in link.find_all("img"))
    return f"{images}@UUID[{uuid}]" + (f"{{{label}}}" if label else "")

"""Ids that last from release to release. What is renamed keeps the id of its first name."""

import json

from ..model import Definition, Page, Row, Table
from ..util.hashing import digest


def lasting_id(*names: object) -> str:
    """Return an id of sixteen letters and digits, as Foundry requires."""
    return digest(json.dumps(names).encode())[:16]


def definition_id(definition: Definition) -> str:
    return lasting_id("definition", (*definition.formerly, definition.id)[0])


def page_id(page: Page) -> str:
    return lasting_id("page", (*page.formerly, page.path)[0])


def row_id(table: Table, row: Row) -> str:
    """Return a row's id. One with a range goes by that, whatever becomes of its words."""
    name = row.key if table.by_range else (*row.formerly, row.key)[0]
    return lasting_id("row", definition_id(table), name)

"""The headings that span neighbouring columns."""

from collections.abc import Sequence
from dataclasses import replace

from ....diagnostics import Code
from ....model import Column
from ...source.shapes import TableShape
from ..context import Context


def with_groups(context: Context, columns: Sequence[Column], shape: TableShape) -> list[Column]:
    """Return the columns with their groups, and warn of a group that another column splits."""
    grouped = list(columns)
    shown: list[Column] = []
    for at, written in enumerate(shape.columns.values()):
        if columns[at].hidden:  # its heading is as secret as it is
            continue
        column = grouped[at] = replace(columns[at], group=context.words(written.group))
        earlier = [each for each in shown if column.group and each.group == column.group]
        if written.group is not None and earlier and earlier[-1] is not shown[-1]:
            message = (
                f"`{shown[-1].name}` stands between the columns of `{column.group}`, "
                "so that heading is printed twice"
            )
            hint = f"move `{column.name}` next to `{earlier[-1].name}`, or check each `group`"
            context.report.warning(Code.CONFLICTING_KEYS, written.group.span, message, hint)
        shown.append(column)
    return grouped

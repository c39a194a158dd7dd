"""The values that an input can take."""

from collections.abc import Callable, Sequence

from ..book import RowRef, Table, Value
from ..formula import types


def domain_of(type: types.Type, table: Callable[[str], Table], reach: int) -> Sequence[Value]:
    """Every value of the type, or none if they cannot be listed.

    An open end of a range of whole numbers is followed for `reach` numbers.
    """
    match type:
        case types.IntType(low, high):
            start = min(high or 0, 0) - reach if low is None else low
            return range(start, (max(start, 0) + reach if high is None else high) + 1)
        case types.BoolType():
            return [False, True]
        case types.TextType(choices):
            return choices
        case types.RowType(id):
            return [RowRef(id, row.key) for row in table(id).rows]
        case types.OptionalType(item):
            values = domain_of(item, table, reach)
            return [None, *values[:1_000_000]] if values else []
    return []

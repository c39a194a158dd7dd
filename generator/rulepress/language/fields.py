"""The type rules of reading a row's cell or a record's field."""

from collections.abc import Mapping

from ..diagnostics import Code, Form, Kind, Refusal, Report, Span, Symbol, did_you_mean
from . import tree, types
from .conversions import Checked, optional_hint
from .scope import Scope, field_types
from .types import UNKNOWN, ListType, Type
from .unknown_names import hyphenated_name


def named_field(
    owner: Checked, name: str, span: Span, form: Form, scope: Scope, report: Report
) -> tree.Expr:
    """Return `owner.name`, and record that the name is used at `span`."""
    if owner.type == UNKNOWN:
        return tree.Field(UNKNOWN, owner.expr, name)
    fields = fields_of(owner, name, scope)
    if name not in fields:
        message = f"{types.describe(owner.type)} has no `{name}`"
        hint = did_you_mean(name, fields, "it has {}")
        unknown = Refusal.of(Code.UNKNOWN_NAME, span, message, hint)
        raise hyphenated_name(span, fields) or unknown
    report.use(column_of(owner.type, name), span, form)
    field = tree.Field(fields[name], owner.expr, name)
    if isinstance(field.type, types.OptionalType) and _is_filled(owner, name, scope):
        return tree.Convert(field.type.item, field)
    return field


def fields_of(owner: Checked, wanted: str, scope: Scope) -> Mapping[str, Type]:
    """Return the type of each field. Refuse a value that has none, and say how to get `wanted`."""
    match owner.type:
        case types.RowType(id) | types.RecordType(id):
            return field_types(scope.definitions, id, owner.span)
        case types.OptionalType():
            hint = optional_hint(owner)
        case _ if isinstance(owner.expr, tree.AllRows):
            is_column = wanted in scope.table(owner.expr.table, owner.span).fields
            pick = f'["…"].{wanted}' if is_column else f'["{wanted}"]'
            hint = f"pick a row first, as in `{owner.expr.table}{pick}`"
        case ListType(types.RecordType()):
            items = owner.written
            hint = f"pick one, `{items}[0].{wanted}`, or each: `[x.{wanted} for x in {items}]`"
        case _:
            hint = "only rows, records and the results of `gives` or `outcomes` have fields"
    message = f"this is {types.describe(owner.type)}, which has no `{wanted}`"
    raise Refusal.of(Code.WRONG_TYPE, owner.span, message, hint)


def column_of(owner: Type, name: str) -> Symbol:
    assert isinstance(owner, types.RowType | types.RecordType)
    return Symbol(Kind.COLUMN, name, owner.table if isinstance(owner, types.RowType) else owner.id)


def _is_filled(row: Checked, column: str, scope: Scope) -> bool:
    """Return whether the formula names one row, and that row has this optional cell."""
    match row.expr:
        case tree.Lookup(_, table, tree.Literal(_, key)):
            found = scope.table(table, row.span).find(key)
            return found is not None and column not in found.empty_cells
    return False

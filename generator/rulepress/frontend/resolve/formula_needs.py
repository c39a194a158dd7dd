"""What the value of a formula depends on, so that an edit to one row leaves the others' alone."""

from dataclasses import dataclass

from ...language import tree, types


@dataclass(frozen=True)
class Needs:
    """A formula, and a `plain` one in which each cell of a named row is a local of its own."""

    formula: tree.Expr
    plain: tree.Expr
    cells: dict[str, tree.Field]  # by the names of those locals
    ids: tuple[str, ...]  # of the definitions behind the plain formula

    @classmethod
    def of(cls, formula: tree.Expr) -> "Needs":
        cells: dict[str, tree.Field] = {}

        def plain(expr: tree.Expr) -> tree.Expr:
            match expr:
                case tree.Field(type, tree.Local(types.RowType(), row), column):
                    cells[f"{row}.{column}"] = expr
                    return tree.Local(type, f"{row}.{column}")
                case tree.Comprehension():  # whose own names may hide a row's
                    return expr
            return tree.with_children(expr, plain)

        made = plain(formula)
        return cls(formula, made if cells else formula, cells, ids_behind(made))


def ids_behind(formula: tree.Expr) -> tuple[str, ...]:
    """Return the definitions that a formula names, and those whose rows or records it handles."""
    held = (types.innermost(node.type) for node in tree.walk(formula))
    ids = [
        each.table if isinstance(each, types.RowType) else each.id
        for each in held
        if isinstance(each, types.RowType | types.RecordType)
    ]
    return tuple(dict.fromkeys([*tree.named_ids([formula]), *ids]))

"""Lowers a record to the function that makes one."""

from ...model import Record
from ...model.definitions import by_former_name
from ...model.display import plain
from .. import nodes as ir
from .formulas import Lowerer, lower_input


def lower_record(record: Record, weighs: bool) -> ir.Function:
    """Return the function. Unless it `weighs` odds, a field that asks for them is an input too."""
    asked = [] if weighs else [each for each in record.fields if each.name in record.weighed]
    formulas = {each.name: each.formula for each in record.computed if each not in asked}
    types = {each.name: each.type for each in record.fields}
    lowerer = Lowerer(filter(None, formulas.values()), types)
    fields = tuple(ir.Local(type, name) for name, type in types.items())
    body: ir.Expr = ir.Record(record.type, None, tuple(types), fields)
    for name, formula in reversed(formulas.items()):
        assert formula
        body = ir.Let(record.type, name, lowerer.lower(formula), body)
    weighed = (ir.Parameter(each.name, each.type, formerly=each.formerly) for each in asked)
    parameters, former = (*map(lower_input, record.inputs), *weighed), by_former_name(record.fields)
    doc = plain(record.text) or f"Makes a record of {record.title}."
    return ir.Function(record.id, "rule", doc, parameters, record.type, body, types, None, former)

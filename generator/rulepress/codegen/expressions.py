"""Prints formulas and types as Python."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction

from ..formula import tree, types
from ..formula.precedence import BINARY, Precedence, Printed
from ..formula.types import Type
from ..runtime import Dice
from .metering import MeteringPrinter, sums_fractions
from .names import Names, python_name

_PYTHON_FUNCTIONS = {
    **{name: name for name in ("min", "max", "abs", "sum", "len", "any", "all")},
    "count": "sum",
}
_RUNTIME_FUNCTIONS = {
    **{name: name for name in ("floor", "ceil", "clamp", "highest", "lowest", "text", "die")},
    "divisor": "divisor",
    "round": "rounded",
    "range": "numbers",
}
_UNARY = {"is none": "is None", "is not none": "is not None", "not": "not", "-": "-"}
_COMPARISONS = {symbol: symbol for symbol in ("==", "!=", "<", "<=", ">", ">=", "in", "not in")}


@dataclass
class Module:
    """One book's module, and what its code has turned out to need."""

    names: Names
    imports: set[str] = field(default_factory=set)
    aliased: set[str] = field(default_factory=set)


def quoted(text: str) -> str:
    """A Python string, in double quotes where that takes no more escapes."""
    code = repr(str(text))
    return code if '"' in text else f'"{code[1:-1]}"'


class PythonPrinter(MeteringPrinter):
    """Prints the code of one function, in which the names `hiding` are local."""

    def __init__(self, module: Module, hiding: Iterable[str] = ()) -> None:
        self._module = module
        self._hiding = {python_name(name) for name in hiding}

    def definition(self, id: str) -> str:
        if python_name(id) not in self._hiding:
            return python_name(id)
        self._module.aliased.add(id)
        return self._module.names.of(id, "alias")

    def builtin(self, name: str) -> str:
        if name in self._hiding or name in self._module.names.of_definitions:
            return f"{self.imported('builtins')}.{name}"
        return name

    def imported(self, name: str) -> str:
        self._module.imports.add(name)
        return name

    def annotation(self, type: Type) -> str:
        match type:
            case types.RowType(table):
                return self._module.names.of(table, "Row")
            case types.RecordType(rule):
                return self._module.names.of(rule, "Result")
            case types.ListType(item):
                return f"{self.builtin('list')}[{self.annotation(item)}]"
            case types.OptionalType(types.UnknownType()):
                return "None"
            case types.OptionalType(item):
                return f"{self.annotation(item)} | None"
            case types.NumberType():
                return self.imported("Fraction")
            case types.DiceType():
                return "Dice"
        return self.builtin(
            {types.TextType: "str", types.BoolType: "bool"}.get(type.__class__, "int")
        )

    def bind(self, name: str) -> str:
        return python_name(name)

    def print_literal(self, expr: tree.Literal) -> Printed:
        match expr.value:
            case str(text):
                return Printed(quoted(text))
            case Dice() as dice:
                return Printed(f"rt.dice({quoted(str(dice))})")
            case Fraction(numerator=top, denominator=bottom):
                arguments = str(top) if bottom == 1 else f"{top}, {bottom}"
                return Printed(f"{self.imported('Fraction')}({arguments})")
        code = repr(expr.value)
        return Printed(code, Precedence.SIGN if code.startswith("-") else Precedence.ATOM)

    def print_local(self, expr: tree.Local) -> Printed:
        return Printed(python_name(expr.name))

    def print_constantvalue(self, expr: tree.ConstantValue) -> Printed:
        return Printed(self.definition(expr.id))

    def print_allrows(self, expr: tree.AllRows) -> Printed:
        return Printed(f"{self.definition(expr.table)}.rows")

    def print_throw(self, expr: tree.Throw) -> Printed:
        sizes = {"count": expr.count, "sides": expr.sides}
        given = ", ".join(f"{name}={self.code(size)}" for name, size in sizes.items() if size)
        return Printed(f"rt.term({quoted(str(expr.term))})" + (f".sized({given})" if given else ""))

    def print_roll(self, expr: tree.Roll) -> Printed:
        match expr.dice:
            case tree.Throw(_, term, None, None):
                return Printed(f"rt.roll({quoted(str(term))}, rng)")
        return self.each(self.atom(expr.dice), expr.type, "{}.roll(rng)".format)

    def print_convert(self, expr: tree.Convert) -> Printed:
        before, after = expr.value.type, types.innermost(expr.type)
        if before == types.OptionalType(expr.type):
            function = "rt.present"
        elif after == types.NUMBER:
            function = self.imported("Fraction")
        else:
            function = "rt.as_dice" if after == types.DICE else "rt.key"
        if isinstance(expr.type, types.ListType | types.OptionalType) and function != "rt.present":
            return self.each(self.atom(expr.value), expr.type, lambda item: f"{function}({item})")
        return Printed(f"{function}({self.code(expr.value)})")

    def print_unary(self, expr: tree.Unary) -> Printed:
        return super().print_unary(tree.Unary(expr.type, _UNARY[expr.operator], expr.operand))

    def print_binary(self, expr: tree.Binary) -> Printed:
        is_whole = not any(side.type == types.NUMBER for side in (expr.left, expr.right))
        is_nonzero = isinstance(expr.right, tree.Literal) and expr.right.value != 0
        if expr.operator in ("/", "//", "%") and expr.type != types.DICE and not is_nonzero:
            expr = replace(expr, right=tree.Function(expr.right.type, "divisor", (expr.right,)))
        if expr.operator == "/" and is_whole:
            return Printed(f"{self.imported('Fraction')}({self.series((expr.left, expr.right))})")
        if expr.operator == "or":  # brackets around each `and` spare the reader the precedence
            left = self.print(expr.left)
            first = left.code if left.precedence == BINARY["or"] else left.above(Precedence.AND)
            return Printed(
                f"{first} or {self.print(expr.right).above(Precedence.AND)}", BINARY["or"]
            )
        return super().print_binary(expr)

    def print_compare(self, expr: tree.Compare) -> Printed:
        operators = tuple(_COMPARISONS[operator] for operator in expr.operators)
        return super().print_compare(tree.Compare(expr.type, operators, expr.operands))

    def print_field(self, expr: tree.Field) -> Printed:
        return Printed(f"{self.atom(expr.owner)}.{python_name(expr.name)}")

    def print_index(self, expr: tree.Index) -> Printed:
        return Printed(f"rt.item({self.series((expr.items, expr.index))})")

    def print_lookup(self, expr: tree.Lookup) -> Printed:
        return Printed(f"{self.definition(expr.table)}[{self.code(expr.key)}]")

    def print_call(self, expr: tree.Call) -> Printed:
        given = self.keywords(dict(zip(expr.names, expr.arguments, strict=True)))
        return Printed(f"{self.definition(expr.id)}({', '.join([*given, 'rng=rng'])})")

    def keywords(self, values: Mapping[str, tree.Expr]) -> list[str]:
        return [f"{python_name(name)}={self.code(value)}" for name, value in values.items()]

    def print_function(self, expr: tree.Function) -> Printed:
        arguments = self.series(expr.arguments)
        if expr.name == "pool":
            return Printed(f"rt.pool({arguments}, rng)")
        if expr.type == types.DICE and expr.name in ("min", "max"):
            return Printed(f"rt.combine({quoted(expr.name)}, {arguments})")
        if expr.name in _RUNTIME_FUNCTIONS:
            return Printed(f"rt.{_RUNTIME_FUNCTIONS[expr.name]}({arguments})")
        if expr.name in ("any", "all") and rolls_in_its_loop(expr.arguments[0]):
            # Python's own would stop early, and leave dice unrolled.
            test = "True in" if expr.name == "any" else "False not in"
            return Printed(f"{test} {arguments}", Precedence.COMPARE)
        if sums_fractions(expr):
            return Printed(f"rt.total({arguments}, rng)")
        if expr.name in ("min", "max") and len(expr.arguments) == 1:
            arguments = f"rt.filled({arguments})"
        elif expr.name != "len" and isinstance(expr.arguments[0], tree.Comprehension):
            arguments = arguments[1:-1]
        return Printed(f"{self.builtin(_PYTHON_FUNCTIONS[expr.name])}({arguments})")

    def each(self, code: str, type: Type, change: Callable[[str], str]) -> Printed:
        """Applies `change` to what is inside a list or an optional value."""
        if isinstance(type, types.ListType):
            return Printed(f"[{self.each('item', type.item, change).code} for item in {code}]")
        if isinstance(type, types.OptionalType):
            inner = self.each("item", type.item, change).code
            return Printed(f"rt.maybe({code}, lambda item: {inner})")
        return Printed(change(code))


def rolls_in_its_loop(items: tree.Expr) -> bool:
    if not isinstance(items, tree.Comprehension):
        return False
    first, *inner = items.loops
    return any(map(may_roll, filter(None, [first.condition, *inner, items.element])))


def may_roll(expr: tree.Expr) -> bool:
    return any(tree.throws_dice(node) or isinstance(node, tree.Call) for node in tree.walk(expr))


def loop_names(formulas: Iterable[tree.Expr]) -> set[str]:
    nodes = (node for formula in formulas for node in tree.walk(formula))
    return {node.name for node in nodes if isinstance(node, tree.Loop | tree.Let)}

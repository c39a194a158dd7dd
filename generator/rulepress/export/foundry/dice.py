"""Formulas in Foundry's dice notation, as far as it has the same meaning."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from ...language import tree
from ...language.builtins import BUILTINS
from ...language.precedence import BINARY, Precedence, Printed
from ...model import Book, Constant, RecordValue, Value
from ...runtime.dice_values import Combined, DiceTerm, Sum

_MOST_DICE = 999  # in one term


class _InexpressibleError(Exception):
    pass


def foundry_formula(formula: tree.Expr, book: Book, inputs: Mapping[str, Value]) -> str | None:
    """Return the formula in Foundry's notation, or None if Foundry cannot say it."""
    try:
        return _Printer(book, inputs).formula(formula).code
    except _InexpressibleError:
        return None


@dataclass(frozen=True)
class _Printer:
    book: Book
    inputs: Mapping[str, Value]

    def formula(self, formula: tree.Expr) -> Printed:
        match formula:
            case tree.Roll(_, inner) | tree.Convert(_, inner):
                return self.formula(inner)
            case tree.Literal(_, value):
                return _value(value)
            case tree.Local() | tree.ConstantValue() | tree.Field():
                return _value(self._stored(formula))
            case tree.Throw(_, term, count, sides):
                return _term(term.sized(self._size(count, least=0), self._size(sides, least=2)))
            case tree.Unary(_, "-", operand):
                return _operation("-", _value(0), self.formula(operand))
            case tree.Binary(_, "+" | "-" | "*" | "/" | "//" as operator, left, right):
                return _operation(operator, self.formula(left), self.formula(right))
            case tree.Function(_, name, arguments) if function := BUILTINS[name].foundry:
                return _call(function, *map(self.formula, arguments))
        raise _InexpressibleError

    def _stored(self, formula: tree.Expr) -> Value:
        """Return the input, the constant or the field of one that the formula names, or None."""
        match formula:
            case tree.Local(_, name):
                return self.inputs.get(name)
            case tree.ConstantValue(_, id):
                constant = self.book.definitions[id]
                return constant.value if isinstance(constant, Constant) else None
            case tree.Field(_, owner, name):
                record = self._stored(owner)
                return record.fields[name] if isinstance(record, RecordValue) else None
        return None

    def _size(self, formula: tree.Expr | None, least: int) -> int | None:
        if formula is None:
            return None
        code = self.formula(formula).code
        if not code.isdigit() or int(code) < least:
            raise _InexpressibleError
        return int(code)


def _value(value: Value) -> Printed:
    match value:
        case DiceTerm():
            return _term(value)
        case Sum(parts, bonus):
            if not parts:
                return _value(bonus)
            (sign, first), *others = parts
            printed = _value(first) if sign > 0 else _operation("-", _value(0), _value(first))
            for sign, part in others:
                printed = _operation("+" if sign > 0 else "-", printed, _value(part))
            if bonus:
                printed = _operation("+" if bonus > 0 else "-", printed, _value(abs(bonus)))
            return printed
        case Combined(operation, left, right):
            return _operation(operation, _value(left), _value(right))
        case int() | Fraction() if not isinstance(value, bool):
            return Printed(str(value), Precedence.ATOM if str(value).isdigit() else Precedence.SUM)
    raise _InexpressibleError


def _term(term: DiceTerm) -> Printed:
    die, faces = term.die, list(term.die.faces[:1000])
    if term.reroll is not None and term.explodes:  # Foundry would not reroll the extra dice
        raise _InexpressibleError
    modifiers = term.modifiers.replace("!", "x")
    if term.count > _MOST_DICE:
        if modifiers:
            raise _InexpressibleError
        first, rest = (term.sized(count, None) for count in (_MOST_DICE, term.count - _MOST_DICE))
        return _operation("+", _term(rest), _term(first))
    if die.digits and term.count == 1 and not modifiers:
        places = (f"1d6*{10**place}" for place in range(die.digits - 1, 0, -1))
        return Printed("+".join([*places, "1d6"]), Precedence.SUM)
    if die.name == "dF" and not modifiers:
        return Printed(f"{term.count}dF")
    if faces == list(range(1, len(faces) + 1)):
        return Printed(f"{term.count}d{die.highest}{modifiers}")
    raise _InexpressibleError


def _operation(operator: str, left: Printed, right: Printed) -> Printed:
    if operator.isalpha():
        return _call(operator, left, right)
    if operator == "//":
        return _call("floor", _operation("/", left, right))
    precedence = BINARY[operator]
    return Printed(f"{left.above(precedence - 1)}{operator}{right.above(precedence)}", precedence)


def _call(name: str, *arguments: Printed) -> Printed:
    return Printed(f"{name}({', '.join(each.code for each in arguments)})")

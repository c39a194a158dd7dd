"""Turns a syntax tree into a typed tree, and reports every fault in it.

This is the walk, which knows the scope and where dice stay unrolled. Once the parts of a node have
their types, the rules in `operators`, `fields`, `choices` and `arguments` give the node its own.
"""

from collections.abc import Mapping
from fractions import Fraction
from typing import assert_never

from ..diagnostics import (
    Code,
    Form,
    Kind,
    Refusal,
    Report,
    Span,
    Symbol,
    did_you_mean,
    listed,
    plural,
)
from . import operators, syntax, tree, types
from .arguments import WHERE_ODDS_GO
from .builtins import BUILTINS, Builtin, DiceArguments
from .choices import chosen_cell, chosen_field, possible_words
from .conversions import Checked, fit, look_up, unify
from .denominations import AmountError, Denominations
from .fields import column_of, fields_of, named_field
from .literal_uses import LiteralUses
from .narrowing import assuming
from .scope import (
    BookSignature,
    ConstantSignature,
    Parameter,
    RecordSignature,
    RuleSignature,
    Scope,
    TableSignature,
)
from .types import BOOL, DICE, INT, NONE, NUMBER, TEXT, UNKNOWN, ListType, Type
from .unknown_names import is_hyphen, unknown_name

_LITERAL_TYPES: dict[type, Type] = {bool: BOOL, int: INT, Fraction: NUMBER, str: TEXT}
_FAULTY = tree.Literal(UNKNOWN, None)


def check(
    node: syntax.Expr,
    scope: Scope,
    report: Report,
    wanted: Type | None = None,
    *,
    subject: str = "this",
    keep_dice: bool = False,
) -> tree.Expr:
    """Return the typed tree of a formula. If it has faults, report them all and then refuse.

    Dice are rolled where they stand, unless `wanted` is dice or `keep_dice` is set.
    """
    with report.all_or_nothing():
        literals: dict[int, tuple[tree.Expr, Span]] = {}
        checker = _Checker(scope, report, literals)
        if wanted:
            expr = checker.fitted(node, wanted, subject)
        else:
            expr = checker.value(node, keep_dice).expr
        LiteralUses(report, scope.symbols, literals, node.span).record(expr)
        return expr


class _Checker:
    def __init__(
        self, scope: Scope, report: Report, literals: dict[int, tuple[tree.Expr, Span]]
    ) -> None:
        self._scope = scope
        self._literals = literals  # typed nodes have no places, and a literal may name a row
        self._report = report

    def value(self, node: syntax.Expr, keep_dice: bool = False) -> Checked:
        """Return the typed node. A faulty one gets the unknown type, which fits anywhere."""
        try:  # far quicker than `catching`, and every node comes through here
            expr = self._typed(node, keep_dice)
        except Refusal as refusal:
            self._report.record(refusal)
            expr = _FAULTY
        if isinstance(expr.type, types.OptionalType) and expr in self._scope.not_none:
            expr = tree.Convert(expr.type.item, expr)
        checked = Checked(expr, node.span)
        return checked if keep_dice else checked.rolled()

    def fitted(self, node: syntax.Expr, wanted: Type, subject: str) -> tree.Expr:
        value = self.value(node, keep_dice=types.innermost(wanted) == DICE)
        try:
            return fit(value, wanted, self._scope, subject)
        except Refusal as refusal:
            self._report.record(refusal)
            return _FAULTY

    def _stored(self, node: syntax.Expr, keep_dice: bool = False) -> Checked:
        """Return the typed node, in which stored dice stay dice and only written dice roll."""
        return self.value(node, keep_dice or isinstance(node, syntax.Name | syntax.Attribute))

    def _within(self, scope: Scope) -> "_Checker":
        return _Checker(scope, self._report, self._literals)

    def _typed(self, node: syntax.Expr, keep_dice: bool) -> tree.Expr:
        match node:
            case syntax.Literal(span, value):
                literal = tree.Literal(_LITERAL_TYPES.get(type(value), NONE), value)
                self._literals[id(literal)] = literal, span
                return literal
            case syntax.Name():
                return self._name(node)
            case syntax.Throw():
                return self._throw(node)
            case syntax.List(_, items):
                values = [self.value(item, keep_dice) for item in items]
                item, exprs = unify(values, "the items of a list")
                return tree.List(ListType(item), tuple(exprs))
            case syntax.Unary():
                return self._unary(node, keep_dice)
            case syntax.Binary():
                return self._binary(node, keep_dice)
            case syntax.Compare(span, symbols, operands):
                with_none = any(isinstance(o, syntax.Literal) and o.value is None for o in operands)
                values = list(map(self._stored if with_none else self.value, operands))
                return operators.comparison(symbols, values, span, self._scope)
            case syntax.Conditional():
                return self._conditional(node, keep_dice)
            case syntax.Attribute():
                return self._attribute(node)
            case syntax.Subscript():
                return self._subscript(node, keep_dice)
            case syntax.Call():
                return self._call(node, keep_dice)
            case syntax.Comprehension():
                return self._comprehension(node, keep_dice)
        assert_never(node)

    def _name(self, node: syntax.Name) -> tree.Expr:
        name = node.name
        if name in self._scope.locals:
            if symbol := self._scope.symbols.get(name):
                self._report.use(symbol, node.span)
            return tree.Local(self._scope.locals[name], name)
        if signature := self._scope.definitions.signature(name, node.span):
            self._report.use(Symbol(Kind.DEFINITION, name), node.span)
        match signature:
            case ConstantSignature(type):
                return tree.ConstantValue(type, name)
            case TableSignature():
                return tree.AllRows(ListType(types.RowType(name)), name)
            case RuleSignature(parameters) | RecordSignature(parameters):
                usage = _usage(name, parameters)
            case Denominations() as denominations:
                usage = f'{name}("{denominations.example}")'
            case BookSignature():
                ids = (id for id in self._scope.definitions.ids() if id.startswith(f"{name}."))
                hint = f"name one of its parts, as in `{next(ids, f'{name}.spells')}`"
                raise Refusal.of(Code.WRONG_TYPE, node.span, f"`{name}` is a whole book", hint)
            case None if name in BUILTINS:
                usage = BUILTINS[name].usage
            case None:
                raise unknown_name(node, self._scope)
        raise Refusal.of(Code.BAD_CALL, node.span, f"`{name}` must be called", f"write `{usage}`")

    def _throw(self, node: syntax.Throw) -> tree.Expr:
        count = self.fitted(node.count, INT, "the number of dice") if node.count else None
        sides = self.fitted(node.sides, INT, "the number of sides") if node.sides else None
        return tree.Throw(DICE, node.term, count, sides)

    def _unary(self, node: syntax.Unary, keep_dice: bool) -> tree.Expr:
        if node.operator == "not":
            return tree.Unary(BOOL, "not", self.fitted(node.operand, BOOL, "what follows `not`"))
        if node.operator in ("+", "-"):
            return operators.signed(node.operator, self.value(node.operand, keep_dice))
        return tree.Unary(BOOL, node.operator, self._stored(node.operand).expr)

    def _binary(self, node: syntax.Binary, keep_dice: bool) -> tree.Expr:
        if node.operator not in ("and", "or"):
            left_side = self.value(node.left, keep_dice)
            if left_side.type == UNKNOWN and is_hyphen(node):
                return _FAULTY  # what follows may be the rest of one mistyped name
            right_side = self.value(node.right, keep_dice)
            return operators.arithmetic(node.operator, left_side, right_side, self._scope)
        subject = f"each side of `{node.operator}`"
        left = self.fitted(node.left, BOOL, subject)
        reached = self._within(assuming(self._scope, left, node.operator == "and"))
        return tree.Binary(BOOL, node.operator, left, reached.fitted(node.right, BOOL, subject))

    def _conditional(self, node: syntax.Conditional, keep_dice: bool) -> tree.Expr:
        condition = self.fitted(node.condition, BOOL, "a condition")
        branches = [
            self._within(assuming(self._scope, condition, holds)).value(branch, keep_dice)
            for branch, holds in ((node.then, True), (node.otherwise, False))
        ]
        common, (then, otherwise) = unify(branches, "the two sides of `if … else`")
        return tree.Conditional(common, condition, then, otherwise)

    def _attribute(self, node: syntax.Attribute) -> tree.Expr:
        if self._is_own_row(node.owner):
            return self._name(syntax.Name(node.name_span, node.name))
        if self._is_book(node.owner) and (name := syntax.as_name(node)):
            return self._name(name)
        owner = self.value(node.owner)
        return named_field(owner, node.name, node.name_span, Form.NAME, self._scope, self._report)

    def _is_own_row(self, node: syntax.Expr) -> bool:
        """Return whether it is the `row` of a column's formula, whose cells are local names."""
        is_row = isinstance(node, syntax.Name) and node.name == "row"
        return is_row and self._scope.row_is_implied and "row" not in self._scope.locals

    def _is_book(self, node: syntax.Expr) -> bool:
        return isinstance(node, syntax.Name) and self._scope.is_book(node.name, node.span)

    def _subscript(self, node: syntax.Subscript, keep_dice: bool) -> tree.Expr:
        if self._is_own_row(node.owner) and "row" not in self._scope.definitions.ids():
            word = self.value(node.index)
            self._record_chosen(word, self._scope.symbols)
            return chosen_cell(self._scope.locals, word)
        owner = self._stored(node.owner, keep_dice)
        if isinstance(owner.expr, tree.AllRows):
            return self._row(owner.expr.table, node.index)
        if isinstance(types.required(owner.type), types.RowType | types.RecordType):
            return self._chosen_field(owner, node.index)
        fit(owner, ListType(UNKNOWN), self._scope, "what stands before `[`")
        item = owner.type.item if isinstance(owner.type, ListType) else UNKNOWN
        if owner.type == UNKNOWN:
            return tree.Index(item, owner.expr, self.value(node.index).expr)
        return tree.Index(item, owner.expr, self.fitted(node.index, INT, "a place in a list"))

    def _chosen_field(self, owner: Checked, index: syntax.Expr) -> tree.Expr:
        if isinstance(index, syntax.Literal) and isinstance(index.value, str):
            return named_field(
                owner, index.value, index.span, Form.LITERAL, self._scope, self._report
            )
        fields, word = fields_of(owner, f"[{index.span.text}]", self._scope), self.value(index)
        self._record_chosen(word, {name: column_of(owner.type, name) for name in fields})
        return chosen_field(owner, fields, word)

    def _record_chosen(self, word: Checked, columns: Mapping[str, Symbol]) -> None:
        form = Form.LITERAL if isinstance(word.expr, tree.Literal) else Form.INDIRECT
        for name in possible_words(word.expr):
            if name in columns:
                self._report.use(columns[name], word.span, form)

    def _row(self, table: str, key: syntax.Expr) -> tree.Expr:
        signature = self._scope.table(table, key.span)
        if not signature.band_words:
            return look_up(table, self.value(key), self._scope)
        match key:
            case syntax.List(_, (roll, word)):
                pair = (
                    self.fitted(roll, INT, "the roll"),
                    self.fitted(word, types.TextType(signature.band_words), "the band"),
                )
                return tree.Lookup(types.RowType(table), table, tree.List(ListType(UNKNOWN), pair))
        if isinstance((value := self.value(key)).type, types.IntType | ListType):
            message = f"a row of `{table}` is found by a roll and a word"
            hint = f'write `{table}[3, "{signature.band_words[0]}"]`'
            raise Refusal.of(Code.WRONG_TYPE, key.span, message, hint)
        return look_up(table, value, self._scope)

    def _comprehension(self, node: syntax.Comprehension, keep_dice: bool) -> tree.Expr:
        inside, loops = self, []
        for loop in node.loops:
            source = inside._stored(loop.source, keep_dice)
            fit(source, ListType(UNKNOWN), self._scope, "what a loop runs over")
            item = source.type.item if isinstance(source.type, ListType) else UNKNOWN
            inside = self._within(inside._scope.with_locals({loop.name: item}))
            condition = None
            if loop.condition:
                condition = inside.fitted(loop.condition, BOOL, "a condition")
                inside = self._within(assuming(inside._scope, condition, True))
            loops.append(tree.Loop(item, loop.name, source.expr, condition))
        element = inside.value(node.element, keep_dice).expr
        return tree.Comprehension(ListType(element.type), tuple(loops), element)

    def _call(self, node: syntax.Call, keep_dice: bool) -> tree.Expr:
        name = node.callee.name
        signature = self._scope.definitions.signature(name, node.callee.span)
        if signature and not isinstance(signature, ConstantSignature):
            self._report.use(Symbol(Kind.DEFINITION, name), node.callee.span)
        match signature:
            case RuleSignature(parameters, result):
                return tree.Call(result, name, *self._arguments(node, parameters))
            case RecordSignature() as record:
                return self._record(node, record)
            case Denominations() as denominations:
                return _amount(node, denominations)
            case TableSignature(parameters=tuple(parameters)):
                return tree.Call(types.RowType(name), name, *self._arguments(node, parameters))
            case TableSignature():
                message = f"`{name}` has no `roll`, so it cannot be rolled"
                at_random = f"take a row with `pick({name})`, or cards with `draw({name}, 2)`"
                hints = f"look a row up: `{name}[…]`", at_random
                raise Refusal.of(Code.BAD_CALL, node.span, message, *hints)
            case _ if name in BUILTINS:
                return self._builtin(node, BUILTINS[name], keep_dice)
            case None if name not in self._scope.locals:
                for argument in node.arguments:
                    self.value(argument.value)
                raise unknown_name(node.callee, self._scope)
        message = f"`{name}` is a value, so it cannot be called"
        raise Refusal.of(
            Code.BAD_CALL, node.span, message, "drop the brackets; to multiply, use `*`"
        )

    def _record(self, node: syntax.Call, record: RecordSignature) -> tree.Expr:
        id, written = node.callee.name, {each.name for each in record.parameters}
        if record.weighed and not self._scope.allows_odds:
            message = (
                f"`{id}` cannot be made during a roll, since its `{record.weighed[0]}` "
                "asks for odds, which are worked out when the book is built"
            )
            raise Refusal.of(Code.ODDS_IN_RULE, node.span, message, WHERE_ODDS_GO)
        for argument in node.arguments:
            if argument.keyword in record.fields.keys() - written:
                message = f"`{argument.keyword}` is worked out by its formula"
                raise Refusal.of(Code.BAD_CALL, argument.span, message, "leave it out")
        given = self._arguments(node, record.parameters, "field")
        return tree.Call(types.RecordType(id), id, *given)

    def _builtin(self, node: syntax.Call, builtin: Builtin, keep_dice: bool) -> tree.Expr:
        name, given = node.callee.name, len(node.arguments)
        read = self._stored if builtin.keeps_stored_dice else self.value
        if builtin.dice is not DiceArguments.KEPT_IF_WANTED:
            keep_dice = builtin.dice is DiceArguments.KEPT
        values = [read(argument.value, keep_dice) for argument in node.arguments]
        if any(argument.keyword for argument in node.arguments):
            message = f"the arguments of `{name}` have no names"
        elif not builtin.fewest <= given <= (builtin.most or given):
            message = f"`{name}` cannot take {plural(given, 'argument')}"
        else:
            return builtin.type_rule(name, values, self._scope)
        raise Refusal.of(Code.BAD_CALL, node.span, message, f"write `{builtin.usage}`")

    def _arguments(
        self, node: syntax.Call, parameters: tuple[Parameter, ...], noun: str = "input"
    ) -> tuple[tuple[str, ...], tuple[tree.Expr, ...]]:
        """Return the names and the values of a call's arguments, in their written order."""
        callee = node.callee.name
        types = {parameter.name: parameter.type for parameter in parameters}

        def misuse(span: Span, message: str) -> Refusal:
            return Refusal.of(Code.BAD_CALL, span, message, f"write `{_usage(callee, parameters)}`")

        if len(node.arguments) > len(parameters):
            message = f"`{callee}` takes {plural(len(types), noun)}, not {len(node.arguments)}"
            raise misuse(node.span, message)
        given: dict[str, tree.Expr] = {}
        for argument, in_place in zip(node.arguments, types, strict=False):
            name = argument.keyword or in_place
            if name not in types:
                message = f"`{callee}` has no {noun} `{name}`"
                raise Refusal.of(Code.BAD_CALL, argument.span, message, did_you_mean(name, types))
            if name in given:
                raise misuse(argument.span, f"`{name}` is given twice")
            if argument.keyword:
                kind, start = Kind.INPUT if noun == "input" else Kind.COLUMN, argument.span.start
                keyword = Span(argument.span.file, start, start + len(name))
                self._report.use(Symbol(kind, name, callee), keyword)
            given[name] = self.fitted(argument.value, types[name], f"`{name}`")
        if missing := [p.name for p in parameters if p.required and p.name not in given]:
            raise misuse(node.span, f"`{callee}` needs {listed(missing)}")
        return tuple(given), tuple(given.values())


def _amount(node: syntax.Call, denominations: Denominations) -> tree.Expr:
    """Return `money("2 gp")` as the number that it stands for."""
    id = denominations.id
    match node.arguments:
        case [syntax.Argument(keyword=None | "", value=syntax.Literal(span, str(typed)))]:
            try:
                amount = denominations.read_whole(typed)
            except AmountError as error:
                raise Refusal.of(Code.BAD_VALUE, span, *error.args) from None
            return tree.Literal(types.IntType(denominations=denominations), amount)
    hints = (
        f'write `{id}("{denominations.example}")`',
        f'to make one of a number, multiply: `count * {id}("1 {denominations.worths[0][0]}")`',
    )
    raise Refusal.of(Code.BAD_CALL, node.span, f"`{id}` takes one amount, in quotes", *hints)


def _usage(name: str, parameters: tuple[Parameter, ...]) -> str:
    return f"{name}({', '.join(parameter.name for parameter in parameters)})"

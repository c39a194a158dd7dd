"""Puts a name's value in the one place that reads it, so that its roll is not held as a state.

This reorders rolls, which is why only the odds may do it.
"""

from dataclasses import replace

from ...ir import nodes as ir

# A long chain of names is cut into stretches, since a deep expression is slow to plan.
_DEEPEST_REPLACEMENT = 8
_MANY = 2


def inlined(expr: ir.Expr) -> ir.Expr:
    """Return the expression without the names that are read once or never."""
    if not isinstance(expr, ir.Let):
        return expr.with_children(inlined) if expr.children else expr
    chain = []
    while isinstance(expr, ir.Let):
        chain.append(expr)
        expr = expr.body
    body = inlined(expr)
    depths: dict[str, int] = {}  # how many replacements lie above where each name is read
    for let in reversed(chain):
        value, depth = inlined(let.value), depths.get(let.name, 0)
        if depth >= _DEEPEST_REPLACEMENT or _reads(body, let.name) >= _MANY:
            body = ir.Let(body.type, let.name, value, body, quote=value.quote)
        else:
            body = _replaced(body, let.name, value)
            depths |= dict.fromkeys(value.free_locals, depth + 1)
    return body


def _reads(expr: ir.Expr, name: str) -> int:
    """Return how often one run may read `name`, counting only as far as `_MANY`."""
    if name not in expr.free_locals:
        return 0
    match expr:
        case ir.Local():
            return 1
        case ir.If(_, first) | ir.Switch(_, first):
            return _reads(first, name) + max(_reads(each, name) for each in expr.children[1:])
        case ir.Comprehension(_, (loop, *_)):
            is_repeated = name in with_source(expr, ir.List(loop.source.type, ())).free_locals
            return _MANY if is_repeated else _reads(loop.source, name)
        case ir.Until() | ir.Odds():
            return _MANY
    return sum(_reads(child, name) for child in expr.children)


def _replaced(expr: ir.Expr, name: str, value: ir.Expr) -> ir.Expr:
    if name not in expr.free_locals:
        return expr
    if isinstance(expr, ir.Comprehension):
        return with_source(expr, _replaced(expr.loops[0].source, name, value))
    if isinstance(expr, ir.Local):
        return value
    return expr.with_children(lambda child: _replaced(child, name, value))


def with_source(items: ir.Comprehension, source: ir.Expr) -> ir.Comprehension:
    """Return the comprehension with its first loop over another list."""
    first, *rest = items.loops
    return replace(items, loops=(replace(first, source=source), *rest))

"""What a program that uses the old compiled package would miss in the new one."""

from collections.abc import Iterator, Mapping
from typing import assert_never

from ..language import types
from ..language.types import Type
from ..model import Constant, Definition, Input, Record, Rule, Table, Term
from ..model.book import renamable_parts
from ..model.display import spell_type
from .pairing import Pairing


def api_breaks(pairing: Pairing) -> Iterator[str]:
    """Yield a few words on each change that could break such a program."""
    names = {n: d for d in pairing.new.definitions.values() for n in (*d.formerly, d.id)}
    for was in pairing.old.definitions.values():
        if isinstance(was, Term):
            continue
        kept = {name: names.get(name) for name in (was.id, *was.formerly)}
        yield from (f"`{name}` is gone" for name, now in kept.items() if type(now) is not type(was))
        if type(now := kept[was.id]) is type(was) and now:
            yield from _breaks(was, now, pairing)


def _breaks(was: Definition, now: Definition, pairing: Pairing) -> Iterator[str]:
    if isinstance(was, Rule | Table | Record) and isinstance(now, Rule | Table | Record):
        yield from _of_inputs(now.id, was.inputs, now.inputs, pairing)
    for (sort, before), (_, after) in zip(renamable_parts(was), renamable_parts(now), strict=True):
        known = {name for each in after for name in (each.name, *each.formerly)}
        forgotten = (
            old for e in before if e.name in known for old in e.formerly if old not in known
        )
        yield from (f"`{now.id}` has lost the {sort} `{name}`" for name in forgotten)
    if isinstance(was, Table) and isinstance(now, Table):
        if was.roll and not now.roll:
            yield f"`{now.id}` can no longer be rolled"
        keys = {name for row in now.rows for name in (row.key, *row.formerly)}
        named = (name for row in was.rows if not was.by_range for name in (row.key, *row.formerly))
        yield from (f"`{now.id}` has lost the row `{key}`" for key in named if key not in keys)
    if isinstance(was, Rule) and isinstance(now, Rule):
        outcomes = {each.name for each in now.outcomes}
        lost = (each.name for each in was.outcomes if each.name not in outcomes)
        yield from (f"`{now.id}` has lost the outcome `{name}`" for name in lost)
        if len(now.requirements) > len(was.requirements):
            yield f"`{now.id}` has a new requirement"
    given = _results(now)
    for name, type in _results(was).items():
        what = f"`{now.id}.{name}`" if name else f"the value of `{now.id}`"
        if name not in given:
            yield f"{what} is gone"
        elif not _fits(_unbounded(given[name]), _unbounded(pairing.renamed(type))):
            yield f"{what} is now `{spell_type(given[name])}`, not `{spell_type(type)}`"


def _of_inputs(
    id: str, old: tuple[Input, ...], new: tuple[Input, ...], pairing: Pairing
) -> Iterator[str]:
    before, after = ({each.name: each for each in inputs} for inputs in (old, new))
    for name, was in before.items():
        if name not in after:
            yield f"`{id}` has lost the input `{name}`"
        elif not _fits(pairing.renamed(was.type), after[name].type):
            now = spell_type(after[name].type)
            yield f"`{id}` now takes `{name}` as `{now}`, not `{spell_type(was.type)}`"
    for name, each in after.items():
        if each.required and not (name in before and before[name].required):
            yield f"`{id}` now needs the input `{name}`"
    if before.keys() <= after.keys() and list(after)[: len(before)] != list(before):
        yield f"`{id}` takes its inputs in another order"


def _results(definition: Definition) -> Mapping[str, Type]:
    """Return the types that a program reads, by field. The whole value has no name."""
    match definition:
        case Table():
            return {column.name: column.type for column in definition.columns}
        case Record():
            return {field.name: field.type for field in definition.fields}
        case Rule(result=None):
            return {step.name: step.type for step in definition.gives}
        case Rule() | Constant():
            return {"": definition.type}
        case Term():
            return {}
    assert_never(definition)


def _unbounded(type: Type) -> Type:
    inner = types.innermost(type)
    widest = inner.__class__() if isinstance(inner, types.IntType | types.TextType) else inner
    return types.with_innermost(type, widest)


def _fits(given: Type, wanted: Type) -> bool:
    """Return whether every value of `given` is one of `wanted`."""
    match given, wanted:
        case types.IntType(low, high), types.IntType(least, most):
            is_above = least is None or (low is not None and low >= least)
            return is_above and (most is None or (high is not None and high <= most))
        case types.TextType(words), types.TextType(choices):
            return not choices or (bool(words) and {*words} <= {*choices})
        case types.IntType(), types.NumberType():
            return True
        case types.ListType(item), types.ListType(other):
            return _fits(item, other)
        case _, types.OptionalType(other):
            return _fits(types.required(given), other)
    return given == wanted

"""The reading of YAML into nodes that know their places, which goes on past a fault."""

import re
from typing import Any

import yaml

from ....diagnostics import Code, Hint, Refusal, Report, Rewrite, Span, Text
from ..markdown.comments import warn_of_comments, warn_of_look_alikes
from ..markdown.tidying import tidy_value
from ..nodes import (
    Faulty,
    Mapping,
    Node,
    Scalar,
    Sequence,
    is_blank,
    opens_as_markdown,
    overindented,
    own_meaning,
    quote_hint,
)
from . import commas
from .parser import events
from .repair import Repairer
from .syntax import KEY_BEFORE_BRACE, no_colon_before_brace

MAX_DEPTH = 40
MAX_VALUES = 500_000
MAX_ALIASED_VALUES = 200_000
_MAX_REPAIRS = 50


def read_yaml(source: Text, report: Report, *, tidy: bool = False) -> Node:
    """Return the nodes. With `tidy`, values lose their comments and stray invisible characters.

    A faulty value becomes `Faulty`, and a definition whose layout is faulty is left out.
    """
    repairer = Repairer(source, report)
    for _ in range(_MAX_REPAIRS):
        found = Report()
        try:
            root = _Composer(repairer.text, source, repairer.faulty, found, tidy).document()
        except yaml.YAMLError as error:
            repairer.repair(error)
        else:
            report.extend(found)
            return root
    raise Refusal


class _Composer:
    def __init__(
        self, text: str, source: Text, faulty: set[int], report: Report, tidy: bool
    ) -> None:
        self._events = events(text)
        self._source = source
        self._faulty = faulty
        self._report = report
        self._tidy = tidy
        self._anchors: dict[str, tuple[Node, int, int]] = {}  # with its size and its depth
        self._values = self._aliased = self._deepest = 0

    def document(self) -> Node:
        roots = [
            self._node(next(self._events), 0, "")
            for event in self._events
            if isinstance(event, yaml.DocumentStartEvent)
        ]
        filled = [root for root in roots if root != ""]
        for other in filled[1:]:
            message = "a `---` line above starts a second document"
            self._report.error(Code.YAML_SYNTAX, other.span, message, "remove that line")
        return filled[0] if filled else Mapping.of([], self._source.span)

    def _node(self, event: Any, depth: int, parent_key: str) -> Node:
        span = self._source.locate(event.start_mark.index, event.end_mark.index)
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event.anchor or "", span, depth)
        values_before, deepest_before, self._deepest = self._values, self._deepest, 0
        self._count(1, depth, span)
        if isinstance(event, yaml.ScalarEvent):
            node: Node = self._tidied(self._scalar(event, span), parent_key)
        else:
            node = self._collection(event, span, depth, parent_key)
        if event.anchor:
            self._anchors[event.anchor] = node, self._values - values_before, self._deepest - depth
        self._deepest = max(self._deepest, deepest_before)
        if event.tag and event.tag != "tag:yaml.org,2002:str":
            return self._unquoted(node.span, "!")
        return node

    def _scalar(self, event: Any, span: Span) -> Scalar:
        if event.start_mark.index in self._faulty:
            return Faulty(span.text, span)
        if event.anchor or event.tag:  # their text is part of the event's span
            start = span.file.text.find(event.style or event.value[:1], span.start + 1, span.end)
            span = span if start < 0 or event.tag else Span(span.file, start, span.end)
        node = Scalar(event.value, span)
        node.style = event.style or ""
        return node

    def _tidied(self, text: Scalar, key: str) -> Scalar:
        """Return the value as a book has it. A sheet's name may really hold a no-break space."""
        if not self._tidy or isinstance(text, Faulty):
            return text
        tidy = tidy_value(text)
        warn_of_comments(text, self._report)
        warn_of_look_alikes(tidy, self._report)
        return text if key == "sheet" and len(tidy) == len(text) else tidy

    def _collection(self, start: Any, span: Span, depth: int, parent_key: str) -> Node:
        is_mapping = isinstance(start, yaml.MappingStartEvent)
        children: list[Node] = []
        for event in self._events:
            if isinstance(event, yaml.CollectionEndEvent):
                break
            key = children[-1] if is_mapping and len(children) % 2 else ""
            children.append(self._node(event, depth + 1, key if isinstance(key, str) else ""))
        closer = self._source.locate(event.start_mark.index, event.end_mark.index)
        span = span.to(closer if start.flow_style else children[-1].span)
        if is_mapping:
            return self._mapping(children, span, start.flow_style, parent_key == "rows")
        if start.flow_style:
            children = commas.rejoin_items(children, self._report, parent_key == "rolls")
        elif parent_key in ("rows", "nav"):
            children = list(map(self._single_item, children))
        return Sequence.of(children, span)

    def _single_item(self, item: Node) -> Node:
        """Return the item, or report that YAML joined an overindented one to it."""
        is_plain = isinstance(item, Scalar) and not item.style
        joined = re.search(r"\n *(- .*)", item.span.text) if is_plain else None
        if not joined:
            return item
        span = Text(item.span.text, item.span).locate(*joined.span(1))
        message = "this item is indented further than the one above, so YAML joins the two"
        self._report.error(Code.YAML_SYNTAX, span, message, "line up their dashes")
        return Faulty(item.span.text, item.span)

    def _mapping(self, children: list[Node], span: Span, is_flow: bool, is_rows: bool) -> Node:
        keys = [key for key in children[::2] if isinstance(key, Scalar)]
        if 2 * len(keys) < len(children):
            return self._unquoted(span, span.text[:2])
        pairs = list(zip(keys, children[1::2], strict=True))
        if is_flow and any(_may_hold_keys(value) for _, value in pairs):
            return Faulty(span.text, span)
        if is_flow:
            pairs = [self._spaced(key, value) for key, value in pairs]
            pairs = commas.rejoin_pairs(pairs, self._report, is_rows)
        else:
            pairs = [self._without_brace(key, value) for key, value in pairs]
        own = [(key, value) for key, value in pairs if key != "<<"]
        if not is_rows and not self._check_repeats(own):
            return Faulty(span.text, span)
        inherited = self._merged([value for key, value in pairs if key == "<<"])
        for key, _ in own:
            inherited.pop(key, None)
        return Mapping.of([*inherited.items(), *own], span)

    def _merged(self, values: list[Node]) -> dict[Scalar, Node]:
        """Return the keys that `<<` brings in. Of several bases, the first wins."""
        merged: dict[Scalar, Node] = {}
        for value in reversed(values):
            for base in reversed(value) if isinstance(value, Sequence) else [value]:
                if isinstance(base, Mapping):
                    merged |= base
                elif not isinstance(base, Faulty):
                    message = "`<<` takes a set of keys, so this is left out"
                    hint = "mark those keys with `&name`, and write `<<: *name`"
                    self._report.warning(Code.BAD_VALUE, base.span, message, hint)
        return merged

    def _check_repeats(self, pairs: list[tuple[Scalar, Node]]) -> bool:
        """Report repeated keys, and return False if a slipped heading among them is the cause."""
        seen: dict[str, Scalar] = {}
        heading = None
        for key, value in pairs:
            first = seen.setdefault(key, key)
            if first is not key and heading and heading.span.start > first.span.start:
                self._report.extend([overindented(heading)])
                return False
            if first is not key:
                message = f"`{key}` is given twice; it first stands on line {first.span.line}"
                self._report.error(Code.REPEATED_KEY, key.span, message, "remove or rename one")
            elif is_blank(value):
                heading = key
        return True

    def _spaced(self, key: Scalar, value: Node) -> tuple[Scalar, Node]:
        """Return the pair, after reporting `{level:int}`, which YAML reads as one long key."""
        name, colon, rest = key.partition(":")
        if not colon or key.style or value.span.end > key.span.end:
            return key, value
        meant = f"{name}: {rest}"
        is_certain = name.isidentifier() and not rest.startswith("/")  # as a web address would
        hint = Hint(f"type `{meant}`", Rewrite.of(key.span, meant, is_certain))
        self._report.error(Code.YAML_SYNTAX, key.span, "a colon needs a space after it", hint)
        return Scalar(name, key.locate(0, len(name))), Faulty(rest, key.span)

    def _without_brace(self, key: Scalar, value: Node) -> tuple[Scalar, Node]:
        """Return the pair, after reporting `inputs {level: int}`, whose key lacks its colon."""
        match = None if key.style else KEY_BEFORE_BRACE.match(key)
        if not match:
            return key, value
        span = key.span.to(value.span)
        self._report.extend([no_colon_before_brace(span)])
        return Scalar(match[1], key.locate(*match.span(1))), Faulty(span.text, span)

    def _alias(self, name: str, span: Span, depth: int) -> Node:
        if name not in self._anchors:
            return self._unquoted(span, "*")
        node, size, height = self._anchors[name]
        self._count(size, depth + height, span)
        self._aliased += size
        if self._aliased > MAX_ALIASED_VALUES:
            message = f"aliases may repeat at most {MAX_ALIASED_VALUES:,} values in one file"
            raise Refusal.of(Code.LIMIT, span, message, "derive rows with `from` instead")
        return node

    def _count(self, values: int, depth: int, span: Span) -> None:
        self._values += values
        self._deepest = max(self._deepest, depth)
        if self._values > MAX_VALUES:
            message = f"a YAML file may have at most {MAX_VALUES:,} values"
            raise Refusal.of(Code.LIMIT, span, message, "split it into several")
        if depth > MAX_DEPTH:
            message = f"YAML may be nested at most {MAX_DEPTH} levels deep"
            raise Refusal.of(Code.LIMIT, span, message, "look for brackets that are not closed")

    def _unquoted(self, span: Span, opening: str) -> Faulty:
        hint = quote_hint(span.text, span, opens_as_markdown(span.text))
        self._report.error(Code.NEEDS_QUOTES, span, own_meaning(opening), hint)
        return Faulty(span.text, span)


def _may_hold_keys(value: Node) -> bool:
    """Return whether a faulty value may be several pairs that lack the comma between them."""
    return isinstance(value, Faulty) and ": " in value

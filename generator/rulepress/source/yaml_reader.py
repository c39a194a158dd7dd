"""Reads YAML into nodes that know their places, reporting as many faults as it can."""

from collections.abc import Iterator
from typing import Any

import yaml

from ..diagnostics import Code, Refusal, Report, Span, Text
from . import yaml_commas, yaml_repair
from .nodes import Faulty, Mapping, Node, Scalar, Sequence, quote_hint

MAX_DEPTH = 40
MAX_ALIASED_VALUES = 200_000
_MAX_REPAIRS = 50


def read_yaml(source: Text, report: Report) -> Node:
    """Refuses if a fault leaves the rest of the text unreadable."""
    text, faulty = str(source), set[int]()
    for _ in range(_MAX_REPAIRS):
        found = Report()
        try:
            root = _Composer(text, source, faulty, found).document()
        except yaml.YAMLError as error:
            repair = yaml_repair.explain(error, text, source)
            report.extend([repair.diagnostic])
            if not repair.blanked:
                break
            text = yaml_repair.blanked(text, *repair.blanked)
            faulty.add(repair.blanked[0])
        else:
            report.extend(found)
            return root
    raise Refusal


class _Composer:
    def __init__(self, text: str, source: Text, faulty: set[int], report: Report) -> None:
        self._events: Iterator[Any] = yaml.parse(text, yaml_repair.Loader)
        self._source = source
        self._faulty = faulty
        self._report = report
        self._anchors: dict[str, tuple[Node, int, int]] = {}  # with its size and its depth
        self._values = self._aliased = self._deepest = 0

    def document(self) -> Node:
        roots = [
            self._node(next(self._events), 0, "")
            for event in self._events
            if isinstance(event, yaml.DocumentStartEvent)
        ]
        first, *others = [root for root in roots if root != ""] or [
            Mapping.of([], self._source.span)
        ]
        for other in others:
            message = "a `---` line above starts a second document"
            self._report.error(Code.YAML_SYNTAX, other.span, message, "remove that line")
        return first

    def _node(self, event: Any, depth: int, parent_key: str) -> Node:
        span = self._source.locate(event.start_mark.index, event.end_mark.index)
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event.anchor or "", span, depth)
        values_before, deepest_before, self._deepest = self._values, self._deepest, 0
        self._count(1, depth, span)
        if isinstance(event, yaml.ScalarEvent):
            node: Node = self._scalar(event, span)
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
            children = yaml_commas.rejoin_items(children, self._report, parent_key == "rolls")
        sequence = Sequence(children)
        sequence.span = span
        return sequence

    def _mapping(self, children: list[Node], span: Span, is_flow: bool, is_rows: bool) -> Node:
        keys = [key for key in children[::2] if isinstance(key, Scalar)]
        if 2 * len(keys) < len(children):
            return self._unquoted(span, span.text[:2])
        pairs = list(zip(keys, children[1::2], strict=True))
        if is_flow:
            pairs = yaml_commas.rejoin_pairs(pairs, self._report, is_rows)
        own = [(key, value) for key, value in pairs if key != "<<"]
        seen: dict[str, Scalar] = {}
        for key, _ in own:
            if (first := seen.setdefault(key, key)) is not key and not is_rows:
                message = f"`{key}` is given twice; it first stands on line {first.span.line}"
                self._report.error(Code.REPEATED_KEY, key.span, message, "remove or rename one")
        merged = {
            key: value
            for name, bases in pairs
            if name == "<<"
            for base in (bases[::-1] if isinstance(bases, Sequence) else [bases])
            if isinstance(base, Mapping)
            for key, value in base.items()
        }
        inherited = [(key, value) for key, value in merged.items() if key not in seen]
        return Mapping.of(inherited + own, span)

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
        if depth > MAX_DEPTH:
            message = f"YAML may be nested at most {MAX_DEPTH} levels deep"
            raise Refusal.of(Code.LIMIT, span, message, "look for brackets that are not closed")

    def _unquoted(self, span: Span, opening: str) -> Faulty:
        message = f"YAML has its own meaning for `{opening}` at the start of a value"
        self._report.error(Code.NEEDS_QUOTES, span, message, quote_hint(span.text))
        return Faulty(span.text, span)

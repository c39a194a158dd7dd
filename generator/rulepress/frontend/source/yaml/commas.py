"""The repair of values that a comma has split inside `[ ]` or `{ }`."""

import re

from ....diagnostics import Code, Report, Span
from ..nodes import Faulty, Node, Scalar, quote_hint

# Every comma in it stands between round brackets, as in `max(0, x) + 1`.
_ONE_CALL = re.compile(r"[^,(:]*\([^:]*\)[^,):]*")


def rejoin_items(items: list[Node], report: Report, digits_may_touch: bool) -> list[Node]:
    joined: list[Node] = []
    at = 0
    while at < len(items):
        last = _closing_item(items, at)
        while not digits_may_touch and last + 1 < len(items) and _splits_digits(items[last]):
            last += 1
        item = items[at]
        joined.append(item if last == at else _split(item.span.to(items[last].span), report))
        at = last + 1
    return joined


def rejoin_pairs(
    pairs: list[tuple[Scalar, Node]], report: Report, keyed_by_range: bool
) -> list[tuple[Scalar, Node]]:
    """Return the pairs, joining a piece with no colon to the value before or the range after."""
    joined: list[tuple[Scalar, Node]] = []
    splits: dict[int, Span] = {}
    range_start: Span | None = None
    for at, (key, value) in enumerate(pairs):
        is_piece = value.span.start == value.span.end == key.span.end
        continues = bool(joined) and _splits_digits(pairs[at - 1][1])
        is_range = keyed_by_range and re.fullmatch(r"[-–0-9 ]+", key) and at + 1 < len(pairs)
        if is_piece and is_range and not continues:
            range_start = range_start or key.span
        elif is_piece and joined and joined[-1][1] != "":
            splits[len(joined) - 1] = joined[-1][1].span.to(key.span)
        else:
            if continues and not isinstance(joined[-1][1], Faulty):
                splits[len(joined) - 1] = joined[-1][1].span.to(key.span)
            joined.append((_split(range_start.to(key.span), report) if range_start else key, value))
            range_start = None
    for at, span in splits.items():
        joined[at] = joined[at][0], _split(span, report)
    return joined


def _closing_item(items: list[Node], first: int) -> int:
    """Return the index of the item that closes what `first` opens, as in `max(0, x)`."""
    depth = 0
    for at in range(first, len(items)):
        item = items[at]
        if isinstance(item, Scalar) and not item.style:
            depth += sum(map(item.count, "(“")) - sum(map(item.count, ")”"))
        if depth <= 0:
            return at
    return first


def _splits_digits(node: Node) -> bool:
    end = node.span.end
    return end > 0 and bool(re.fullmatch("[0-9],[0-9]", node.span.file.text[end - 1 : end + 2]))


def _split(span: Span, report: Report) -> Faulty:
    is_call = bool(_ONE_CALL.fullmatch(span.text))
    hints: list[str] = [quote_hint(re.sub(r"\s*\n\s*", " ", span.text), span, is_call)]
    if re.fullmatch("[0-9]+(, +[0-9]+)+", span.text):
        hints.insert(0, f"if this is a list, put it in brackets: [{span.text}]")
    if re.search("[0-9],[0-9]", span.text):
        hints.append("if these are separate values, put a space after each comma")
    message = f"YAML splits `{span.text}` at its comma"
    report.error(Code.SPLIT_BY_COMMA, span, message, *hints)
    return Faulty(span.text, span)

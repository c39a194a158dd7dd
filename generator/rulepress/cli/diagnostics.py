"""Prints diagnostics for a person. Many warnings of one kind are cut down to their places."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from ..diagnostics import Code, Diagnostic, Severity, plural

_IN_FULL = 3  # warnings of each kind
_FILES_NAMED = 10
_LINES_NAMED = 10  # of each file


def abridged(diagnostics: Iterable[Diagnostic]) -> Iterator[tuple[Severity, str]]:
    """Yield the text of each error and of the first few warnings of a kind, then of the rest."""
    by_code: dict[Code, list[Diagnostic]] = defaultdict(list)
    for each in diagnostics:
        if each.severity is Severity.WARNING:
            by_code[each.code].append(each)
        if each.severity is Severity.ERROR or len(by_code[each.code]) <= _IN_FULL:
            yield each.severity, str(each)
    for code, warnings in by_code.items():
        if rest := warnings[_IN_FULL:]:
            yield Severity.WARNING, "\n".join(_group_lines(code, rest))


def _group_lines(code: Code, warnings: list[Diagnostic]) -> Iterator[str]:
    yield f"warning[{code}]: {len(warnings)} more of this kind"
    by_file: dict[str, dict[int, None]] = defaultdict(dict)
    for span in filter(None, (each.span for each in warnings)):
        by_file[span.file.name][span.line] = None
    for name, lines in list(by_file.items())[:_FILES_NAMED]:
        named = ", ".join(map(str, list(lines)[:_LINES_NAMED]))
        yield f" --> {name}:{named}{', …' * (len(lines) > _LINES_NAMED)}"
    if len(by_file) > _FILES_NAMED:
        yield f"     and in {plural(len(by_file) - _FILES_NAMED, 'other file')}"
    yield "  hint: `--all-warnings` prints each in full, as in `rulepress check --all-warnings`"
    if by_file:
        yield f"  hint: to live with one, say so in book.yaml: `accept: {{{code}: [place]}}`"

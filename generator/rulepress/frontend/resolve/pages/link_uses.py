"""Records what the parts of a link or an embed name: what stands before its `#`, and after it."""

from ....diagnostics import Form, Report, Symbol, Text


def record_name(report: Report, symbol: Symbol, target: Text, form: Form, start: int = 0) -> None:
    """Record the name that runs from `start` to the target's `#`, unless it is left out."""
    name = target.partition("#")[0]
    name = name.partition("?")[0] if form is Form.ADDRESS else name
    _record(report, symbol, target, start, len(name), form)


def record_section(report: Report, symbol: Symbol, target: Text, form: Form = Form.SECTION) -> None:
    _record(report, symbol, target, len(target.partition("#")[0]) + 1, len(target), form)


def _record(report: Report, symbol: Symbol, text: Text, start: int, end: int, form: Form) -> None:
    if text[start:end].strip():
        report.use(symbol, text.part(start, end).span, form)

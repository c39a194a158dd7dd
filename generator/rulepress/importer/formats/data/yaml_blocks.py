"""Writes nested values as YAML: on one line where they fit, and otherwise as blocks."""

from collections.abc import Mapping

from ...yaml_text import flow, indented, scalar

_WIDTH = 88


def yaml_text(value: Mapping[str, object]) -> str:
    return "".join(f"{line}\n" for line in _block(value))


def _block(value: Mapping[str, object] | list[object]) -> list[str]:
    if isinstance(value, Mapping):
        return [line for key, each in value.items() for line in _entry(f"{scalar(key)}:", each)]
    return [line for each in value for line in _entry("-", each)]


def _entry(lead: str, value: object) -> list[str]:
    if not isinstance(value, Mapping | list):
        text = str(value)
        if "\n" not in text:
            return [f"{lead} {scalar(text)}"]
        return [f"{lead} |-", *indented([" ".join(line.splitlines()) for line in text.split("\n")])]
    is_section = lead in ("tables:", "records:", "columns:", "fields:", "rows:")
    if not value or not (is_section or _is_tall(value) or len(flow(value)) > _WIDTH):
        return [f"{lead} {flow(value)}"]
    first, *others = _block(value)
    return [f"- {first}", *indented(others)] if lead == "-" else [lead, *indented([first, *others])]


def _is_tall(value: object) -> bool:
    if isinstance(value, Mapping):
        return any(map(_is_tall, value.values()))
    return any(map(_is_tall, value)) if isinstance(value, list) else "\n" in str(value)

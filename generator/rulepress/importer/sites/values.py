"""Reads a stranger's YAML as its own generator would, but runs no code and reads no variable."""

import re
from collections.abc import Callable
from functools import cache
from typing import Any

import yaml

from ...diagnostics import Code, Refusal, SourceFile, Span

MAX_VALUES = 2_000_000  # with each alias counted in full

# Warns that something is lost, given its place, a message and a hint.
Lose = Callable[[Span, str, str], None]


class _Loader(yaml.SafeLoader):
    def construct_tagged(self, tag: str, node: yaml.Node) -> Any:
        """Return the default of `!ENV [NAME, default]`, and nothing for any other tag."""
        is_listed = tag == "!ENV" and isinstance(node, yaml.SequenceNode) and node.value[1:]
        return self.construct_object(node.value[-1]) if is_listed else None


_Loader.add_multi_constructor("", _Loader.construct_tagged)


def read_values(file: SourceFile, start: int = 0, end: int | None = None) -> Any:
    """Return what a stretch of YAML holds, or refuse at its fault."""
    loader, place = None, file.top
    try:
        loader = _Loader(file.text[start:end])
        root = loader.get_single_node()
        if root is None or _size(root) <= MAX_VALUES:
            return root and loader.construct_document(root)
        reason = f"it holds over {MAX_VALUES:,} values"
    except yaml.MarkedYAMLError as error:
        reason = str(error.problem)
        place = file.line_at(start + (error.problem_mark.index if error.problem_mark else 0))
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        reason = str(error).partition("\n")[0]
    hint = "correct it in the original, and import again"
    raise Refusal.of(Code.YAML_SYNTAX, place, f"this YAML cannot be read: {reason}", hint)


def as_mapping(value: object) -> dict[str, Any]:
    return {str(key): each for key, each in value.items()} if isinstance(value, dict) else {}


def as_list(value: object) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def as_words(value: object) -> str:
    """Return a title or a path as one line, or "" if the value is none."""
    return "" if isinstance(value, dict | list | None) else " ".join(str(value).split())


def as_address(value: object) -> str:
    """Return a setting that may lead to another site, as a link would spell it."""
    return re.sub("^//", "https://", as_words(value)).replace(" ", "%20")


def place_of(file: SourceFile, words: str) -> Span:
    """Return where these words first stand in a file, or else its top."""
    at = file.text.find(words) if words else -1
    return file.top if at < 0 else Span(file, at, at + len(words))


def _size(root: yaml.Node) -> int:
    @cache
    def size(node: yaml.Node) -> int:
        if isinstance(node, yaml.MappingNode):
            return 1 + sum(size(key) + size(value) for key, value in node.value)
        return 1 + (sum(map(size, node.value)) if isinstance(node, yaml.SequenceNode) else 0)

    return size(root)

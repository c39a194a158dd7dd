"""The values in a YAML, CSV or JSON file, and how other words must be spelt inside each."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache

import yaml

from ...diagnostics import Refusal, Report, SourceFile, Span, Text
from ...diagnostics.places import Edit
from ...frontend.source.front_matter import read_front_matter
from ...frontend.source.json_values import JSON_ENDING, JsonValue
from ...frontend.source.markdown import dialect, lines_in
from ...frontend.source.nodes import Faulty, Mapping, Node, Scalar
from ...frontend.source.sheets.grids import DELIMITED_ENDINGS, QuotingCell, delimiter_of
from ...frontend.source.yaml.parser import events
from ...frontend.source.yaml.reader import read_yaml

YAML_ENDINGS = (".yaml", ".yml")
CELL_QUOTE = '""'  # names a sheet's `"`, which is escaped by doubling it, unlike YAML's

_JSON_TEXT = re.compile(r'"(?:[^"\\]++|\\.)*+"', re.DOTALL)


@dataclass(frozen=True, eq=False)
class WrittenValue:
    """A text without its quotes and escapes. This plain kind is Markdown, which needs neither."""

    text: Text

    def range_of(self, span: Span) -> tuple[int, int]:
        """Return which of its characters stand at a place in the file."""
        characters = range(len(self.text))
        start, end = (
            bisect_left(characters, at, key=self._offset) for at in (span.start, span.end)
        )
        return start, end

    def in_file(self, edits: Sequence[Edit]) -> list[Edit]:
        """Return the file's edits for these, which count in `text` and are in order."""
        quote = self._quote_for(Edit.applied(self.text, edits))
        if quote:
            kept = (each.span() for each in re.finditer(re.escape(quote), self.text))
            free = (at for at in kept if not any(e.start <= at[0] < e.end for e in edits))
            edits = sorted([*edits, *(Edit(*at, quote) for at in free)])
        inside = [
            Edit(self._offset(start), self._offset(end), self._escaped(new, quote))
            for start, end, new in edits
        ]
        start, end = self.text.span.start, self.text.span.end
        return [Edit(start, start, quote), *inside, Edit(end, end, quote)] if quote else inside

    def _offset(self, at: int) -> int:
        return self.text.locate(at, at).start

    def _quote_for(self, changed: str) -> str:
        """Return the quote that must be put around the value once it says this, if any must."""
        return ""

    def _escaped(self, words: str, new_quote: str) -> str:
        return words


@dataclass(frozen=True, eq=False)
class YamlValue(WrittenValue):
    """A key or a value in YAML, or a text in JSON, which YAML's double quotes follow."""

    text: Scalar
    in_brackets: bool = False
    keys: tuple[str, ...] = ()  # that lead to a value; empty for a key itself

    def _quote_for(self, changed: str) -> str:
        if self.text.style or is_plain_yaml(changed, self.in_brackets):
            return ""
        return "'" if re.search(r'["\\]', changed) else '"'

    def _escaped(self, words: str, new_quote: str) -> str:
        return escaped(words, new_quote or self.text.style)


@dataclass(frozen=True, eq=False)
class CellValue(WrittenValue):
    delimiter: str
    is_quoted: bool

    def _quote_for(self, changed: str) -> str:
        return "" if self.is_quoted or is_plain_cell(changed, self.delimiter) else '"'

    def _escaped(self, words: str, new_quote: str) -> str:
        return escaped(words, CELL_QUOTE) if self.is_quoted or new_quote else words


@dataclass(frozen=True, eq=False)
class Document:
    """A file, taken apart as far as is needed to write in it."""

    file: SourceFile

    @cached_property
    def root(self) -> Mapping | None:
        """Return the keys of a YAML file, or of a page's front matter."""
        if not self.file.name.lower().endswith(YAML_ENDINGS):
            values = read_front_matter(self.file, Report()).values
            return values if isinstance(values, Mapping) else None
        with suppress(Refusal):
            if isinstance(root := read_yaml(Text.of(self.file), Report()), Mapping):
                return root
        return None

    @cached_property
    def yaml_values(self) -> list[YamlValue]:
        """Return each key and value under `root`, in order. An alias repeats what it copies."""
        return list(_yaml_values(self.root, (), in_brackets=False)) if self.root else []

    def value_at(self, span: Span) -> WrittenValue:
        """Return the value that holds a place, or else the whole file."""
        after = bisect_right(self._values, span.start, key=lambda value: value.text.span.start)
        if after and span.start < self._values[after - 1].text.span.end:
            return self._values[after - 1]
        return self._whole

    @cached_property
    def _whole(self) -> WrittenValue:
        return WrittenValue(Text.of(self.file))

    @cached_property
    def _values(self) -> list[WrittenValue]:
        name = self.file.name.lower()
        if name.endswith(DELIMITED_ENDINGS):
            return list(_cells_in(self.file))
        if name.endswith(JSON_ENDING):
            texts = (Span(self.file, *each.span()) for each in _JSON_TEXT.finditer(self.file.text))
            return [YamlValue(_json_text(span)) for span in texts]
        by_start = {each.text.span.start: each for each in reversed(self.yaml_values)}
        return [by_start[start] for start in sorted(by_start)]


def is_plain_yaml(text: str, in_brackets: bool) -> bool:
    """Return whether YAML reads the text as it stands, without quotes."""
    line = text.replace("\n", " ")
    with suppress(yaml.YAMLError):
        found = list(events(f"[{line}]" if in_brackets else f"- {line}"))
        scalars = [(e.value, e.style or "") for e in found if isinstance(e, yaml.ScalarEvent)]
        return scalars == [(line, "")]
    return False


def is_plain_cell(text: str, delimiter: str) -> bool:
    """Return whether a sheet's cell can hold the text without quotes."""
    return delimiter not in text and not text.startswith('"')


def yaml_text(text: str) -> str:
    """Return the text as a YAML value that can stand anywhere."""
    quote = "" if is_plain_yaml(text, in_brackets=True) else '"'
    return quote + escaped(text, quote) + quote


def escaped(words: str, quote: str) -> str:
    """Return the words as they are typed inside one of YAML's quotes, or a `CELL_QUOTE`."""
    if quote == '"':
        return re.sub(r'["\\]', r"\\\g<0>", words)
    return words.replace(quote[0], quote[0] * 2) if quote in ("'", CELL_QUOTE) else words


def text_literal(words: str, quote: str) -> str:
    """Return the words as a formula's text, in these quotes."""
    return quote + re.sub(rf"[\\{quote}]", r"\\\g<0>", words) + quote


def respelt_literal(typed: str, old: str, new: str) -> str:
    """Return a formula's literal with the new name, if it holds the old one."""
    if typed == old:  # a number
        return new
    quote = typed[:1]
    if quote not in ("'", '"') or re.sub(r"\\(.)", r"\1", typed[1:-1]) != old:
        return typed
    return text_literal(new, quote)


def label_bar(markdown: str, offset: int) -> str:
    """Return the `|` before the label of a link at this offset, which is escaped in a table."""
    is_in_table = "|" in markdown and markdown.count("\n", 0, offset) in _table_lines(markdown)
    return "\\|" if is_in_table else "|"


@lru_cache(maxsize=1)
def _table_lines(markdown: str) -> set[int]:
    return lines_in(dialect().parse(markdown), "table_open")


def is_bracketed(node: Node) -> bool:
    return not isinstance(node, Scalar) and bool(re.match(r"(?:&\S+\s+)?[\[{]", node.span.text))


def _yaml_values(node: Node, keys: tuple[str, ...], in_brackets: bool) -> Iterator[YamlValue]:
    if isinstance(node, Scalar):
        yield YamlValue(_without_comment(node), in_brackets, keys)
        return
    in_brackets = in_brackets or is_bracketed(node)
    if isinstance(node, Mapping):
        for key, value in node.pairs:
            yield YamlValue(key, in_brackets)
            yield from _yaml_values(value, (*keys, str(key)), in_brackets)
    else:
        for item in node:
            yield from _yaml_values(item, keys, in_brackets)


def _without_comment(text: Scalar) -> Scalar:
    """Return a value without the comment that a faulty one is read with."""
    comment = re.search(r"\s+#\s", text) if isinstance(text, Faulty) else None
    return Faulty(text[: comment.start()], text.locate(0, comment.start())) if comment else text


def _json_text(span: Span) -> Scalar:
    text = Scalar(JsonValue(span).name, span)
    text.style = '"'
    return text


def _cells_in(file: SourceFile) -> Iterator[WrittenValue]:
    delimiter = delimiter_of(file)
    ends = re.escape(delimiter) + "\n"
    for cell in re.finditer(rf' *+(?:"((?:[^"]|"")*+)" *+(?![^{ends}])|([^{ends}]++))', file.text):
        span = Span(file, *cell.span(cell.lastindex or 0))
        is_quoted = cell[1] is not None
        text = QuotingCell(cell[1].replace('""', '"'), span) if is_quoted else Text(cell[2], span)
        yield CellValue(text, delimiter, is_quoted)

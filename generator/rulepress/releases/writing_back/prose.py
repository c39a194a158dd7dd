"""Prose and values as they might have been typed. A mark whose formula is lost is kept whole."""

import json
import posixpath
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction

from ...frontend.resolve.kept_parts import kept_name
from ...frontend.source.trees import IN_FOLDER, LIST, mapping_tree
from ...frontend.source.written_form import Tree
from ...language import types
from ...model import (
    Address,
    Anchor,
    Blank,
    BlockTag,
    Book,
    CellRef,
    Constant,
    Excerpt,
    InlineValue,
    Link,
    Mark,
    Prose,
    RecordValue,
    RowRef,
    Target,
    Value,
)
from ...runtime import text
from .values import number_tree, quoted

_PLAIN_ANCHOR = re.compile(r"[\w-]+")
_HEADING_END = re.compile(r"(?: +#+)? *(?=\n|\Z)")
_ADDRESS = re.compile(r"(?<=\(<)[^<>\\&]++(?=>)|(?<=\()(?:[^\s()<\\&]|\([^\s()]*\))++(?=[\s)])")
_LINE_OF_TAGS = re.compile(r"(?m)^(?:\{%(?:(?!%\}).)*+%\})++\n")


@dataclass(frozen=True)
class ProseWriter:
    book: Book
    kept: dict[str, Mark] = field(default_factory=dict)
    texts: dict[str, str] = field(default_factory=dict)  # snippets and cards, by name
    about: RowRef | None = None  # the row whose page it writes
    has_row: bool = False  # formulas may call that `row`

    def tree(self, prose: Prose) -> Tree:
        return quoted(self.markdown(prose)) if prose else ""

    def markdown(self, prose: Prose) -> str:
        return "".join(self._pieces(prose.parts))

    def file(self, prose: Prose) -> str:
        """Return the name of a new file that holds the prose."""
        markdown = self.markdown(prose)
        if any(isinstance(each, BlockTag) for each in prose.parts):
            markdown = _LINE_OF_TAGS.sub(r"\g<0>\n", markdown)  # reading drops one line end
        name = f"_kept/{len(self.texts)}.md"
        self.texts[name] = f"---\ntitle:\n---\n{markdown}"
        return name

    def image(self, address: str) -> Tree:
        self.kept[address] = Link(Target(address, is_file=True), Prose())
        return quoted(address)

    def value(self, value: Value, type: types.Type, prose: Prose | None = None) -> Tree:
        """Return a value as it is typed. A text that holds marks comes with its `prose`."""
        match value:
            case None:
                return "" if isinstance(types.required(type), types.TextType) else "none"
            case str():
                return self._cell(value, prose) if prose else quoted(value)
            case RowRef(_, key):
                return quoted(key)
            case tuple():
                return (LIST, *(self.value(each, types.as_list(type).item) for each in value))
            case RecordValue():
                fields = (f for f in self.book.fields_of(value.type.id) if not f.formula)
                return mapping_tree(
                    (f.name, self.value(value.fields[f.name], f.type, value.prose.get(f.name)))
                    for f in fields
                )
            case int() | Fraction() if not isinstance(value, bool):
                return number_tree(value, type)
        return text(value)

    def _cell(self, value: str, prose: Prose) -> Tree:
        """Return a text whose links keep the addresses that were typed, as its value has those."""
        if not (typed := dict(_typed_addresses(value, prose))):
            return self.tree(prose)
        # In a folder of the cell's own, no address can be taken for another cell's.
        folder = f"_kept/{len(self.kept)}" + "/_" * value.count("..")
        for at, address in typed.items():
            mark = prose.parts[at]
            assert isinstance(mark, Address)
            name = posixpath.normpath(posixpath.join(folder, address))
            self.kept[name] = Link(mark.target, Prose())
        parts = tuple(typed.get(at, part) for at, part in enumerate(prose.parts))
        return (IN_FOLDER, folder, self.tree(Prose(parts)))

    def _pieces(self, parts: Sequence[str | Mark]) -> Iterator[str]:
        anchor = ""  # of the heading that is being written
        for at, part in enumerate(parts, 1):
            if isinstance(part, Anchor):
                anchor = f" {{#{part.name}}}" if _PLAIN_ANCHOR.fullmatch(part.name) else ""
            elif not isinstance(part, str):
                yield self._mark(part)
            elif (
                anchor and ("\n" in part or at == len(parts)) and (end := _HEADING_END.search(part))
            ):
                yield part[: end.start()] + anchor + part[end.start() :]
                anchor = ""
            else:
                yield part
        yield anchor

    def _mark(self, mark: Mark) -> str:
        match mark:
            case Link(label=label, is_automatic=True):
                return self.markdown(label)
            case Link(target, label):
                return f"[[{self._keep(Link(target, Prose()))}|{self.markdown(label)}]]"
            case Address(target):
                name = f"/{kept_name(len(self.kept))}"  # the same path from any folder
                self.kept[name] = Link(target, Prose())
                return name
            case Excerpt(prose, None):
                return f"![[{self.file(prose).removesuffix('.md')}]]"
            case Excerpt(_, Target(path, anchor)):
                return f"![[{path or 'index'}.md{'#' * bool(anchor)}{anchor}]]"
            case Blank() | BlockTag():
                return str(mark)
            case InlineValue():
                formula = self._formula_of(mark) or self._keep(replace(mark, cell=None))
                return f"{{{{ {formula} }}}}"
        return f"{{{{ {self._keep(mark)} }}}}"

    def _formula_of(self, mark: InlineValue) -> str | None:
        """Return the formula, if the value says what it was: a constant, or a cell that rolls."""
        match mark.uses, mark.cell:
            case _, CellRef(RowRef(table, key) as row, column):
                if row == self.about and self.has_row and not mark.uses:
                    return f"row.{column}"
                if not self.book.table(table).by_range:
                    return f"{table}[{json.dumps(key, ensure_ascii=False)}].{column}"
            case (id,), None if isinstance(constant := self.book.definitions.get(id), Constant):
                if (constant.value, constant.format) == (mark.value, mark.format):
                    return id
        return None

    def _keep(self, mark: Mark) -> str:
        is_of_row = self.about and isinstance(mark, InlineValue) and not mark.uses
        name = kept_name(len(self.kept), self.about.table if self.about and is_of_row else "")
        self.kept[name] = mark
        return name


def _typed_addresses(value: str, prose: Prose) -> Iterator[tuple[int, str]]:
    """Yield the place of each address among the parts, with the text that stands for it."""
    start = 0
    for at, part in enumerate(prose.parts):
        if isinstance(part, str) and (found := value.find(part, start)) >= 0:
            start = found + len(part)
        elif isinstance(part, Address) and (typed := _ADDRESS.match(value, start)):
            yield at, typed[0]

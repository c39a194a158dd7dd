"""Knows what each Datasworn id has become, and writes the prose that refers to them."""

import re
from dataclasses import dataclass, field

from ..json.prose import as_prose
from ..losses import Loss, Losses
from .nodes import JsonObject

_ELSEWHERE = Loss(
    "`{}` is not among the files, so what refers to it is kept as text",
    "if it belongs to another package, put both files in one folder and import that",
)

MACRO = re.compile(r"\{\{ *(text[23]?|table|table_columns) *[:>] *([^{}\s]+) *\}\}")


@dataclass
class IdLinks:
    targets: dict[str, str] = field(default_factory=dict)  # what `[[ ]]` takes, by Datasworn id
    nodes: dict[str, JsonObject] = field(default_factory=dict)
    tables: dict[JsonObject, str] = field(default_factory=dict)  # the id of each roll table
    places: dict[JsonObject, tuple[Losses, int]] = field(
        default_factory=dict
    )  # of those with an `_id`

    def add(self, node: JsonObject, target: str, id: str = "") -> None:
        if id := id or node.id:
            self.targets[id], self.nodes[id] = target, node

    def lose(self, loss: Loss, node: JsonObject, example: str) -> None:
        losses, line = self.place_of(node)
        losses.add(loss, line, example)

    def place_of(self, node: JsonObject) -> tuple[Losses, int]:
        while node not in self.places and node.parent:
            node = node.parent
        return self.places[node]

    def table(self, id: str) -> str | None:
        return self.tables.get(self.nodes[id]) if id in self.nodes else None

    def link(self, node: JsonObject, address: str, words: str = "") -> str:
        """Return a link from `node`, or only its words if its target was not imported."""
        id = bare_id(address)
        last = re.split("[/.]", id)[-1].replace("_", " ").title()
        words = words or (self.nodes[id].name if id in self.nodes else last)
        if id not in self.targets:
            self.lose(_ELSEWHERE, node, id)
            return words
        return f"[[{self.targets[id]}|{re.sub(r'[][|]', '', words)}]]"

    def prose(self, node: JsonObject, text: str, may_embed: bool = True) -> str:
        """Return a text of `node` as the book's Markdown, with each macro as an embed or a link."""
        pieces = MACRO.split(text)
        written = self._plain(node, pieces[0])
        for kind, id, after in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
            is_embed = kind == "table" and may_embed and self.table(id)
            own = f"\n\n![[{self.table(id)}]]\n\n" if is_embed else self.link(node, id)
            written += own + self._plain(node, after)
        return re.sub(r"\n{3,}", "\n\n", written).strip()

    def _plain(self, node: JsonObject, text: str) -> str:
        before, after = text[: len(text) - len(text.lstrip())], text[len(text.rstrip()) :]
        prose = as_prose(text, lambda words, address: self.link(node, address, words))
        lines = (_with_bars_escaped(line) for line in prose.split("\n"))
        return before + "\n".join(lines) + after if prose else before


def bare_id(address: str) -> str:
    return re.sub("^(?:id|datasworn):", "", address)


def _with_bars_escaped(line: str) -> str:
    """Return a line in which no link's bar would end a table's cell."""
    link = re.compile(r"(\[\[[^\[\]|]*)\|")
    return link.sub(r"\1\\|", line) if "|" in link.sub("", line) else line

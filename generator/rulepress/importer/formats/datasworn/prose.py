"""Writes what one Datasworn object says, whatever its kind, as blocks of Markdown."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from ...markdown_text import escaped
from ..json.columns import title_for
from ..losses import Loss
from .links import IdLinks
from .nodes import JsonObject
from .oracles import Oracle, OracleWriter, range_of

_UNSOUND = Loss(
    "the rows of `{}` do not cover its dice exactly, so it is kept as a plain table",
    "correct its ranges, and import again",
)

_PARAGRAPHS = ("summary", "requirement", "text", "description")
_LABELLED = ("quest_starter", "your_truth", "your_character", "notes")
_LISTS = ("features", "drives", "tactics")
_REFERENCES = ("asset", "region", "theme", "domain", "name_oracle")
_SHARES = ("features", "dangers")


def oracles_of(node: JsonObject) -> Iterator[tuple[Oracle, str]]:
    """Yield the oracles that are part of an object, each with the id by which prose names it."""
    if node.children("rows"):
        yield Oracle(node, node.name, node.children("rows")), node.id
    if is_truth(node):
        yield Oracle(node, node.name, node.children("options")), ""
        for at, option in enumerate(node.children("options")):
            for table in filter(lambda each: each.children("rows"), _tables_in(option)):
                title = table.text("name") or f"{node.name} {range_of(option)}"
                yield Oracle(table, title, table.children("rows")), table.id or f"{node.id}/{at}"
    if node.children("denizens"):
        yield Oracle(node, f"{node.name} denizens", node.children("denizens")), ""
    for part in (node, *node.children("abilities")):
        for table in part.children("oracles"):
            yield from oracles_of(table)


def is_truth(node: JsonObject) -> bool:
    return isinstance(node.values.get("options"), list)


def _tables_in(option: JsonObject) -> list[JsonObject]:
    return [option.child("table"), *option.children("oracles")]


@dataclass
class BlockWriter:
    links: IdLinks
    writer: OracleWriter
    oracles: dict[JsonObject, Oracle]

    def blocks(self, node: JsonObject, level: int) -> list[str]:
        """Return the blocks below an object's heading, which has this level."""
        prose, below = self.links.prose, "#" * min(6, level + 1)
        blocks = [prose(node, node.text(key)) for key in _PARAGRAPHS]
        for key in filter(node.text, _REFERENCES):
            blocks.append(f"**{title_for(key)}** {self.links.link(node, node.text(key))}")
        for key in filter(node.texts, _LISTS):
            blocks += [f"**{title_for(key)}**", _list([prose(node, t) for t in node.texts(key)])]
        blocks += self._fields(node)
        blocks += map(self._ability, node.children("abilities"))
        blocks.append(self._table(node))
        for key in filter(node.children, _SHARES):  # each covers only its own share of a roll
            rows = Oracle(JsonObject({}), key, node.children(key))
            blocks += [f"{below} {title_for(key)}", self.writer.plain_table(rows)]
        if is_truth(node):
            for option in node.children("options"):
                blocks += [f"{below} {range_of(option) or '—'}", *self.blocks(option, level + 1)]
        blocks.append(prose(node, node.child("match").text("text")))
        for key in filter(node.text, _LABELLED):
            blocks.append(f"**{title_for(key)}** {prose(node, node.text(key))}")
        if factions := [prose(each, each.text("text")) for each in node.children("factions")]:
            blocks += ["**Factions**", _list(factions)]
        for variant in node.children("variants"):
            facts = [f"**{title_for(k)}** {escaped(variant.text(k))}" for k in ("rank", "nature")]
            blocks += [f"{below} {escaped(variant.name)}", *facts, *self.blocks(variant, level + 1)]
        written = "\n".join(blocks)
        own = (t for part in (node, *node.children("abilities")) for t in _tables_in(part))
        for table in (each for each in own if each in self.oracles):
            if f"![[{self.links.tables.get(table)}]]" not in written:
                blocks += self.blocks(table, level)
        return list(filter(None, blocks))

    def _table(self, node: JsonObject) -> str:
        if node in self.links.tables:
            return f"![[{self.links.tables[node]}]]"
        if node not in self.oracles:
            return ""
        self.links.lose(_UNSOUND, node, self.oracles[node].title)
        return self.writer.plain_table(self.oracles[node])

    def _ability(self, ability: JsonObject) -> str:
        mark = "●" if ability.get("enabled") else "○"
        name = f"**{escaped(ability.text('name'))}** " if ability.text("name") else ""
        words = self.links.prose(ability, ability.text("text"))
        return "\n\n".join([f"{mark} {name}{words}", *self._fields(ability)])

    def _fields(self, node: JsonObject) -> Iterator[str]:
        """Yield a line for each blank, meter and box that a player fills in."""
        options = [] if is_truth(node) else node.children("options")
        for each in (*options, *node.children("controls")):
            choices = [choice.name for choice in each.children("choices")]
            is_box = each.text("field_type") in ("checkbox", "card_flip")
            meter = each.text("max") and f"{each.text('min') or 0}–{each.text('max')}"
            blank = "☐" if is_box else meter or escaped(", ".join(choices)) or "…"
            yield f"**{escaped(each.name)}** {blank}"
            yield from self._fields(each)


def _list(items: list[str]) -> str:
    return "\n".join("- " + re.sub(r"\n(?=.)", "\n  ", item) for item in items)

"""Writes oracles as roll tables, whose rows roll the other oracles that they name."""

import re
from dataclasses import dataclass, field

from ....model.display import NONE_SIGN
from ....util.graphs import reached
from ...markdown_text import divider, escaped, pipe_row
from ...tables.ids import column_ids
from ...tables.notation import limits
from ...yaml_text import declaration
from ..json.columns import title_for
from ..losses import Loss
from .links import MACRO, IdLinks, bare_id
from .nodes import JsonObject

_NOT_ROLLED = Loss(
    "the further roll in `{}` cannot be made for the reader, so the row only tells of it",
    "a table cannot roll itself with other dice, or roll a table that rolls it",
)
_MAY_REPEAT = Loss(
    "the rolls in `{}` may repeat one another, though the original would reroll them",
    "say so in the row",
)

_TEXTS = ("text", "text2", "text3")
_LINK = re.compile(r"\[[^\[\]]*\]\(([^()\s]+)\)")
_MOST_ROLLS = 10
_ROLL = "\ufdd2"  # stands for a roll while the rest of its cell becomes prose


@dataclass(frozen=True)
class Oracle:
    node: JsonObject
    title: str
    rows: list[JsonObject]

    @property
    def dice(self) -> str:
        return re.sub("^1d", "d", self.node.text("dice")) or "d100"

    @property
    def is_sound(self) -> bool:
        """Return whether every number that the dice show belongs to just one row."""
        found = re.fullmatch(r"([0-9]{0,2}d[0-9]{1,4})([-+][0-9]{1,4})?", self.dice)
        spans = sorted(filter(None, map(_span, self.rows)))
        if not found or not spans or not (shown := limits(found[1])):
            return False
        low, high = (end + int(found[2] or 0) for end in shown)
        starts = [low, *(end + 1 for _, end in spans)]
        return starts == [*(start for start, _ in spans), high + 1] and starts == sorted({*starts})


def _span(row: JsonObject) -> tuple[int, int] | None:
    roll = row.child("roll") if "roll" in row.values else row
    low, high = roll.whole_number("min"), roll.whole_number("max")
    return None if low is None or high is None else (low, high)


def range_of(row: JsonObject) -> str:
    return "-".join(map(str, dict.fromkeys(_span(row) or ())))


@dataclass
class OracleWriter:
    links: IdLinks
    _rolled_by: dict[str, set[str]] = field(default_factory=dict)

    def definition(self, oracle: Oracle) -> dict[str, object]:
        titles, again = self._titles(oracle), dict[str, object]()
        ids = dict(zip(titles, column_ids(list(titles.values())), strict=True))
        ids["text"] = "result" if "result" not in list(ids.values())[1:] else ids["text"]
        rows: dict[str, object] = {}
        notes: list[str] = []
        for row in oracle.rows:
            cells = {key: self._cell(oracle, row, key) for key in titles}
            if not (key := range_of(row)):
                notes.append(": ".join(cell for cell in cells.values() if cell != NONE_SIGN))
                continue
            rows[key] = list(cells.values()) if len(cells) > 1 else cells["text"]
            if rerolls := self._again(oracle, row):
                again[key] = rerolls
        columns = {ids[key]: declaration(ids[key], titles[key], "text", {}) for key in titles}
        table: dict[str, object] = {"title": oracle.title, "roll": oracle.dice}
        table |= {} if columns == {"result": "text"} else {"columns": columns}
        extras = {"again": again, "footnotes": notes}
        return table | {"rows": rows} | {key: each for key, each in extras.items() if each}

    def plain_table(self, oracle: Oracle) -> str:
        titles = self._titles(oracle)
        lines = [pipe_row(["Roll", *map(escaped, titles.values())]), divider(len(titles) + 1)]
        for row in oracle.rows:
            cells = (self.links.prose(row, self._words(row, key), False) for key in titles)
            lines.append(pipe_row(re.sub(r"\n+", "<br>", e) for e in (range_of(row), *cells)))
        return "\n".join(lines)

    def _titles(self, oracle: Oracle) -> dict[str, str]:
        """Return the title of each column, by the key that holds its cells."""
        owner = oracle.node if "column_labels" in oracle.node.values else oracle.node.parent
        labels = (owner or oracle.node).child("column_labels")
        used = (k for k in _TEXTS if k == "text" or any(self._words(row, k) for row in oracle.rows))
        return {key: labels.text(key) or ("Result" if key == "text" else "Details") for key in used}

    def _words(self, row: JsonObject, key: str) -> str:
        """Return a cell as the original writes it. Truths and denizens have keys of their own."""
        if key == "text2":
            return row.text(key) or (row.text("frequency") and title_for(row.text("frequency")))
        if key == "text3" or row.text(key):
            return row.text(key)
        if npc := row.text("npc"):
            return f"[{row.text('name')}]({npc})"
        return row.text("name") or row.text("summary") or row.text("description")

    def _cell(self, oracle: Oracle, row: JsonObject, key: str) -> str:
        """Return a cell's prose, with a formula for each other oracle that its row rolls."""
        calls: list[str] = []
        rolls = {roll.text("oracle"): roll for roll in row.children("oracle_rolls")}
        rolls = {id: roll for id, roll in rolls.items() if id and id != oracle.node.id}
        made = set[str]()

        def rolled(id: str, otherwise: str, is_named: bool = False) -> str:
            roll = rolls.get(id)
            made.add(id)
            if not (roll or is_named) or not (own := self._calls(oracle, row, id, roll)):
                return otherwise
            calls.append(own)
            return _ROLL

        if template := row.child("template").text(key):
            text = MACRO.sub(lambda macro: rolled(macro[2], macro[0], is_named=True), template)
        else:
            text = _LINK.sub(lambda link: rolled(bare_id(link[1]), link[0]), self._words(row, key))
        everywhere = " ".join(self._words(row, each) for each in _TEXTS)
        if key == "text":
            named = made | {bare_id(address) for address in _LINK.findall(everywhere)}
            others = [rolled(id, f"[]({id})") for id in rolls if id not in named]
            text += f" ({', '.join(others)})" if others else ""
        pieces = self.links.prose(row, text, may_embed=False).split(_ROLL)
        return "".join(map("".join, zip(pieces, [*calls, ""], strict=False))) or NONE_SIGN

    def _calls(self, oracle: Oracle, row: JsonObject, id: str, roll: JsonObject | None) -> str:
        """Return the formulas that roll another oracle, unless that cannot be done."""
        own, table = self.links.tables[oracle.node], self.links.table(id)
        if table is None:
            return ""
        count, repeats = _count(roll), roll.text("duplicates") if roll else ""
        is_cycle = own in reached([table], lambda each: self._rolled_by.get(each, ()))
        if (roll and roll.text("dice")) or is_cycle or count > _MOST_ROLLS:
            self.links.lose(_NOT_ROLLED, row, row.text("text"))
            return ""
        if count > 1 and repeats == "reroll":
            self.links.lose(_MAY_REPEAT, row, row.text("text"))
        self._rolled_by.setdefault(own, set()).add(table)
        return ", ".join([f"{{{{ {table}() }}}}"] * count)

    def _again(self, oracle: Oracle, row: JsonObject) -> dict[str, object]:
        """Return how a row stands for more rolls on its own table, if it does."""
        for roll in row.children("oracle_rolls"):
            is_automatic = roll.get("auto") is not False
            if roll.text("oracle") in ("", oracle.node.id):
                if is_automatic and not roll.text("dice") and _count(roll) <= _MOST_ROLLS:
                    is_kept = roll.text("duplicates") in ("keep", "make_it_worse")
                    return {"times": _count(roll), "repeats": "keep" if is_kept else "reroll"}
                if is_automatic:
                    self.links.lose(_NOT_ROLLED, row, row.text("text"))
        return {}


def _count(roll: JsonObject | None) -> int:
    return max(1, (roll.whole_number("number_of_rolls") if roll else 1) or 1)

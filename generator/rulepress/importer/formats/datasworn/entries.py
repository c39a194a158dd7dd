"""Makes rows of the moves, assets and other objects that have pages of their own."""

from ..json.columns import title_for
from .nodes import JsonObject

KINDS_OF_ENTRY = ("moves", "assets", "npcs", "rarities", "delve_sites")

_COLUMNS: dict[str, dict[str, object]] = {
    "category": {"type": "text"},
    "roll_type": {"type": "text", "title": "Roll"},
    "roll_with": {"type": "list of text", "default": []},
    "rank": {"type": "int"},
    "nature": {"type": "text"},
    "xp_cost": {"type": "int", "title": "XP cost"},
}
_ROLLED_WITH = ("stat", "condition_meter", "control", "option", "label", "using")


def cells_of(node: JsonObject) -> dict[str, object]:
    category = node.parent.name if node.parent and node.parent.parent else ""
    conditions = node.child("trigger").children("conditions")
    options = (option for each in conditions for option in each.children("roll_options"))
    used = (next(filter(None, map(option.text, _ROLLED_WITH)), "") for option in options)
    cells: dict[str, object] = {
        "category": node.text("category") or category,
        "roll_type": node.text("roll_type") and title_for(node.text("roll_type")),
        "roll_with": [name.replace("_", " ") for name in dict.fromkeys(used) if name],
        "rank": node.whole_number("rank"),
        "nature": node.text("nature"),
        "xp_cost": node.whole_number("xp_cost"),
    }
    return {key: cell for key, cell in cells.items() if cell not in (None, "", [])}


def entry_table(title: str, folder: str, rows: list[dict[str, object]]) -> dict[str, object]:
    columns: dict[str, object] = {"name": "text"}
    for key, column in _COLUMNS.items():
        if count := sum(key in row for row in rows):
            is_optional = count < len(rows) and "default" not in column
            type = f"optional {column['type']}" if is_optional else column["type"]
            columns[key] = column | {"type": type} if len(column) > 1 else type
    filters = [key for key in columns if len({str(row.get(key)) for row in rows}) > 1]
    table: dict[str, object] = {"title": title, "source": folder, "columns": columns}
    return table | {"filters": filters} if filters else table

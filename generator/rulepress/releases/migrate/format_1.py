"""From format 1 to format 2.

Format 1 tagged each object with the name of a Python class, stored a mapping as a list of pairs,
and left out each field that had its default. The names and defaults here are those of that time.
They are data: never change one to follow the model.
"""

from typing import Any

_TAG = "$"

_NO_PROSE = {_TAG: "Prose"}
_FORMATTED = {"look": {_TAG: "Look"}}
_DEFINITION: dict[str, object] = {"text": _NO_PROSE, "formerly": []}

# The fields that format 1 left out, with the value that each then had.
DEFAULTS: dict[str, dict[str, object]] = {
    "IntType": {"low": None, "high": None},
    "TextType": {"choices": []},
    "Throw": {"count": None, "sides": None},
    "Loop": {"condition": None},
    "Look": {"unit": "", "plural": "", "style": "plain"},
    "Prose": {"parts": []},
    "Target": {"anchor": "", "book": "", "is_file": False},
    "Shown": {**_FORMATTED, "uses": []},
    "Embed": {"rows": None, "picked": False, "appended": False},
    "Term": _DEFINITION,
    "Constant": {**_DEFINITION, **_FORMATTED, "formula": None},
    "Input": {**_FORMATTED, "required": True, "default": None},
    "Column": {**_FORMATTED, "formula": None, "footnote": _NO_PROSE, "hidden": False, "means": []},
    "Row": {"label": "", "prose": [], "rolled": [], "page": None, "again": None, "formerly": []},
    "RowChances": {"most": []},
    "Table": {
        **_DEFINITION,
        "by_range": False,
        "roll": None,
        "inputs": [],
        "footnotes": [],
        "rolls": [],
        "across": None,
        "chances": [],
        "derived_from": [],
    },
    "Fact": {**_FORMATTED, "value": None},
    "Outcome": {"when": None, "text": _NO_PROSE, "gives": []},
    "Example": {"given": [], "rolls": [], "dice": [], "expect": [], "odds": [], "text": _NO_PROSE},
    "Rule": {
        **_DEFINITION,
        "inputs": [],
        "facts": [],
        "lets": [],
        "result": None,
        "gives": [],
        "outcomes": [],
        "max_depth": None,
        "examples": [],
        "promises": [],
        "charts": [],
    },
    "Page": {"anchors": [], "formerly": [], "is_signpost": False},
    "NavEntry": {"page": None, "children": []},
    "Fonts": {"text": [], "headings": [], "fallback": []},
    "Appearance": {"primary": "", "accent": "", "logo": "", "cover": "", "fonts": {_TAG: "Fonts"}},
    "Book": {
        "description": "",
        "language": "en",
        "labels": [],
        "appearance": {_TAG: "Appearance"},
        "license": _NO_PROSE,
        "credit": _NO_PROSE,
        "definitions": [],
        "homes": [],
        "pages": [],
        "nav": [],
        "files": [],
    },
}

# The `kind` of each class that has one in format 2, except for a formula's nodes.
KINDS = {
    "IntType": "int",
    "NumberType": "number",
    "TextType": "text",
    "BoolType": "bool",
    "DiceType": "dice",
    "RowType": "row",
    "RecordType": "result",
    "ListType": "list",
    "OptionalType": "optional",
    "UnknownType": "unknown",
    "Fraction": "fraction",
    "Dice": "dice",
    "RowRef": "row",
    "Link": "link",
    "Address": "address",
    "Shown": "value",
    "Anchor": "anchor",
    "Embed": "embed",
    "Contents": "contents",
    "Term": "term",
    "Constant": "constant",
    "Table": "table",
    "Rule": "rule",
}

# The `kind` of each node of a formula, and the fields that held its operands, in their new order.
NODES = {
    "Literal": ("literal",),
    "Local": ("local",),
    "ConstantValue": ("constant",),
    "AllRows": ("rows",),
    "Throw": ("throw", "count", "sides"),
    "Roll": ("roll", "dice"),
    "Convert": ("convert", "value"),
    "List": ("list", "items"),
    "Unary": ("unary", "operand"),
    "Binary": ("binary", "left", "right"),
    "Compare": ("compare", "operands"),
    "Conditional": ("if", "condition", "then", "otherwise"),
    "Field": ("field", "owner"),
    "Index": ("index", "items", "index"),
    "Lookup": ("lookup", "key"),
    "Call": ("call", "arguments"),
    "Function": ("function", "arguments"),
    "Comprehension": ("comprehension", "element"),
    "Odds": ("odds", "subject"),
}

# The fields that held a mapping, as a list of pairs.
_MAPPINGS = {
    "Book": ("labels", "definitions", "homes", "files"),
    "Page": ("anchors",),
    "Table": ("rolls", "derived_from"),
    "Row": ("prose", "rolled"),
    "RowChances": ("given",),
    "Outcome": ("gives",),
    "Example": ("given",),
    "Chart": ("given",),
}

# The fields that can hold only fractions, which format 2 stores as bare text.
_RATIOS = {
    "Column": ("means",),
    "RowChances": ("rows", "most"),
    "Chance": ("chance",),
    "Chart": ("bars",),
}


def v1_to_v2(book: object) -> dict[str, Any]:
    """Return the JSON of a book in format 1 as JSON in format 2. The argument is left as it is."""
    converted: dict[str, Any] = _converted(book)
    for id, definition in converted["definitions"].items():
        if definition.pop("id") != id:
            raise ValueError(f"the definition `{id}` has another id")
    return converted


def _converted(value: Any) -> Any:
    if isinstance(value, list):
        return [_converted(item) for item in value]
    if not isinstance(value, dict):
        return value
    tag = value[_TAG]
    if tag in NODES:
        return _formula(value)
    fields = {
        name: _converted(item) if item and isinstance(item, list | dict) else item
        for name, item in _with_defaults(value).items()
    }
    if tag == "Prose":
        return fields["parts"]
    if tag in KINDS:
        fields["kind"] = KINDS[tag]
    for name in _MAPPINGS.get(tag, ()):
        fields[name] = dict(fields[name])
    for name in _RATIOS.get(tag, ()):
        fields[name] = _ratios(fields[name])
    if "look" in fields:
        fields |= fields.pop("look")
    return fields


def _with_defaults(stored: dict[str, Any]) -> dict[str, Any]:
    """Return all the fields of an object, without its tag."""
    fields = DEFAULTS.get(stored[_TAG], {}) | stored
    del fields[_TAG]
    return fields


def _ratios(fractions: Any) -> Any:
    if isinstance(fractions, list):
        return [_ratios(each) for each in fractions]
    return fractions and fractions["text"]


def _formula(root: dict[str, Any]) -> list[dict[str, Any]]:
    """Return a tree's nodes as a list, each before its operands."""
    nodes, waiting = [], [root]
    while waiting:
        node, operands = _node(waiting.pop())
        nodes.append(node)
        waiting += reversed(operands)
    return nodes


def _node(stored: dict[str, Any]) -> tuple[dict[str, Any], list[Any]]:
    """Return a node in format 2, and its operands, which are still in format 1."""
    kind, *operand_fields = NODES[stored[_TAG]]
    fields = _with_defaults(stored)
    loops = [_with_defaults(loop) for loop in fields.pop("loops", [])]
    held = [loop[name] for loop in loops for name in ("source", "condition")]
    held += [fields.pop(name) for name in operand_fields]
    operands = [one for each in held if each for one in (each if type(each) is list else [each])]
    node: dict[str, Any] = {name: _converted(item) for name, item in fields.items()}
    node["kind"] = kind
    match kind:
        case "list" | "function":
            node["count"] = len(operands)
        case "throw":
            count, sides = held
            node |= {
                "term": node["term"]["text"],
                "has_count": bool(count),
                "has_sides": bool(sides),
            }
        case "comprehension":
            node["loops"] = [_loop(loop) for loop in loops]
    return node, operands


def _loop(loop: dict[str, Any]) -> dict[str, Any]:
    has_condition = bool(loop["condition"])
    return {"type": _converted(loop["type"]), "name": loop["name"], "has_condition": has_condition}

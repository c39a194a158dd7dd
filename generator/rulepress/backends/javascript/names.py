"""What a book's names are called in JavaScript, and how its text is quoted."""

import json

from ..python.names import safe_name

_KEYWORDS = """
    arguments await break case catch class const continue debugger default delete do else enum eval
    export extends false finally for function if implements import in instanceof interface let new
    null package private protected public return static super switch this throw true try typeof var
    void while with yield
"""
# A book's name would hide these from the runtime, which shares its module. A longer list would
# rename someone's export, so the runtime reaches any other global through `globalThis`.
_GLOBALS = """
    Array BigInt Boolean Error Infinity Iterable Map Math NaN Number Object Reflect RegExp String
    Symbol TypeError globalThis undefined
"""
# A module that exports `then` is taken for a promise, and `import()` never gives it.
_OWN = "Rolls RuleError given rng rt runtime then"
_RESERVED = frozenset(f"{_KEYWORDS} {_GLOBALS} {_OWN}".split())


def javascript_name(name: str) -> str:
    return safe_name(name, _RESERVED)


def quoted(text: str) -> str:
    return json.dumps(str(text), ensure_ascii=False)


def property_name(name: str) -> str:
    """Return the key of an input, a column or a field, which keeps even a keyword's spelling."""
    if name == "__proto__":  # written in any other way, it would set the object's prototype
        return f"[{quoted(name)}]"
    return name if name.isidentifier() else quoted(name)

"""The releases that are kept for tests, and a way to write out a book without its class names."""

import json
from dataclasses import fields, is_dataclass
from fractions import Fraction
from hashlib import sha256
from pathlib import Path

from rulepress import model
from rulepress.frontend.source.files import Sources
from rulepress.language import tree, types
from rulepress.releases import Version, read_release
from rulepress.runtime import Dice

HERE = Path(__file__).parent
FORMAT_1 = [*sorted(HERE.glob("format_1/*")), HERE / "with_comments"]
FORMAT_2 = sorted(HERE.glob("format_2/*"))

# Words for the classes that their fields alone do not tell apart.
WORDS = {
    types.IntType: "int",
    types.NumberType: "number",
    types.TextType: "text",
    types.BoolType: "bool",
    types.DiceType: "dice",
    types.UnknownType: "unknown",
    types.ListType: "list",
    types.OptionalType: "optional",
    tree.Convert: "convert",
    model.Contents: "contents",
}


def opened(folder):
    """Return release 1.0.0 of the book in `folder`."""
    return read_release(Sources(folder.parent), folder, Version.read("1.0.0"), folder.name)


def seal_again(release, book=None, **changes):
    """Change a release's book or its manifest, and give it the seal that then fits."""
    if book is not None:
        (release / "book.json").write_text(json.dumps(book))
    manifest = json.loads((release / "release.json").read_bytes()) | changes
    del manifest["seal"]
    manifest["book"] = sha256((release / "book.json").read_bytes()).hexdigest()
    manifest["seal"] = sha256(json.dumps(manifest, sort_keys=True).encode()).hexdigest()
    (release / "release.json").write_text(json.dumps(manifest))


def filled_fields(part):
    """Return the part's fields by name, without those that are empty by default and still are."""
    values = ((field, getattr(part, field.name)) for field in fields(part))
    return {field.name: value for field, value in values if value or value != field.default}


def written_out(value):
    """Return any part of a book as one line."""
    if isinstance(value, Fraction | Dice):
        return f"<{value}>"
    if isinstance(value, tuple):
        return f"[{', '.join(map(written_out, value))}]"
    if isinstance(value, dict):
        return f"{{{', '.join(f'{key!r}: {written_out(item)}' for key, item in value.items())}}}"
    if is_dataclass(value):
        filled = (f"{k}={written_out(v)}" for k, v in filled_fields(value).items() if v != {})
        return f"{WORDS.get(type(value), '')}({', '.join(filled)})"
    return repr(value)


def outline(value, place=""):
    """Yield a line for each part of a book that is short enough to read, with its place."""
    line = written_out(value)
    if len(line) <= 200 or isinstance(value, str):
        yield f"{place} = {line}"
    elif isinstance(value, tuple | dict):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from outline(item, f"{place}[{key}]")
    else:
        for name, item in filled_fields(value).items():
            yield from outline(item, f"{place}{WORDS.get(type(value), '')}.{name}")


def release_each(project, *versions):
    for number, version in enumerate(versions):
        project.data(f"constants: {{hp: {number}}}").release(version)

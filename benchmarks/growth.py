"""Measures how much more time and memory ten times the input takes: python benchmarks/growth.py

Time is the processor's, so other work on the machine matters little. Words after the command pick
the cases whose names hold them.
"""

import os
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from rulepress.util.files import write_files

PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'

Files = dict[str, str]
Shape = Callable[[int], Files]


def names(count: int) -> list[str]:
    """Return distinct made-up names of two words, half of which share their first."""
    random = Random(0)
    found: dict[str, None] = {}
    while len(found) < count:
        syllables = [random.choice("bdfgklmnprstv") + random.choice("aeiou") for _ in range(6)]
        first = "greater" if len(found) % 2 else "".join(syllables[:3])
        found[f"{first} {''.join(syllables[3:])}".title()] = None
    return list(found)


def each(pattern: str, count: int) -> str:
    """Return `pattern` filled in for each name, with its `id`, a `typo` of it and its `number`."""
    return "".join(
        pattern.format(name=name, id=name.lower().replace(" ", "_"), typo=name[:-1] + "x", number=n)
        for n, name in enumerate(names(count))
    )


def linked_headings(count: int) -> Files:
    return {
        "lore.md": each("## {name}\n\nSome words.\n\n", count),
        "guide.md": each("See [[lore#{name}]].\n\n", count),
    }


def linked_rows(count: int) -> Files:
    rows = each("      - [{name}, {number}]\n", count)
    return {
        "gear.yaml": f"tables:\n  gear:\n    columns: {{name: text, cost: int}}\n    rows:\n{rows}",
        "guide.md": each("See [[gear#{name}]].\n\n", count),
    }


def linked_terms(count: int) -> Files:
    return {
        "terms.yaml": "terms:\n" + each("  {id}: What {name} means in play.\n", count),
        "guide.md": each("See [[{id}]].\n\n", count),
    }


def dead_links(count: int) -> Files:
    return linked_terms(count) | {"guide.md": each("In play, see [[{typo}]].\n\n", count)}


def lost_links(count: int) -> Files:
    guide = each("- [[{id}]] is in play.\n- For what {name} means, see @Missing file.\n", count)
    return linked_terms(count) | {"guide.md": guide}


def dead_anchors(count: int) -> Files:
    return linked_headings(count) | {"guide.md": each("See [[lore#{typo}]].\n\n", count)}


def dead_embeds(count: int) -> Files:
    return linked_terms(count) | {"guide.md": each("![[{typo}]]\n\n", count)}


def equal_headings(count: int) -> Files:
    return {"lore.md": "## Actions\n\nSome words.\n\n" * count}


def pictures(count: int) -> Files:
    files = {f"art/{name}.svg": PICTURE for name in names(count)}
    return files | {"guide.md": each("![[{name}.svg]]\n\n", count)}


def missing_pictures(count: int) -> Files:
    return pictures(count) | {"guide.md": each("![]({id}.svg)\n\n", count)}


def folders(count: int) -> Files:
    pages = {f"{name}/notes.md": "Some words." for name in names(count)}
    return pages | {"book.yaml": "title: Book\nnav:\n" + each("  - {name}\n", count // 2)}


def hidden_pages(count: int) -> Files:
    pages = {f"{name}.md": "---\nhidden: true\n---\nSome words." for name in names(count)}
    return pages | {"guide.md": each("See [[{name}]].\n\n", count)}


def row_pages(count: int) -> Files:
    files = linked_rows(count)
    table = files["gear.yaml"] + "    page: _item.md\n"
    return files | {"gear.yaml": table, "_item.md": "# {{ row.name }}\n\nIt costs {{ row.cost }}."}


def row_references(count: int) -> Files:
    rows = each("      - [Shop {number}, {name}]\n", count)
    table = f"tables:\n  shops:\n    columns: {{name: text, sells: gear}}\n    rows:\n{rows}"
    return linked_rows(count) | {"shops.yaml": table}


def autolinked_rows(count: int) -> Files:
    table = linked_rows(count)["gear.yaml"] + "    autolink: true\n"
    return {"gear.yaml": table, "guide.md": each("## Step {number}\n\nBuy a {name}.\n\n", count)}


def embedded_sections(count: int) -> Files:
    return linked_headings(count) | {"guide.md": each("![[lore#{name}]]\n\n", count)}


def json_rows(count: int) -> Files:
    rows = each('{{"name": "{name}", "cost": {{"gp": {number}}}, "url": "/{id}"}},\n', count)
    columns = "{name: text, cost: {type: int, field: cost.gp}}"
    table = f"tables:\n  gear: {{source: gear.json, columns: {columns}, always: cost >= 0}}"
    return {"gear.yaml": table, "gear.json": f"[{rows.rstrip().removesuffix(',')}]"}


def linked_entries(count: int) -> Files:
    return {"notes.md": "# Notes\n\n" + each("## {name}\n\nSee [it](#{name}).\n\n", count).lower()}


CASES: list[tuple[str, Shape, int]] = [
    ("check", linked_headings, 300),
    ("check", linked_rows, 300),
    ("check", autolinked_rows, 1000),
    ("check", embedded_sections, 200),
    ("test", json_rows, 2000),
    ("import", linked_entries, 200),
    ("check", dead_links, 100),
    ("links", dead_links, 100),
    ("export pdf", linked_terms, 300),
    *(("links", shape, 100) for shape in (lost_links, dead_anchors, dead_embeds)),
    *(("links", shape, 100) for shape in (missing_pictures, hidden_pages)),
    *(("build", shape, 300) for shape in (linked_headings, linked_terms, equal_headings)),
    *(("build", shape, 300) for shape in (row_references, row_pages, pictures, folders)),
]


@dataclass(frozen=True)
class Cost:
    """What one command took, with its workers."""

    seconds: float
    megabytes: float  # of its largest process, at the peak


def cost(command: str, shape: Shape, count: int) -> Cost:
    """Return the cost of running a command on a new project of this shape and size."""
    with TemporaryDirectory() as folder:
        arguments = command.split()
        if command == "import":
            write_files(Path(folder, "old"), shape(count))
            arguments += ["old", "--book", "book"]
        else:
            files = {"book.yaml": "title: Book", **shape(count)}
            write_files(Path(folder, "rules_src/book"), files)
        arguments += ["--out", "book.pdf"] if command == "export pdf" else []
        program, quiet = [sys.executable, "-m", "rulepress"], subprocess.DEVNULL
        process = subprocess.Popen([*program, *arguments], cwd=folder, stdout=quiet, stderr=quiet)
        _, status, usage = os.wait4(process.pid, 0)
    has_broken_links = any(shape is other and name == "links" for name, other, _ in CASES)
    if os.waitstatus_to_exitcode(status) != has_broken_links:
        sys.exit(f"`{command}` failed on {shape.__name__}")
    unit = 1 if sys.platform == "darwin" else 1024
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss * unit / 1e6)


def main() -> None:
    print("| Work | Small | Ten times as large | Time | Memory |\n|---|--:|--:|--:|--:|")
    for command, shape, count in CASES:
        name = f"`{command}`, {count} {shape.__name__.replace('_', ' ')}"
        if all(word in name for word in sys.argv[1:]):
            small, large = cost(command, shape, count), cost(command, shape, 10 * count)
            figures = [f"{c.seconds:.1f} s, {c.megabytes:,.0f} MB" for c in (small, large)]
            ratios = [large.seconds / small.seconds, large.megabytes / small.megabytes]
            print("|", " | ".join([name, *figures, *(f"{r:.1f}" for r in ratios)]), "|", flush=True)


if __name__ == "__main__":
    main()

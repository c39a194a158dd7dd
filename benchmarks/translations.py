"""Times a further language, and an edit to it: python benchmarks/translations.py [FOLDER]

FOLDER holds Markdown, which is imported. Without one, a book is generated. Each of its messages is
"translated" by adding a word. Times are those of the processor, over all processes.
"""

import argparse
import os
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from babel.messages.pofile import read_po, write_po
from timing import EDITED, Row, cold_build, generated_pages, own_project, ratio, seconds

from rulepress.util.files import write_files

PO = "rules_src/book/_translations/de.po"


def busy_seconds(work: Callable[[], object]) -> float:
    before = os.times()
    work()
    return sum(os.times()[2:4]) - sum(before[2:4])


def translate_all(project: Path) -> None:
    seconds("rulepress translate de", project)
    with (project / PO).open("rb") as file:
        catalog = read_po(file)
    for message in (each for each in catalog if each.id):
        original = message.id
        message.string = f"{original} zu" if isinstance(original, str) else tuple(original)
    with (project / PO).open("wb") as file:
        write_po(file, catalog, width=0)


def page_times(project: Path) -> dict[Path, int]:
    return {page: page.stat().st_mtime_ns for page in project.glob("site/book/**/index.html")}


def rows(project: Path, rounds: int) -> Iterator[Row]:
    def cold() -> float:
        return median(busy_seconds(lambda: cold_build(project)) for _ in range(rounds))

    def edited() -> float:
        text = (project / PO).read_text("utf-8")
        (project / PO).write_text(text.replace(f"{EDITED} 0 z", f"{EDITED} 0 zz"), "utf-8")
        return busy_seconds(lambda: seconds("rulepress build", project))

    alone = cold()
    translate_all(project)
    both = cold()
    yield ratio("What a second language adds to a cold build / the first", both - alone, alone)
    took = median(edited() for _ in range(rounds))
    yield ratio("One edited translation / a cold build of both", took, both)
    before = page_times(project)
    edited()
    after = page_times(project)
    written = [page for page in after if after[page] != before[page] and "draft" in page.parts]
    pages = sum("draft" in page.parts for page in after)
    yield "Pages that it writes / all pages", f"{len(written)} / {pages:,}", len(written) / pages


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("--rounds", type=int, default=3, help="of which the median counts")
    arguments = parser.parse_args()
    print("| Measured | Figures | Ratio |\n|---|---|--:|")
    with TemporaryDirectory() as temporary:
        markdown = arguments.folder.resolve() if arguments.folder else Path(temporary, "markdown")
        if not arguments.folder:
            write_files(markdown, generated_pages(1000))
        project = own_project(markdown, Path(temporary, "project"))
        for name, figures, value in rows(project, arguments.rounds):
            print(f"| {name} | {figures} | {value:.2f} |", flush=True)


if __name__ == "__main__":
    main()

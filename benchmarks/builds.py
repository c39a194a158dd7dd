"""Times Rulepress beside Material and Zensical, in one run: python benchmarks/builds.py [FOLDER]

FOLDER holds Markdown, which is imported for Rulepress and given as it is to the others. Without
one, a book is generated. `--only` picks rows, since all of them take minutes.
"""

import argparse
import compileall
import os
import platform
import re
import shutil
from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory, mkdtemp
from time import perf_counter
from timeit import repeat

from timing import (
    PROBE,
    WITH_64_CORES,
    Row,
    cold_build,
    edit,
    edit_under,
    generated_book,
    generated_pages,
    generated_table,
    memory_samples,
    own_project,
    peer_project,
    ratio,
    release,
    run_changed,
    seconds,
)

import rulepress
from rulepress.util.files import write_files


class Bench:
    """The projects and their times. Each is made or taken when a row first needs it."""

    def __init__(self, markdown: Path, work: Path, rounds: int, plain: bool) -> None:
        self.markdown, self.work, self.rounds, self.plain = markdown, work, rounds, plain

    def median_of(self, measure: Callable[[], float]) -> float:
        return median(measure() for _ in range(self.rounds))

    def build_after(self, change: Callable[[Path], object], project: Path) -> float:
        def once() -> float:
            change(project)
            return seconds("rulepress build", project)

        seconds("rulepress build", project)
        return self.median_of(once)

    def generated(self, files: dict[str, str]) -> Path:
        return generated_book(files, self.work)

    def copy_of(self, project: Path, *left_out: str) -> Path:
        """Return a copy whose files have new times, as those of a fresh checkout do."""
        copy, ignore = Path(mkdtemp(dir=self.work), "copy"), shutil.ignore_patterns(*left_out)
        return shutil.copytree(project, copy, ignore=ignore, copy_function=shutil.copyfile)

    @cached_property
    def of_plain_pages(self) -> "Bench":
        """Return the bench for releases, twenty of which would take twice as long with entries."""
        return (
            self
            if self.plain
            else Bench(self.markdown, Path(mkdtemp(dir=self.work)), self.rounds, True)
        )

    @cached_property
    def own(self) -> Path:
        return own_project(self.markdown, self.work / "own", plain=self.plain)

    @cached_property
    def tuned(self) -> Path:
        return peer_project(self.markdown, self.work / "tuned", tuned=True)

    @cached_property
    def cold(self) -> float:
        return self.median_of(lambda: cold_build(self.own))

    @cached_property
    def fastest_peer(self) -> float:
        commands = ("mkdocs build", "zensical build")
        return min(self.median_of(partial(cold_build, self.tuned, each)) for each in commands)

    @cached_property
    def default_material(self) -> float:
        default = peer_project(self.markdown, self.work / "default", tuned=False)
        return cold_build(default, "mkdocs build")

    @cached_property
    def ten_thousand_pages(self) -> tuple[float, int]:
        """Return the time of their build and its most memory, as if there were 64 cores."""
        project = self.generated(generated_pages(10_000))
        start = perf_counter()
        with memory_samples() as samples:
            run_changed(WITH_64_CORES, project, "build")
        return perf_counter() - start, max(samples)

    @cached_property
    def one_release(self) -> Path:
        return release(self.copy_of(self.own, "site", "build"))

    @cached_property
    def one_edition_cold(self) -> float:
        return cold_build(self.one_release)

    @cached_property
    def many_releases(self) -> Path:
        project = self.copy_of(self.one_release, "site", "build")
        for _ in range(19):
            release(project)
        seconds("rulepress build", project)
        return project


def edit_cell(project: Path) -> None:
    edit(project / PROBE)


def add_page(project: Path) -> None:
    """Add a page in the middle of the book's fullest folder, where it has most neighbours."""
    folders = {page.parent for page in (project / "rules_src/book").rglob("*.md")}
    pages = max((sorted(each.glob("*.md")) for each in sorted(folders)), key=len)
    middle = pages[len(pages) // 2]
    added = middle.with_stem(f"{middle.stem} {len(pages)}")
    front_matter = re.match(r"(?s)---\n.*?\n---\n|", middle.read_text("utf-8"))  # of an entry
    assert front_matter
    cells = re.sub(r"(?m)^(name|title|aliases|redirect_from):.*\n", "", front_matter[0])
    added.write_text(f"{cells}# {added.stem}\n\nA page that is new.\n", "utf-8")


Measure = Callable[[Bench], Row]

ROWS: dict[str, tuple[Measure, float | None]] = {}  # each with the ratio that is its goal


def row(goal: float | None) -> Callable[[Measure], Measure]:
    def add(measure: Measure) -> Measure:
        ROWS[measure.__name__.replace("_", "-")] = measure, goal
        return measure

    return add


@row(goal=0.7)
def cold(bench: Bench) -> Row:
    return ratio("Cold build / the faster tuned peer", bench.cold, bench.fastest_peer)


@row(goal=0.25)
def material(bench: Bench) -> Row:
    return ratio("Cold build / default Material", bench.cold, bench.default_material)


@row(goal=0.05)
def check(bench: Bench) -> Row:
    took = bench.median_of(lambda: cold_build(bench.own, "rulepress check"))
    return ratio("`check`, cold / default Material", took, bench.default_material)


@row(goal=0.2)
def cell(bench: Bench) -> Row:
    return ratio("One edited cell / cold", bench.build_after(edit_cell, bench.own), bench.cold)


@row(goal=0.3)
def page(bench: Bench) -> Row:
    return ratio("A new page / cold", bench.build_after(add_page, bench.own), bench.cold)


@row(goal=0.1)
def unchanged(bench: Bench) -> Row:
    return ratio("Nothing changed / cold", bench.build_after(str, bench.own), bench.cold)


@row(goal=1)
def size(bench: Bench) -> Row:
    seconds("rulepress build", bench.own)
    pages = (bench.own / "site/book/draft").rglob("index.html")
    usual = median(each.stat().st_size for each in pages)
    return "HTML of the median page / 40 KB", f"{usual / 1000:.1f} KB", usual / 40_000


@row(goal=0.5)
def serve(bench: Bench) -> Row:
    own = edit_under("rulepress serve --port {port}", bench.own, PROBE, "book/draft/probe/")
    command = "zensical serve --dev-addr 127.0.0.1:{port}"
    peer = edit_under(command, bench.tuned, "docs/probe.md", "probe/")
    return ratio("An edit under `serve` / under `zensical serve`", own, peer)


@row(goal=1.5)
def releases_unchanged(bench: Bench) -> Row:
    bench = bench.of_plain_pages
    many, one = (bench.build_after(str, p) for p in (bench.many_releases, bench.one_release))
    return ratio("20 releases / one, nothing changed", many, one)


@row(goal=None)
def checkout(bench: Bench) -> Row:
    bench = bench.of_plain_pages
    took = seconds("rulepress build", bench.copy_of(bench.many_releases, "site"))
    name = "20 releases in a fresh checkout, with the cache / one edition, cold"
    return ratio(name, took, bench.one_edition_cold)


@row(goal=2)
def next_release(bench: Bench) -> Row:
    bench = bench.of_plain_pages
    took = seconds("rulepress build", release(bench.many_releases))
    return ratio("A 21st release / one edition, cold", took, bench.one_edition_cold)


@row(goal=1.5)
def releases_cell(bench: Bench) -> Row:
    bench = bench.of_plain_pages
    many, one = (bench.build_after(edit_cell, p) for p in (bench.many_releases, bench.one_release))
    return ratio("Those releases / one, after an edited cell", many, one)


@row(goal=1)
def hack(bench: Bench) -> Row:
    """Time it alone in its project, so that its parent's own pages are not built."""
    project = Path(mkdtemp(dir=bench.work))
    releases = bench.one_release / "rules_src/book/_releases"
    shutil.copytree(releases, project / "rules_src/_imported/book/_releases")
    house = "tables: {probe: {amend: {change: {Another: A house rule}}}}"
    files = {"book.yaml": "title: Hack\nextends: book@1.0.0", "house.yaml": house}
    write_files(project / "rules_src/hack", files)
    took = bench.median_of(lambda: cold_build(project))
    return ratio("A hack of the book, cold / the book itself", took, bench.cold)


@row(goal=12)
def many_pages(bench: Bench) -> Row:
    few, many = cold_build(bench.generated(generated_pages(1000))), bench.ten_thousand_pages[0]
    return ratio("10,000 generated pages / 1,000", many, few)


@row(goal=1)
def memory(bench: Bench) -> Row:
    most = bench.ten_thousand_pages[1]
    name = "Memory of all processes at 10,000 pages, told of 64 cores / 1 GB"
    return name, f"{most / 1e6:.0f} MB", most / 1e9


@row(goal=12)
def many_rows(bench: Bench) -> Row:
    few, many = (cold_build(bench.generated(generated_table(rows))) for rows in (1000, 10_000))
    return ratio("10,000 rows of one table / 1,000", many, few)


@row(goal=0.2)
def calls(bench: Bench) -> Row:
    import d20

    book = rulepress.load(bench.generated({"a.yaml": "rules: {hit: {result: d8 + 2}}"}))
    rolls = [book.hit, lambda: d20.roll("1d8+2")]
    own, peer = (min(repeat(roll, number=20_000)) / 20_000 * 1e6 for roll in rolls)
    name = "A call of `d8 + 2` / one in the `d20` package"
    return name, f"{own:.2f} µs / {peer:.2f} µs", own / peer


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("--only", nargs="+", choices=ROWS, default=list(ROWS))
    parser.add_argument("--plain", action="store_true", help="import no page as an entry")
    parser.add_argument("--rounds", type=int, default=3, help="of which the median counts")
    arguments = parser.parse_args()
    compileall.compile_dir(Path(rulepress.__file__).parent, quiet=1)  # as pip does on installing
    print(f"Python {platform.python_version()}, {os.cpu_count()} cores of {platform.machine()}\n")
    print("| Row | Measured | Figures | Ratio | Goal |\n|---|---|---|--:|--:|")
    with TemporaryDirectory() as temporary:
        markdown = arguments.folder.resolve() if arguments.folder else Path(temporary, "markdown")
        if not arguments.folder:
            write_files(markdown, generated_pages(1000))
        bench = Bench(markdown, Path(temporary), arguments.rounds, arguments.plain)
        for id in (each for each in ROWS if each in arguments.only):
            measure, goal = ROWS[id]
            name, figures, value = measure(bench)
            shown = f"**{value:.2f}**" if goal and value > goal else f"{value:.2f}"
            print(f"| `{id}` | {name} | {figures} | {shown} | {goal or ''} |", flush=True)


if __name__ == "__main__":
    main()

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
import socket
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property, partial
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory, mkdtemp
from threading import Event, Thread
from time import perf_counter, sleep
from timeit import repeat
from urllib.parse import quote
from urllib.request import urlopen

import psutil
import yaml

import rulepress
from rulepress.util.files import write_files

BIN = Path(sys.executable).parent
EDITED = "A cell that the benchmark edits"
TABLE = f"tables: {{probe: {{roll: d2, rows: [{EDITED} 0, Another]}}}}"
PAGE = f"# Probe\n\n| d2 | Result |\n|---|---|\n| 1 | {EDITED} 0 |\n| 2 | Another |\n"
# Changes to Rulepress, which are made in the process that runs a command.
WITHOUT_ENTRIES = "from rulepress.importer import data; data.move_entries = lambda *_: []"
WITH_64_CORES = "from rulepress.site import workers; workers.cores = lambda: 64"

PROBE = "rules_src/book/probe.yaml"

Row = tuple[str, str, float]  # what is measured, the figures behind it, and their ratio


def seconds(command: str, folder: Path) -> float:
    program, *arguments = command.split()
    start = perf_counter()
    subprocess.run([BIN / program, *arguments], cwd=folder, check=True, capture_output=True)
    return perf_counter() - start


def run_changed(change: str, folder: Path, *arguments: str | Path) -> None:
    program = f"{change}; from rulepress.cli import main; main()"
    command = [sys.executable, "-c", program, *arguments]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)


def ratio(name: str, own: float, other: float) -> Row:
    return name, f"{own:.2f} s / {other:.2f} s", own / other


def generated_pages(count: int) -> dict[str, str]:
    random = Random(0)
    words = ["".join(random.choices("aeioustrnlmdg", k=random.randint(2, 9))) for _ in range(9000)]

    def prose(length: int) -> str:
        return " ".join(words[int(len(words) ** random.random()) - 1] for _ in range(length))

    def page(number: int) -> str:
        linked = random.randrange(count)
        link = f"[more](../part-{linked // 100}/page-{linked}.md)"
        sections = (f"## {prose(2)}\n\n{prose(90)} {link}.\n" for _ in range(3))
        rows = "".join(f"| {face} | {prose(4)} |\n" for face in range(1, 7))
        table = f"\n| d6 | Result |\n|---|---|\n{rows}" if number % 10 == 0 else ""
        return f"# Page {number}\n\n" + "\n".join(sections) + table

    return {f"part-{number // 100}/page-{number}.md": page(number) for number in range(count)}


def own_project(markdown: Path, folder: Path, *, plain: bool = False) -> Path:
    """Plain, its monsters, spells and the like stay pages, and do not become entries."""
    folder.mkdir()
    run_changed(WITHOUT_ENTRIES if plain else "pass", folder, "import", markdown, "--book", "book")
    write_files(folder, {PROBE: TABLE})
    return folder


def peer_project(markdown: Path, folder: Path, *, tuned: bool) -> Path:
    """Tuned, its navigation is pruned and has an index page in place of each long section."""
    docs = folder / "docs"
    shutil.copytree(markdown, docs, copy_function=shutil.copyfile)
    for path in [docs, *docs.rglob("*")]:
        path.chmod(0o755)
    write_files(docs, {"probe.md": PAGE})
    settings: dict[str, object] = {"site_name": "Book", "theme": {"name": "material"}}
    if tuned:
        settings["theme"] = {"name": "material", "features": ["navigation.prune"]}
        settings["nav"] = short_nav(docs, docs)
    write_files(folder, {"mkdocs.yml": yaml.safe_dump(settings)})
    return folder


def short_nav(folder: Path, docs: Path) -> list[object]:
    pages = sorted(folder.glob("*.md"))
    if len(pages) > 40:
        listing = "".join(f"- [{page.stem}]({quote(page.name)})\n" for page in pages)
        write_files(folder, {"all.md": listing})
        pages = [folder / "all.md"]
    below = {each.name: short_nav(each, docs) for each in sorted(folder.iterdir()) if each.is_dir()}
    sections = [{name: entries} for name, entries in below.items() if entries]
    return [*(page.relative_to(docs).as_posix() for page in pages), *sections]


def cold_build(project: Path, command: str = "rulepress build") -> float:
    """Old output is moved away, not deleted: a disk is slow for a while after much deleting."""
    for made in filter(Path.exists, (project / name for name in ("site", "build", ".cache"))):
        made.rename(Path(mkdtemp(dir=project.parent), made.name))
    return seconds(command, project)


def edit(path: Path) -> str:
    """Change the probe's cell, and return its new text."""
    before, _, after = path.read_text().partition(f"{EDITED} ")
    text = f"{EDITED} {(int(after[0]) + 1) % 10}"
    path.write_text(before + text + after[1:])
    return text


@contextmanager
def serving(command: str, folder: Path) -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    program, *arguments = command.format(port=port).split()
    quiet = subprocess.DEVNULL
    with subprocess.Popen(
        [BIN / program, *arguments], cwd=folder, stdout=quiet, stderr=quiet
    ) as server:
        try:
            yield f"http://127.0.0.1:{port}"
        finally:
            server.terminate()


def until_shown(url: str, text: str) -> float:
    start = perf_counter()
    while perf_counter() - start < 180:
        with suppress(OSError), urlopen(url, timeout=180) as page:
            if text.encode() in page.read():
                return perf_counter() - start
        sleep(0.02)
    sys.exit(f"{url} never showed the edit")


def edit_under(command: str, project: Path, source: str, page: str) -> float:
    """Return the median time from saving an edit until the server gives the new page."""
    with serving(command, project) as url:
        until_shown(f"{url}/{page}", EDITED)
        times = []
        for _ in range(7):
            until_shown(f"{url}/", "")  # which waits for the rest of the last build
            sleep(0.5)
            times.append(until_shown(f"{url}/{page}", edit(project / source)))
        return median(times)


@contextmanager
def memory_samples() -> Iterator[list[int]]:
    """Of the bytes that all the processes started from here hold together."""
    samples, done = [0], Event()

    def watch() -> None:
        while not done.wait(0.1):
            with suppress(psutil.Error):
                processes = psutil.Process().children(recursive=True)
                samples.append(sum(each.memory_info().rss for each in processes))

    Thread(target=watch, daemon=True).start()
    yield samples
    done.set()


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
        project = Path(mkdtemp(dir=self.work))
        write_files(project / "rules_src/book", {"book.yaml": "title: Book", **files})
        return project

    def copy_of(self, project: Path, *left_out: str) -> Path:
        """Return a copy whose files have new times, as those of a fresh checkout do."""
        copy, ignore = Path(mkdtemp(dir=self.work), "copy"), shutil.ignore_patterns(*left_out)
        return shutil.copytree(project, copy, ignore=ignore, copy_function=shutil.copyfile)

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


def release(project: Path) -> Path:
    edit_cell(project)
    number = sum(1 for _ in project.glob("rules_src/book/_releases/[0-9]*")) + 1
    seconds(f"rulepress release {number}.0.0", project)
    return project


ROWS: dict[str, Callable[[Bench], Row]] = {}


def row(measure: Callable[[Bench], Row]) -> Callable[[Bench], Row]:
    return ROWS.setdefault(measure.__name__.replace("_", "-"), measure)


@row
def cold(bench: Bench) -> Row:
    return ratio("Cold build / the faster tuned peer", bench.cold, bench.fastest_peer)


@row
def material(bench: Bench) -> Row:
    return ratio("Cold build / default Material", bench.cold, bench.default_material)


@row
def check(bench: Bench) -> Row:
    took = bench.median_of(lambda: cold_build(bench.own, "rulepress check"))
    return ratio("`check`, cold / default Material", took, bench.default_material)


@row
def cell(bench: Bench) -> Row:
    return ratio("One edited cell / cold", bench.build_after(edit_cell, bench.own), bench.cold)


@row
def page(bench: Bench) -> Row:
    return ratio("A new page / cold", bench.build_after(add_page, bench.own), bench.cold)


@row
def unchanged(bench: Bench) -> Row:
    return ratio("Nothing changed / cold", bench.build_after(str, bench.own), bench.cold)


@row
def size(bench: Bench) -> Row:
    seconds("rulepress build", bench.own)
    pages = (bench.own / "site/book/draft").rglob("index.html")
    usual = median(each.stat().st_size for each in pages)
    return "HTML of the median page / 40 KB", f"{usual / 1000:.1f} KB", usual / 40_000


@row
def serve(bench: Bench) -> Row:
    own = edit_under("rulepress serve --port {port}", bench.own, PROBE, "book/draft/probe/")
    command = "zensical serve --dev-addr 127.0.0.1:{port}"
    peer = edit_under(command, bench.tuned, "docs/probe.md", "probe/")
    return ratio("An edit under `serve` / under `zensical serve`", own, peer)


@row
def releases_unchanged(bench: Bench) -> Row:
    many, one = (bench.build_after(str, p) for p in (bench.many_releases, bench.one_release))
    return ratio("20 releases / one, nothing changed", many, one)


@row
def checkout(bench: Bench) -> Row:
    took = seconds("rulepress build", bench.copy_of(bench.many_releases, "site"))
    name = "20 releases in a fresh checkout, with the cache / one edition, cold"
    return ratio(name, took, bench.one_edition_cold)


@row
def next_release(bench: Bench) -> Row:
    took = seconds("rulepress build", release(bench.many_releases))
    return ratio("A 21st release / one edition, cold", took, bench.one_edition_cold)


@row
def releases_cell(bench: Bench) -> Row:
    many, one = (bench.build_after(edit_cell, p) for p in (bench.many_releases, bench.one_release))
    return ratio("Those releases / one, after an edited cell", many, one)


@row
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


@row
def many_pages(bench: Bench) -> Row:
    few, many = (cold_build(bench.generated(generated_pages(count))) for count in (1000, 10_000))
    return ratio("10,000 generated pages / 1,000", many, few)


@row
def memory(bench: Bench) -> Row:
    project = bench.generated(generated_pages(10_000))
    with memory_samples() as samples:
        run_changed(WITH_64_CORES, project, "build")
    name = "Memory of all processes at 10,000 pages, told of 64 cores / 1 GB"
    return name, f"{max(samples) / 1e6:.0f} MB", max(samples) / 1e9


@row
def many_rows(bench: Bench) -> Row:
    def table(rows: int) -> dict[str, str]:
        listed = "".join(f"      - Row {number}\n" for number in range(rows))
        return {"table.yaml": f"tables:\n  long:\n    roll: d{rows}\n    rows:\n{listed}"}

    few, many = (cold_build(bench.generated(table(count))) for count in (1000, 10_000))
    return ratio("10,000 rows of one table / 1,000", many, few)


@row
def calls(bench: Bench) -> Row:
    import d20

    book = rulepress.load(bench.generated({"a.yaml": "rules: {hit: {result: d8 + 2}}"}))
    rolls = [book.hit, lambda: d20.roll("1d8+2")]
    own, peer = (20_000 / min(repeat(roll, number=20_000)) for roll in rolls)
    name = "Calls of `d8 + 2` a second / those of the `d20` package"
    return name, f"{own:,.0f} / {peer:,.0f}", own / peer


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("--only", nargs="+", choices=ROWS, default=list(ROWS))
    parser.add_argument("--plain", action="store_true", help="import no page as an entry")
    parser.add_argument("--rounds", type=int, default=3, help="of which the median counts")
    arguments = parser.parse_args()
    compileall.compile_dir(Path(rulepress.__file__).parent, quiet=1)  # as pip does on installing
    print(f"Python {platform.python_version()}, {os.cpu_count()} cores of {platform.machine()}\n")
    print("| Row | Measured | Figures | Ratio |\n|---|---|---|--:|")
    with TemporaryDirectory() as temporary:
        markdown = arguments.folder.resolve() if arguments.folder else Path(temporary, "markdown")
        if not arguments.folder:
            write_files(markdown, generated_pages(1000))
        bench = Bench(markdown, Path(temporary), arguments.rounds, arguments.plain)
        for id in (each for each in ROWS if each in arguments.only):
            name, figures, value = ROWS[id](bench)
            print(f"| `{id}` | {name} | {figures} | {value:.2f} |", flush=True)


if __name__ == "__main__":
    main()

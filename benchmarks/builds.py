"""Times Rulepress beside Material and Zensical, in one run: make bench [FOLDER=a/folder]

FOLDER holds Markdown, which is imported for Rulepress and given as it is to the others. Without
one, a book is generated. `--only` picks groups of measurements, since all of them take minutes.
"""

import argparse
import compileall
import os
import platform
import shutil
import socket
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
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

ROUNDS = 3  # of which the median counts
BIN = Path(sys.executable).parent
EDITED = "A cell that the benchmark edits"
TABLE = f"tables: {{probe: {{roll: d2, rows: [{EDITED} 0, Another]}}}}"
PAGE = f"# Probe\n\n| d2 | Result |\n|---|---|\n| 1 | {EDITED} 0 |\n| 2 | Another |\n"

Row = tuple[str, str, float]  # what is measured, the figures behind it, and their ratio


def seconds(command: str, folder: Path) -> float:
    program, *arguments = command.split()
    start = perf_counter()
    subprocess.run([BIN / program, *arguments], cwd=folder, check=True, capture_output=True)
    return perf_counter() - start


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


def own_project(markdown: Path, folder: Path) -> Path:
    folder.mkdir()
    command = [BIN / "rulepress", "import", markdown, "--book", "book"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    write_files(folder, {"rules_src/book/probe.yaml": TABLE})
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


def edited_build(project: Path) -> float:
    edit(project / "rules_src/book/probe.yaml")
    return seconds("rulepress build", project)


def builds(markdown: Path, work: Path) -> Iterator[Row]:
    own = own_project(markdown, work / "own")
    default = peer_project(markdown, work / "default", tuned=False)
    tuned = peer_project(markdown, work / "tuned", tuned=True)
    runs: dict[str, Callable[[], float]] = {
        "default": lambda: cold_build(default, "mkdocs build"),
        "material": lambda: cold_build(tuned, "mkdocs build"),
        "zensical": lambda: cold_build(tuned, "zensical build"),
        "cold": lambda: cold_build(own),
        "edited": lambda: edited_build(own),
        "unchanged": lambda: seconds("rulepress build", own),
        "check": lambda: seconds("rulepress check", own),
    }
    rounds = [{name: run() for name, run in runs.items()} for _ in range(ROUNDS)]
    took = {name: median(each[name] for each in rounds) for name in runs}
    fastest = min(took["material"], took["zensical"])
    yield ratio("Cold build / default Material", took["cold"], took["default"])
    yield ratio("Cold build / the faster tuned peer", took["cold"], fastest)
    yield ratio("One edited cell / cold", took["edited"], took["cold"])
    yield ratio("Nothing changed / cold", took["unchanged"], took["cold"])
    yield ratio("Check / default Material", took["check"], took["default"])
    sizes = [page.stat().st_size for page in (own / "site/book/draft").rglob("index.html")]
    yield "Median page / 40 KB", f"{median(sizes) / 1000:.1f} KB", median(sizes) / 40_000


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
        sleep(0.05)
    sys.exit(f"{url} never showed the edit")


def previews(markdown: Path, work: Path) -> Iterator[Row]:
    own, peer = (
        own_project(markdown, work / "own"),
        peer_project(markdown, work / "peer", tuned=True),
    )
    times = []
    for command, folder, page, source in [
        ("rulepress serve --port {port}", own, "book/draft/probe/", "rules_src/book/probe.yaml"),
        ("zensical serve --dev-addr 127.0.0.1:{port}", peer, "probe/", "docs/probe.md"),
    ]:
        with serving(command, folder) as url:
            until_shown(f"{url}/{page}", EDITED)
            edits = (until_shown(f"{url}/{page}", edit(folder / source)) for _ in range(9))
            times.append(median(edits))
    yield ratio("An edit under serve / zensical serve", *times)


def releases(markdown: Path, work: Path) -> Iterator[Row]:
    own, times = own_project(markdown, work / "own"), []
    for number in range(1, 21):
        edit(own / "rules_src/book/probe.yaml")
        seconds(f"rulepress release {number}.0.0", own)
        if number in (1, 20):
            edited_build(own)
            rounds = [(edited_build(own), seconds("rulepress build", own)) for _ in range(ROUNDS)]
            times.append(list(map(median, zip(*rounds, strict=True))))
    yield ratio("20 releases / one, after an edit", times[1][0], times[0][0])
    yield ratio("20 releases / one, nothing changed", times[1][1], times[0][1])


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


def growth(markdown: Path, work: Path) -> Iterator[Row]:
    def built(name: str, files: dict[str, str]) -> float:
        write_files(work / name / "rules_src/book", {"book.yaml": "title: Book", **files})
        return cold_build(work / name)

    def table(rows: int) -> dict[str, str]:
        listed = "".join(f"      - Row {number}\n" for number in range(rows))
        return {"table.yaml": f"tables:\n  long:\n    roll: d{rows}\n    rows:\n{listed}"}

    few = built("pages-1000", generated_pages(1000))
    with memory_samples() as samples:
        many = built("pages-10000", generated_pages(10_000))
    yield ratio("10,000 pages / 1,000", many, few)
    yield "Memory at 10,000 pages / 1 GB", f"{max(samples) / 1e6:.0f} MB", max(samples) / 1e9
    few, many = (built(f"rows-{count}", table(count)) for count in (1000, 10_000))
    yield ratio("10,000 rows / 1,000", many, few)


def calls(markdown: Path, work: Path) -> Iterator[Row]:
    import d20

    write_files(
        work / "rules_src/book",
        {"book.yaml": "title: Book", "a.yaml": "rules: {hit: {result: d8 + 2}}"},
    )
    rolls = [rulepress.load(work).hit, lambda: d20.roll("1d8+2")]
    own, peer = (20_000 / min(repeat(roll, number=20_000)) for roll in rolls)
    yield "Calls of `d8 + 2` a second / d20's", f"{own:,.0f} / {peer:,.0f}", own / peer


GROUPS: list[Callable[[Path, Path], Iterator[Row]]] = [growth, builds, previews, releases, calls]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("--only", nargs="+", choices=[group.__name__ for group in GROUPS])
    arguments = parser.parse_args()
    compileall.compile_dir(Path(rulepress.__file__).parent, quiet=1)  # as pip does on installing
    print(f"Python {platform.python_version()}, {os.cpu_count()} cores of {platform.machine()}\n")
    print("| Measured | Figures | Ratio |\n|---|---|--:|")
    with TemporaryDirectory() as temporary:
        markdown = arguments.folder.resolve() if arguments.folder else Path(temporary, "markdown")
        if not arguments.folder:
            write_files(markdown, generated_pages(1000))
        for group in GROUPS:
            if group.__name__ in (arguments.only or [group.__name__]):
                (work := Path(temporary, group.__name__)).mkdir()
                for name, figures, value in group(markdown, work):
                    print(f"| {name} | {figures} | {value:.2f} |", flush=True)


if __name__ == "__main__":
    main()

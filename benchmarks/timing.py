"""The projects that the benchmarks build, and the ways in which they time them."""

import shutil
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from random import Random
from statistics import median
from tempfile import mkdtemp
from threading import Event, Thread
from time import perf_counter, sleep
from urllib.parse import quote
from urllib.request import urlopen

import psutil
import yaml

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


def generated_table(rows: int) -> dict[str, str]:
    listed = "".join(f"      - Row {number}\n" for number in range(rows))
    return {"table.yaml": f"tables:\n  long:\n    roll: d{rows}\n    rows:\n{listed}"}


def generated_book(files: dict[str, str], work: Path) -> Path:
    """Return a new project in `work`, whose one book has these files."""
    project = Path(mkdtemp(dir=work))
    write_files(project / "rules_src/book", {"book.yaml": "title: Book", **files})
    return project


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


def release(project: Path) -> Path:
    """Release the book with an edited cell, and return its project."""
    edit(project / PROBE)
    number = sum(1 for _ in project.glob("rules_src/book/_releases/[0-9]*")) + 1
    seconds(f"rulepress release {number}.0.0", project)
    return project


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
            with suppress(OSError):
                urlopen(f"{url}/missing", timeout=180)  # which waits for the end of the last build
            sleep(1)
            times.append(until_shown(f"{url}/{page}", edit(project / source)))
        return median(times)


@contextmanager
def memory_samples() -> Iterator[list[int]]:
    """Yield a growing list of the bytes that all the processes started from here hold together."""
    samples, done = [0], Event()

    def watch() -> None:
        while not done.wait(0.1):
            with suppress(psutil.Error):
                processes = psutil.Process().children(recursive=True)
                samples.append(sum(each.memory_info().rss for each in processes))

    Thread(target=watch, daemon=True).start()
    yield samples
    done.set()

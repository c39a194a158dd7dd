"""Times Rulepress beside an earlier commit: python benchmarks/earlier.py COMMIT [FOLDER]

The earlier commit imports FOLDER, so that both get the same sources. Without one, a book is
generated. The two take turns, and the median of the rounds' ratios counts. The earlier commit runs
with the libraries that are installed now.
"""

import argparse
import compileall
import os
import shutil
import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory, mkdtemp

from timing import (
    PROBE,
    cold_build,
    edit,
    edit_under,
    generated_book,
    generated_pages,
    generated_table,
    memory_samples,
    own_project,
    release,
    seconds,
)

from rulepress.util.files import write_files

ROOT = Path(__file__).resolve().parents[1]
CODE = ("generator", "site_templates")
LIMIT = 1.1  # ratios above it are printed in bold

Measure = Callable[[], float]


@contextmanager
def using(checkout: Path) -> Iterator[None]:
    """Make the commands that are started meanwhile run the code of this checkout."""
    os.environ["PYTHONPATH"] = os.pathsep.join(str(checkout / folder) for folder in CODE)
    yield
    del os.environ["PYTHONPATH"]


def check_out(commit: str, folder: Path) -> Path:
    archive = folder.with_suffix(".zip")
    subprocess.run(["git", "archive", "--output", archive, commit, *CODE], cwd=ROOT, check=True)
    shutil.unpack_archive(archive, folder)
    return folder


def check(project: Path) -> Measure:
    return partial(cold_build, project, "rulepress check")


def cold(project: Path) -> Measure:
    return partial(cold_build, project)


def unchanged(project: Path) -> Measure:
    seconds("rulepress build", project)
    return partial(seconds, "rulepress build", project)


def cell(project: Path) -> Measure:
    build = unchanged(project)

    def edit_and_build() -> float:
        edit(project / PROBE)
        return build()

    return edit_and_build


def serve(project: Path) -> Measure:
    command = "rulepress serve --port {port}"
    return partial(edit_under, command, project, PROBE, "book/draft/probe/")


def with_releases(start: Callable[[Path], Measure], project: Path) -> Measure:
    for _ in range(20):
        release(project)
    return start(project)


def generated(files: Callable[[int], dict[str, str]], count: int, project: Path) -> Measure:
    return cold(generated_book(files(count), project.parent))


def memory(project: Path) -> Measure:
    build = generated(generated_pages, 10_000, project)

    def gigabytes() -> float:
        with memory_samples() as samples:
            build()
        return max(samples) / 1e9

    return gigabytes


# Each row prepares a copy of the imported project, and returns what is then measured in turns.
ROWS: dict[str, tuple[str, Callable[[Path], Measure]]] = {
    "check": ("`check`, cold", check),
    "cold": ("A cold build", cold),
    "cell": ("One edited cell", cell),
    "unchanged": ("Nothing changed", unchanged),
    "serve": ("An edit under `serve`", serve),
    "releases-cell": ("20 releases, after an edited cell", partial(with_releases, cell)),
    "releases-unchanged": ("20 releases, nothing changed", partial(with_releases, unchanged)),
    "pages": ("1,000 generated pages", partial(generated, generated_pages, 1000)),
    "many-pages": ("10,000 generated pages", partial(generated, generated_pages, 10_000)),
    "memory": ("Memory at 10,000 pages, in GB", memory),
    "rows": ("1,000 rows of one table", partial(generated, generated_table, 1000)),
    "many-rows": ("10,000 rows of one table", partial(generated, generated_table, 10_000)),
}


def compare(
    start: Callable[[Path], Measure], sources: Path, checkouts: list[Path], rounds: int
) -> list[list[float]]:
    """Return, for each round, the figure of each checkout."""

    def prepare(checkout: Path) -> Measure:
        project = shutil.copytree(sources, Path(mkdtemp(dir=sources.parent), "project"))
        with using(checkout):
            return using(checkout)(start(project))

    measures = [prepare(checkout) for checkout in checkouts]
    return [[measure() for measure in measures] for _ in range(rounds)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit")
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("--only", nargs="+", choices=ROWS, default=list(ROWS))
    parser.add_argument("--rounds", type=int, default=5)
    arguments = parser.parse_args()
    print(f"| Row | Measured | Now | At {arguments.commit} | Ratio |\n|---|---|--:|--:|--:|")
    with TemporaryDirectory() as temporary:
        work = Path(temporary)
        checkouts = [ROOT, check_out(arguments.commit, work / "earlier")]
        for checkout in checkouts:
            compileall.compile_dir(checkout / "generator", quiet=1)  # as pip does on installing
        markdown = arguments.folder.resolve() if arguments.folder else work / "markdown"
        if not arguments.folder:
            write_files(markdown, generated_pages(1000))
        with using(checkouts[1]):
            sources = own_project(markdown, work / "sources")
        for id in arguments.only:
            name, start = ROWS[id]
            rounds = compare(start, sources, checkouts, arguments.rounds)
            now, then = map(median, zip(*rounds, strict=True))
            ratio = median(own / earlier for own, earlier in rounds)
            shown = f"**{ratio:.2f}**" if ratio > LIMIT else f"{ratio:.2f}"
            print(f"| `{id}` | {name} | {now:.2f} | {then:.2f} | {shown} |", flush=True)


if __name__ == "__main__":
    main()

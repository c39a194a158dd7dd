"""Times a keystroke in `rulepress lsp`, beside `check`: python benchmarks/keystrokes.py [FOLDER]

FOLDER holds Markdown, which is imported. Without one, a book is generated. A keystroke lasts from
sending the change until the server publishes that version's diagnostics.
"""

import argparse
import json
import os
import re
import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any

import psutil
from timing import BIN, Row, generated_pages, own_project, ratio, seconds

from rulepress.util.files import write_files

TYPED = "keystroke"
SHEET = {
    "wares.yaml": "tables: {wares: {source: wares.csv, columns: {id: text, cost: int, use: text}}}",
    "wares.csv": "id,cost,use\n" + "".join(f"Ware {n},{n},Of some use\n" for n in range(200)),
}


class Server:
    def __init__(self, project: Path) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen([BIN / "rulepress", "lsp"], stdin=pipe, stdout=pipe)
        self._version = 0
        start = {"processId": None, "rootUri": project.as_uri(), "capabilities": {}}
        self._send("initialize", start, id=1)
        self._wait(lambda message: message.get("id") == 1)
        self._send("initialized", {})

    def type(self, path: Path, text: str, *, opens: bool = False) -> None:
        """Give the file this text, and wait for its diagnostics."""
        self._version += 1
        document = {"uri": path.as_uri(), "version": self._version}
        if opens:
            opened = {**document, "languageId": path.suffix[1:], "text": text}
            self._send("textDocument/didOpen", {"textDocument": opened})
        else:
            change = {"textDocument": document, "contentChanges": [{"text": text}]}
            self._send("textDocument/didChange", change)
        self._wait(lambda message: message.get("params", {}).get("version") == self._version)

    def close(self, path: Path) -> None:
        self._send("textDocument/didClose", {"textDocument": {"uri": path.as_uri()}})

    def _send(self, method: str, params: object, **more: object) -> None:
        assert self.process.stdin
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def _wait(self, is_awaited: Callable[[Any], bool]) -> None:
        output = self.process.stdout
        assert output
        while True:
            length = int(output.readline().split(b":")[1])
            while output.readline().strip():
                pass
            if is_awaited(json.loads(output.read(length))):
                return


def places(book: Path) -> Iterator[tuple[str, Path, int]]:
    """Yield where to type. A file of each kind is the one of median size that has such a place."""

    def found(files: list[Path], pattern: str) -> list[tuple[Path, int]]:
        files = sorted(files, key=lambda path: (path.stat().st_size, path))
        matches = ((path, re.search(pattern, path.read_text("utf-8"))) for path in files)
        return [(path, match.end()) for path, match in matches if match]

    pages, words = list(book.rglob("[!_]*.md")), r"[a-z]+ [a-z]+ [a-z]+"
    data = found(list(book.rglob("*.yaml")), r"rows:(?s:.*?)[:,] [A-Za-z]+ [a-z]+")
    kinds = {
        "a page": found(pages, rf"\A#(?s:.*?)\n\n[^#|\n]*?{words}"),
        "a heading": found(pages, r"\n## \w+"),
        "an entry's prose": found(pages, rf"\A---\n(?s:.*?)\n---\n(?s:.*?){words}"),
        "an entry's cell": found(pages, r"\A---\n(?:\w+: .*\n)*?\w+: [A-Za-z]+ [a-z]+"),
        "a YAML file": data,
        "a CSV file of 200 rows": found([book / "wares.csv"], "Of some"),
        "a card": found(list(book.glob("_*.md")), r"\*\*\w+"),
        "the largest YAML file": data[-1:],
    }
    yield from ((name, *each[len(each) // 2]) for name, each in kinds.items() if each)


def rows(project: Path, is_busy: bool) -> Iterator[Row]:
    server = Server(project)

    def timed(work: Callable[[], object]) -> float:
        def now() -> float:
            used = psutil.Process(server.process.pid).cpu_times()
            return sum((*used[:2], *os.times()[2:4])) if is_busy else perf_counter()

        start = now()
        work()
        return now() - start

    def keystrokes(path: Path, at: int) -> float:
        text = path.read_text("utf-8")
        server.type(path, text, opens=True)
        texts = (text[:at] + TYPED[: n + 1] + text[at:] for n in range(len(TYPED)))
        took = median(timed(lambda: server.type(path, next(texts))) for _ in TYPED)
        server.close(path)
        return took

    try:
        check = median(timed(lambda: seconds("rulepress check", project)) for _ in range(3))
        for name, path, at in places(project / "rules_src/book"):
            yield ratio(f"A keystroke in {name} / `check`", keystrokes(path, at), check)
    finally:
        server.process.kill()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("--busy", action="store_true", help="take the processor's time")
    given = parser.parse_args()
    with TemporaryDirectory() as scratch:
        markdown = given.folder or Path(scratch, "pages")
        if not given.folder:
            write_files(markdown, generated_pages(1_000))
        project = own_project(markdown.resolve(), Path(scratch, "project").resolve())
        write_files(project / "rules_src/book", SHEET)
        print("| Measured | Figures | Ratio |\n|---|---|--:|")
        for name, figures, share in rows(project, given.busy):
            print(f"| {name} | {figures} | {share:.2f} |", flush=True)


if __name__ == "__main__":
    main()

"""Tries Rulepress's search beside Material's, in Chromium: python benchmarks/search.py [FOLDER]

FOLDER holds Markdown, as for builds.py. Every page's title is searched for as it is, and then with
one slip. A search is right if one of its first three results is a page of that title, or a section
that is headed by it.
"""

import argparse
import os
import re
import shutil
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from html import unescape
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from random import Random
from statistics import median, quantiles
from string import ascii_lowercase
from tempfile import TemporaryDirectory
from threading import Thread
from urllib.parse import unquote

from playwright.sync_api import Browser, Page, sync_playwright
from timing import generated_pages, own_project, peer_project, seconds

from rulepress.util.files import write_files

TYPED_TITLES = 40  # that are typed a key at a time, each with its slip
# Material's pages ask for fonts, which are not to be fetched.
ARGUMENTS = ["--disable-gpu", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]

# Puts a query in the dialog, and waits until its results are drawn.
ASK_RULEPRESS = """async (query) => {
    const [input, status] = document.querySelectorAll(".rp-search :is(input, [role=status])");
    const answered = new Promise((done) => {
        const observer = new MutationObserver(() => done(observer.disconnect()));
        observer.observe(status, { childList: true });
    });
    const start = performance.now();
    input.value = query;
    input.dispatchEvent(new Event("input"));
    await answered;
    const links = [...document.querySelectorAll(".rp-search ol a")].slice(0, 3);
    links[0]?.getBoundingClientRect();
    return { addresses: links.map((each) => each.href), took: performance.now() - start };
}"""

# Material's own worker, with the index and the settings that its pages would give it.
START_MATERIAL = """async () => {
    const settings = JSON.parse(document.querySelector("#__config").textContent);
    const index = await (await fetch("search/search_index.json")).json();
    window.worker = new Worker(settings.search);
    worker.postMessage({ type: 0, data: { ...index, options: { suggest: false } } });
    await new Promise((done) => (worker.onmessage = done));
}"""
ASK_MATERIAL = """async (query) => {
    const start = performance.now();
    worker.postMessage({ type: 2, data: query });
    const { data } = await new Promise((done) => (worker.onmessage = done));
    const pages = data.data.items.slice(0, 3);
    const addresses = pages.flatMap(([best]) => [best.location, best.location.split("#")[0]]);
    const took = performance.now() - start;
    return { addresses: addresses.map((each) => new URL(each, location).href), took };
}"""

SLIPS: dict[str, Callable[[str, int, str], str]] = {
    "a letter left out": lambda name, at, other: name[:at] + name[at + 1 :],
    "a letter too many": lambda name, at, other: name[:at] + other + name[at:],
    "a wrong letter": lambda name, at, other: name[:at] + other + name[at + 1 :],
    "two letters swapped": lambda name, at, other: (
        name[:at] + name[at : at + 2][::-1] + name[at + 2 :]
    ),
}


def with_a_slip(name: str, random: Random) -> str:
    """Return the name with any one slip at any of its letters, the first included."""
    letters = [at for at, sign in enumerate(name) if sign.isalpha()]
    while letters:
        slip = random.choice([*SLIPS.values()])
        if (typed := slip(name, random.choice(letters), random.choice(ascii_lowercase))) != name:
            return typed
    return name


def headings_in(site: Path) -> Iterator[tuple[str, str]]:
    """Yield the address and words of each heading. A page's first stands for the page too."""
    for path in sorted(site.rglob("index.html")):
        folder = path.relative_to(site).as_posix().removesuffix("index.html")
        article = path.read_text("utf-8").partition("<article")[2]
        found = re.findall(r'<h[1-6](?: id="([^"]*)")?[^>]*>(.*?)</h[1-6]>', article, re.DOTALL)
        for at, (anchor, html) in enumerate(found):
            words = " ".join(unescape(re.sub('<a class="headerlink.*|<[^>]*>', "", html)).split())
            yield f"{folder}#{unescape(anchor)}", words.lower()
            if at == 0:
                yield folder, words.lower()


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


@contextmanager
def opened(browser: Browser, site: Path) -> Iterator[Page]:
    handler = partial(QuietHandler, directory=site)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server, browser.new_page() as page:
        Thread(target=server.serve_forever, daemon=True).start()
        page.goto(f"http://127.0.0.1:{server.server_port}/{first_page(site)}")
        yield page
        server.shutdown()


def first_page(site: Path) -> str:
    return "" if (site / "index.html").exists() else "404.html"


def share_found(page: Page, ask: str, site: Path, queries: list[tuple[str, str]]) -> str:
    """Return how often a query found its title. Those that did not are written to stderr."""
    named = defaultdict(set)
    for address, words in headings_in(site):
        named[words].add(address)
    missed = []
    for title, query in queries:
        addresses = page.evaluate(ask, query)["addresses"]
        if named[title].isdisjoint(unquote(each.split("/", 3)[3]) for each in addresses):
            missed.append(query if query == title else f"{query} ({title})")
    if missed and ask is ASK_RULEPRESS:
        print("Missed:", ", ".join(missed), file=sys.stderr)
    return f"{1 - len(missed) / len(queries):.1%}"


def keystrokes(queries: list[str]) -> list[str]:
    """Return what the box holds after each key."""
    starts = (query[:end] for query in queries for end in range(1, len(query) + 1))
    return [start for start in starts if start.strip()]


def processor_times(page: Page, queries: list[str]) -> Iterator[float]:
    """Yield the milliseconds that the page works on each query, however busy the machine is."""
    tools = page.context.new_cdp_session(page)
    tools.send("Performance.enable", {"timeDomain": "threadTicks"})

    def so_far() -> float:
        metrics = tools.send("Performance.getMetrics")["metrics"]
        return 1000 * next(each["value"] for each in metrics if each["name"] == "TaskDuration")

    before = so_far()
    for query in queries:
        page.evaluate(ASK_RULEPRESS, query)
        yield (after := so_far()) - before
        before = after


def spread(times: list[float]) -> str:
    return f"{median(times):.0f} ms, {quantiles(times, n=20)[-1]:.0f} ms"


def measure(browser: Browser, own: Path, peer: Path, seed: int) -> None:
    random = Random(seed)
    generated = ("changes/", "contents/", "glossary/", "downloads/", "probe/", "")
    pages = ((at, words) for at, words in headings_in(own) if "#" not in at and at not in generated)
    titles = sorted({words for _, words in pages} & {words for _, words in headings_in(peer)})
    exact = [(title, title) for title in titles]
    slipped = [(title, with_a_slip(title, random)) for title in titles]
    typed = keystrokes([q for _, q in random.sample(slipped, min(TYPED_TITLES, len(titles)))])
    columns = []
    for site, ask in ((own, ASK_RULEPRESS), (peer, ASK_MATERIAL)):
        with opened(browser, site) as page:
            if site is own:
                page.get_by_role("button", name="Search").click()
            else:
                page.evaluate(START_MATERIAL)
            waited = spread([page.evaluate(ask, query)["took"] for query in typed])
            shares = [share_found(page, ask, site, queries) for queries in (exact, slipped)]
            worked = "not measured"  # Chromium does not tell a worker's time
            if site is own:
                page.reload()
                worked = spread(list(processor_times(page, typed)))
        size = sum(path.stat().st_size for path in (site / "search").glob("*.json"))
        columns.append([*shares, waited, worked, f"{size / 1e6:.2f} MB"])
    names = [
        f"Exact names among the first three, of {len(titles):,}",
        "Names with one slip among the first three",
        "A keystroke: median, 95th percentile",
        "The page's processor time for it",
        "The whole index",
    ]
    print("| Measured | Rulepress | Material |\n|---|--:|--:|")
    for row in zip(names, *columns, strict=True):
        print(f"| {' | '.join(row)} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("--seed", type=int, default=0, help="picks other slips")
    arguments = parser.parse_args()
    names = [os.environ.get("RULEPRESS_CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    if not (chromium := next(filter(None, map(shutil.which, names)), None)):
        sys.exit("No browser was found: install Chromium, or name one in RULEPRESS_CHROMIUM")
    with TemporaryDirectory() as temporary, sync_playwright() as playwright:
        work = Path(temporary)
        markdown = arguments.folder.resolve() if arguments.folder else work / "markdown"
        if not arguments.folder:
            write_files(markdown, generated_pages(1000))
        own = own_project(markdown, work / "own")
        peer = peer_project(markdown, work / "peer", tuned=True)
        seconds("rulepress build", own)
        seconds("mkdocs build", peer)
        browser = playwright.chromium.launch(executable_path=chromium, args=ARGUMENTS)
        measure(browser, own / "site/book/draft", peer / "site", arguments.seed)


if __name__ == "__main__":
    main()

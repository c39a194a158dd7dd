"""Times a compendium of 5,000 entries: its build beside plain pages, and its list in a browser."""

import argparse
import compileall
import gzip
import os
import resource
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from threading import Thread
from urllib.parse import unquote, urlsplit

from playwright.sync_api import Page, ViewportSize, sync_playwright
from timing import Row, cold_build, ratio

import rulepress
from rulepress.util.files import write_files

KINDS = [
    "beast",
    "celestial",
    "construct",
    "dragon",
    "elemental",
    "fey",
    "fiend",
    "giant",
    "undead",
]
SIZES = ["tiny", "small", "medium", "large", "huge", "gargantuan"]
HABITATS = ["arctic", "cave", "coast", "desert", "forest", "hill", "mountain", "swamp", "urban"]
ABILITIES = ["strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"]
CHALLENGES = ["0", "1/8", "1/4", "1/2", *map(str, range(1, 25))]
TABLE = f"""\
tables:
  monsters:
    source: monsters/
    layout: LAYOUT
    filters: [kind, size, cr, habitats]
    columns:
      name: text
      kind: [{", ".join(KINDS)}]
      size: [{", ".join(SIZES)}]
      cr: {{type: number, title: CR, fractions: true}}
      habitats: list of text
      alignment: text
      ac: {{type: int, title: AC}}
      hp: {{type: int, title: HP}}
      hit_dice: dice
      speed: {{type: int, unit: ft.}}
      {(chr(10) + " " * 6).join(f"{ability}: int" for ability in ABILITIES)}
      senses: text
      languages: list of text
      legendary: bool
      damage: dice
"""
PHONE: ViewportSize = {"width": 390, "height": 844}
SLOWDOWN = 4
Step = tuple[str, str | None]  # a control, and the value to give it unless it is clicked
BOX, ORDER = ".rp-filter__bar input", ".rp-filter__order select"
STEPS: dict[str, list[Step]] = {
    "A choice": [(f".rp-facet:nth-child({at}) .rp-choice input", None) for at in (1, 4, 1, 4)],
    "A range": [(".rp-ends select", least) for least in ("1/4", "5", "")],
    "A key in the box": [(BOX, typed) for typed in ("d", "da", "dar", "")],
    "An order": [(ORDER, order) for order in ("-name", "cr", "")],
}
# Gives the milliseconds from an event until the frame that shows its result has been drawn.
TIMER = """async ([selector, value]) => {
  const control = document.querySelector(selector);
  const status = document.querySelector(".rp-filter [role=status]");
  const [before, start] = [location.search + status.textContent, performance.now()];
  if (value === null) control.click();
  else {
    control.value = value;
    control.dispatchEvent(new Event(control.matches("select") ? "change" : "input"));
  }
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  if (location.search + status.textContent === before) throw new Error(`${selector} did nothing`);
  return performance.now() - start;
}"""


def monsters(count: int) -> Iterator[tuple[str, dict[str, object], str]]:
    """Yield each monster's name, cells and prose. Words are as unevenly common as in a book."""
    random = Random(0)
    syllables = [a + b + c for a in "bdgklmnrstv" for b in "aeiou" for c in ("", "n", "r", "th")]
    words = ["".join(random.choices(syllables, k=random.randint(1, 3))) for _ in range(9000)]

    def prose(length: int) -> str:
        return " ".join(words[int(len(words) ** random.random()) - 1] for _ in range(length))

    names: set[str] = set()
    while len(names) < count:
        names.add(f"{prose(random.randint(0, 2))} {random.choice(words)}".strip().title())
    for name in sorted(names):
        dice = random.randint(1, 20)
        cells: dict[str, object] = {
            "kind": random.choice(KINDS),
            "size": random.choice(SIZES),
            "cr": CHALLENGES[int(len(CHALLENGES) ** random.random()) - 1],
            "habitats": f"[{', '.join(sorted(random.sample(HABITATS, random.randint(1, 3))))}]",
            "alignment": random.choice(["unaligned", "lawful good", "neutral", "chaotic evil"]),
            "ac": random.randint(8, 22),
            "hp": dice * 13 // 2,
            "hit_dice": f"{dice}d8+{2 * dice}",
            "speed": 10 * random.randint(1, 6),
            **{ability: random.randint(3, 26) for ability in ABILITIES},
            "senses": f"darkvision {30 * random.randint(1, 4)} ft., {prose(2)}",
            "languages": f"[{prose(1)}, {prose(1)}]",
            "legendary": random.choice(["true", *["false"] * 9]),
            "damage": f"{random.randint(1, 4)}d6+{random.randint(1, 8)}",
        }
        yield name, cells, "\n\n".join(f"{prose(60).capitalize()}." for _ in range(3))


def write_books(work: Path, count: int) -> None:
    """Write the monsters as entries, and as plain pages with the same facts and prose."""
    entries, plain = {}, {}
    for name, cells, prose in monsters(count):
        matter = "".join(f"{key}: {value}\n" for key, value in cells.items())
        facts = "".join(f"- **{key}** {str(value).strip('[]')}\n" for key, value in cells.items())
        entries[f"monsters/{name}.md"] = f"---\n{matter}---\n# {name}\n\n{prose}\n"
        plain[f"monsters/{name}.md"] = f"# {name}\n\n{facts}\n{prose}\n"
    books = {
        "plain": plain,
        "grid": entries | {"list.yaml": TABLE.replace("LAYOUT", "grid")},
        "cards": entries | {"list.yaml": TABLE.replace("LAYOUT", "cards")},
    }
    for name, files in books.items():
        write_files(work / name / "rules_src/book", {"book.yaml": "title: Book", **files})


def builds(work: Path, rounds: int) -> Iterator[Row]:
    def timed(name: str) -> tuple[float, float]:
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        wall = cold_build(work / name)
        return wall, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before

    runs = [{name: timed(name) for name in ("plain", "grid", "cards")} for _ in range(rounds)]
    for layout in ("grid", "cards"):
        for at, clock in enumerate(["wall", "processor"]):
            own, plain = (median(run[name][at] for run in runs) for name in (layout, "plain"))
            yield ratio(f"Cold build, {layout} / plain pages, {clock} time", own, plain)


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        pass


@contextmanager
def opened(site: Path) -> Iterator[tuple[Page, list[str]]]:
    """Yield the list's page at a phone's size, and the address of each file that it loaded."""
    handler = partial(QuietHandler, directory=site)
    chromium = shutil.which(os.environ.get("RULEPRESS_CHROMIUM", "chromium"))
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server, sync_playwright() as playwright:
        Thread(target=server.serve_forever, daemon=True).start()
        browser = playwright.chromium.launch(executable_path=chromium)
        page = browser.new_page(viewport=PHONE)
        loaded: list[str] = []
        page.on("request", lambda request: loaded.append(unquote(urlsplit(request.url).path)))
        url = f"http://127.0.0.1:{server.server_port}/book/latest/list/"
        page.goto(url, wait_until="networkidle", timeout=180_000)
        yield page, loaded
        browser.close()
        server.shutdown()


def lists(work: Path) -> Iterator[Row]:
    for layout in ("grid", "cards"):
        with opened(site := work / layout / "site") as (page, loaded):
            files = (site / f"{path[1:]}{'index.html' * path.endswith('/')}" for path in loaded)
            own, *others = (len(gzip.compress(file.read_bytes(), 6)) for file in files)
            for name, size in ("its HTML", own), ("with all it loads", own + sum(others)):
                yield f"List page, {layout}, {name} / 200 KB", f"{size / 1000:.0f} KB", size / 2e5
            for name, steps in STEPS.items():
                slowed, _ = answer_times(page, steps * 3, SLOWDOWN)
                _, worked = answer_times(page, steps * 3, 1)
                figures = f"{slowed:.0f} ms; {SLOWDOWN} × {worked:.0f} ms of the processor"
                yield f"{name}, {layout} / 100 ms", figures, slowed / 100


def answer_times(page: Page, steps: list[Step], slowdown: int) -> tuple[float, float]:
    """Return a step's median milliseconds, by the clock and of the page's own processor time."""
    tools = page.context.new_cdp_session(page)
    tools.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
    tools.send("Performance.enable", {"timeDomain": "threadTicks"})

    def worked() -> float:
        metrics = tools.send("Performance.getMetrics")["metrics"]
        return 1000 * float(next(m["value"] for m in metrics if m["name"] == "TaskDuration"))

    walls, works = [], []
    for step in steps:
        page.wait_for_timeout(600)  # for the rest of the last step's rows
        before = worked()
        walls.append(page.evaluate(TIMER, step))
        works.append(worked() - before)
    tools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    return median(walls), median(works)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entries", type=int, default=5000)
    parser.add_argument("--rounds", type=int, default=1, help="of builds; the median counts")
    arguments = parser.parse_args()
    compileall.compile_dir(Path(rulepress.__file__).parent, quiet=1)  # as pip does on installing
    print("| Measured | Figures | Ratio |\n|---|---|--:|")
    with TemporaryDirectory() as temporary:
        write_books(work := Path(temporary), arguments.entries)
        for rows in builds(work, arguments.rounds), lists(work):
            for name, figures, value in rows:
                print(f"| {name} | {figures} | {value:.2f} |", flush=True)


if __name__ == "__main__":
    main()

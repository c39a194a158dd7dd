"""Retakes the README's screenshot from the README's own rule: `python docs/screenshots.py`."""

import os
import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import url2pathname

from playwright.sync_api import sync_playwright

DOCS = Path(__file__).parent
CHROMIUM = os.environ.get("RULEPRESS_CHROMIUM", "/usr/bin/chromium")
ORIGIN = "http://127.0.0.1"
EXAMPLE = re.compile(r'^```yaml title="(.+?)"\n(.*?)^```', re.DOTALL | re.MULTILINE)


def build_example(project: Path) -> Path:
    """Return the built page of the README's first YAML file."""
    name, rule = EXAMPLE.findall((DOCS.parent / "README.md").read_text("utf-8"))[0]
    source: Path = project / name
    source.parent.mkdir(parents=True)
    source.write_text(rule, "utf-8")
    source.with_name("book.yaml").write_text("title: My Game\n", "utf-8")
    subprocess.run([sys.executable, "-m", "rulepress", "build"], cwd=project, check=True)
    return project / "site" / source.parent.name / "latest" / source.stem / "index.html"


def file_at(url: str) -> str:
    return url2pathname(url.removeprefix(ORIGIN))


def photograph(html: Path, picture: Path) -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        page = browser.new_page(viewport={"width": 560, "height": 1200})
        # Scripts do not load from a file, so the browser is handed the files as if by a server.
        page.route("**/*", lambda route: route.fulfill(path=file_at(route.request.url)))
        page.goto(html.as_uri().replace("file://", ORIGIN), wait_until="networkidle")
        page.add_style_tag(content="article { margin: 0 !important; padding: 12px 20px 16px }")
        page.locator("article").screenshot(path=picture, animations="disabled")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        photograph(build_example(Path(folder)), DOCS / "morale.png")

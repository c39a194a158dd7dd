"""A page of `rulepress serve` reloads by itself after an edit."""

import subprocess
import sys
from socket import create_server

from playwright.sync_api import expect


def test_an_open_page_follows_the_sources(project, browser):
    with create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    project.write({"a.md": "First."})
    command = [sys.executable, "-u", "-m", "rulepress", "serve", f"--port={port}"]
    server = subprocess.Popen(command, cwd=project.root, stdout=subprocess.PIPE, text=True)
    with server, browser.new_page() as page:
        try:
            assert "Serving" in next(line for line in server.stdout if "Ctrl+C" in line)
            page.goto(f"http://127.0.0.1:{port}/demo/draft/a/")
            for text in ("Second.", "Third."):
                project.write({"a.md": text})
                expect(page.locator("article")).to_contain_text(text, timeout=60_000)
        finally:
            server.kill()

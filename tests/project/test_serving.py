"""`rulepress serve` and `mkdocs serve`, each as a process on 127.0.0.1."""

import re
import signal
import socket
import subprocess
import sys
import time
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection

import pytest

from rulepress.project import serving
from rulepress.project.driver import Project
from rulepress.project.run import Run
from rulepress.site.preview import Preview

SETTINGS = """
    site_name: Games
    site_url: https://example.org/rules/
    docs_dir: rules_src
    theme: {name: material}
    plugins: [rulepress]
    """
PATIENCE = 600  # tenths of a second; it only keeps a failure from hanging
PAGE = "/rules/demo/draft/data/"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def running(tool, project, port):
    address = {"rulepress": f"--port={port}", "mkdocs": f"--dev-addr=127.0.0.1:{port}"}[tool]
    with subprocess.Popen(
        [sys.executable, "-m", tool, "serve", address],
        cwd=project.root,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a shell may ignore it
    ) as server:
        try:
            yield server
        finally:
            server.kill()


def once_it_shows(words, port, path=PAGE):
    page = ""
    for _ in range(PATIENCE):
        with closing(HTTPConnection("127.0.0.1", port, 60)) as link, suppress(ConnectionError):
            link.request("GET", path)
            page = link.getresponse().read().decode()
        if words in page:
            return page
        time.sleep(0.1)
    pytest.fail(f"{path} never showed {words!r}:\n{page}")


@pytest.mark.parametrize("tool", ["rulepress", "mkdocs"])
def test_a_preview_shows_edits_and_survives_broken_ones(project, tool):
    port = free_port()
    project.put({"mkdocs.yml": SETTINGS}).data("text: '{{ hp }}'")
    with running(tool, project, port) as server:
        assert "rules_src/demo/data.yaml:1" in once_it_shows("unknown-name", port, "/rules/")
        project.data("text: You have {{ hp }} HP.\nconstants: {hp: 7}")
        assert "error[" not in once_it_shows("You have 7 HP.", port)
        project.data("constants: [")
        assert "You have 7 HP." in once_it_shows("yaml-syntax", port)
        project.data("text: You have {{ hp }} HP.\nconstants: {hp: 12}")
        assert "error[" not in once_it_shows("You have 12 HP.", port)
        server.send_signal(signal.SIGINT)
        assert server.wait(60) == 0
    assert {each.name for each in project.root.iterdir()} == {"mkdocs.yml", "rules_src"}


def test_even_a_fault_in_rulepress_does_not_stop_a_preview(project, monkeypatch, tmp_path):
    monkeypatch.delenv("RULEPRESS_DEBUG", raising=False)
    monkeypatch.setattr(serving, "build", lambda *_: 1 / 0)
    run = serving.Previewer(Project(project.root, Run()), Preview(tmp_path / "preview")).refresh(
        "/"
    )
    assert [each.code for each in run.report] == ["internal"]


def test_a_port_that_is_taken_is_an_error(project):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = project.run("serve", "--port", str(taken.getsockname()[1]))
    assert result.exit_code == 1
    assert "error[cannot-serve]" in result.stderr
    assert "Serving" not in result.stdout


def test_a_preview_sees_settings_and_templates_that_are_made_after_it_starts(project):
    port = free_port()
    with running("rulepress", project, port):
        epoch = re.search(r"livereload\((\d+)", once_it_shows("Demo", port, "/demo/draft/"))[1]
        project.put({"mkdocs.yml": "copyright: Tower Games"})
        assert int(once_it_shows("", port, f"/livereload/{epoch}/0")) > int(epoch)  # so it reloads
        assert "Demo" in once_it_shows("Tower Games", port, "/demo/draft/")
        (project.root / "mkdocs.yml").unlink()  # as some editors save
        project.put({"mkdocs.yml": "copyright: Keep Games"})
        once_it_shows("Keep Games", port, "/demo/draft/")
        project.put({"site_templates/partials/copyright.html": "Our footer"})
        once_it_shows("Our footer", port, "/demo/draft/")
        project.put({"site_templates/partials/copyright.html": "Their footer"})
        once_it_shows("Their footer", port, "/demo/draft/")

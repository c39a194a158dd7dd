"""The `mkdocs` command builds what `rulepress` builds."""

import shutil
import subprocess
import sys

import pytest

from support.built import Site

SETTINGS = """
    site_name: Games
    site_url: https://example.org/rules/
    docs_dir: rules_src
    theme: {name: material}
    plugins: [search, rulepress]
    """


@pytest.fixture
def project(project):
    return project.put({"mkdocs.yml": SETTINGS}).data("constants: {hp: 7}")


def run(project, *command):
    return subprocess.run(command, cwd=project.root, capture_output=True, text=True)


def mkdocs(project, *arguments):
    return run(project, sys.executable, "-m", "mkdocs", *arguments)


def undated(site):
    return {name: content for name, content in site.files().items() if "sitemap" not in name}


def test_both_commands_give_the_same_site(project):
    result = mkdocs(project, "build", "--strict", "-d", "other place")
    assert result.returncode == 0, result.stderr
    assert (project.root / "build/python/demo_rules").is_dir()
    assert not (project.root / "site").exists()
    assert undated(Site(project.root / "other place")) == undated(project.build())


@pytest.mark.parametrize(
    ("text", "options", "code"),
    [("[[gone]]", [], "dead-link"), ("<script>a</script>", ["--strict"], "unsafe-html")],
)
def test_a_fault_leaves_the_old_site(project, text, options, code):
    before = project.build().files()
    result = mkdocs(project.write({"page.md": text}), "build", *options)
    assert result.returncode == 1
    assert code in result.stderr
    assert "Traceback" not in result.stderr
    assert Site(project.root / "site").files() == before


@pytest.mark.skipif(not shutil.which("git"), reason="git was not found")
def test_gh_deploy_pushes_the_site(project):
    project.put({"rules_src/CNAME": "example.org"})
    for words in (
        "init --bare remote.git",
        "init",
        "remote add origin remote.git",
        "config user.name Ann",
        "config user.email ann@example.org",
    ):
        run(project, "git", *words.split()).check_returncode()
    result = mkdocs(project, "gh-deploy")
    assert result.returncode == 0, result.stderr
    pushed = run(project, "git", "-C", "remote.git", "ls-tree", "-r", "--name-only", "gh-pages")
    assert {"CNAME", "index.html", "demo/latest/data/index.html"} <= {*pushed.stdout.split()}

"""Runs Zensical on a staged project."""

import subprocess
import sys
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from shutil import copytree, ignore_patterns
from tempfile import TemporaryDirectory

from ...diagnostics import Code, Refusal
from ...util.files import write_files
from .staged import StagedProject, files_in


def run_zensical(staged: StagedProject, theme: Path) -> dict[str, bytes]:
    """Return the built files, by address."""
    if find_spec("zensical") is None:
        hint = "in Rulepress's own folder, run `pip install '.[zensical]'`"
        raise Refusal.of(Code.MISSING_EXTRA, None, "Zensical is not installed", hint)
    # It takes both the theme and the site only inside the project.
    theme_settings = {**staged.config["theme"], "custom_dir": "theme", "variant": "classic"}
    config = {key: value for key, value in staged.config.items() if value not in (None, "")}
    config["plugins"] = [{"search": {"enabled": False}}]
    with TemporaryDirectory(prefix="rulepress-") as temporary:
        project = Path(temporary)
        copytree(theme, project / "theme", ignore=ignore_patterns("sitemap.xml"))  # it has its own
        write_files(project, replace(staged, config={**config, "theme": theme_settings}).as_files())
        command = [sys.executable, "-m", "zensical", "build"]
        done = subprocess.run(
            command, cwd=project, capture_output=True, encoding="utf-8", errors="replace"
        )
        if done.returncode:
            last_words = (done.stdout + done.stderr).strip().rpartition("\n")[2]
            hint = "its templates cannot call Python's methods: look in site_templates/"
            raise Refusal.of(Code.TEMPLATE_FAILED, None, f"Zensical failed: {last_words}", hint)
        files = files_in(project / "site")
    return {name: files[name] for name in files if name not in ("search.json", "objects.inv")}

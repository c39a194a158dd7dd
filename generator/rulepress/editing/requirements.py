"""The files by which a new project's workflow installs this very Rulepress.

Rulepress is not on PyPI, where its bare name could fetch a stranger's package.
"""

import json
import re
from importlib import metadata, resources
from pathlib import Path

from ..export.wheel import packed_wheel

REQUIREMENTS = "requirements.txt"

_PACKAGES = ("rulepress", "rulepress_theme")
_ABOUT = ("METADATA", "entry_points.txt", "licenses/LICENSE")


def requirement_files() -> dict[str, bytes]:
    """Return a pin to the public repository that Rulepress came from, or else to a copy of it."""
    installed = metadata.distribution("rulepress")
    origin = json.loads(installed.read_text("direct_url.json") or "{}")
    if "vcs_info" in origin and re.match(r"https://[^@]+$", origin["url"]):
        address = f"git+{origin['url']}@{origin['vcs_info']['commit_id']}"
        return {REQUIREMENTS: f"rulepress[pdf] @ {address}\n".encode()}
    name, wheel = _own_wheel(installed)
    text = f"# The Rulepress that started this project. Commit it too.\n./vendor/{name}[pdf]\n"
    return {REQUIREMENTS: text.encode(), f"vendor/{name}": wheel}


def _own_wheel(installed: metadata.Distribution) -> tuple[str, bytes]:
    """Return the file name and the content of a wheel of the running Rulepress."""
    folders = (Path(str(resources.files(package))) for package in _PACKAGES)
    code = {
        path.relative_to(folder.parent).as_posix(): path.read_bytes()
        for folder in folders
        for path in folder.rglob("*")
        if path.is_file() and path.parent.name != "__pycache__"
    }
    about = {name: text for name in _ABOUT if (text := installed.read_text(name))}
    return packed_wheel(f"rulepress-{installed.version}", code, about)

"""Zensical builds the staged pages into the same site."""

import shutil
from pathlib import Path

from support.scratch import Scratch

ROOT = Path(__file__).parents[2]


def test_both_sample_books(tmp_path):
    project = Scratch(tmp_path)
    shutil.rmtree(tmp_path / "rules_src")
    shutil.copytree(ROOT / "rules_src", tmp_path / "rules_src")
    shutil.copy(ROOT / "mkdocs.yml", tmp_path)

    def as_read(site):
        names = [name for name in site.files() if name.endswith("index.html")]
        pages = {name: site.page(name.removesuffix("index.html")) for name in names}
        return {
            name: [(part.text, part.links()) for part in page.all("article") + page.all(".rp-bar")]
            for name, page in pages.items()
        }

    expected = as_read(project.build())
    site = project.build("--engine", "zensical")
    assert "zensical" in project.page("armory/latest/weapons/knife")
    assert as_read(site) == expected
    assert site.faults() == []

"""A page that is filled into a stencil is the one that MkDocs would have rendered."""

import shutil

import pytest

from rulepress.site.engines import mkdocs_internals
from rulepress.site.keys import FrameKeys

BOOK = {
    "index.md": "# Demo\n\n## Start\n\nGo to [[camp]].",
    "camp.md": '# Camp\n\n## Fire & ash\n\n### Smoke\n\nWarm.\n\n## The  *cook\'s* "pot"\n\nHot.',
    "demo.md": "# Demo\n\nA page with the book's name.\n\n# Another title",
    "lore/100% gods.md": "No heading.",
    "lore/étoiles.md": "# L'étoile\n\n## Far\n\nAway.",
    "lore/deep/moon.md": "# Moon\n\n## Far\n\nAway.",
    "lore/deep/sun.md": "# Sun\n\n## Near\n\nAt hand.",
}
FEEDBACK = """
extra:
  analytics:
    feedback:
      title: Was this clear?
      ratings: [{icon: material/check, name: "Yes", data: 1, note: "Tell us of {title} at {url}"}]
"""


@pytest.fixture
def rendered(monkeypatch):
    """The pages that MkDocs renders."""
    pages, render = [], mkdocs_internals._RenderedPage.render
    monkeypatch.setattr(
        mkdocs_internals._RenderedPage, "render", lambda *its: pages.append(its[0]) or render(*its)
    )
    return pages


def lines_of_pages(project):
    files = project.build().files()
    pages = (name for name in files if name.endswith((".html", ".xml")))
    return {name: [line for line in files[name].splitlines() if line.strip()] for name in pages}


@pytest.mark.parametrize("settings", ["site_url: https://example.org/rules", FEEDBACK])
def test_stencils_give_the_pages_that_mkdocs_does(project, monkeypatch, settings):
    project.put({"mkdocs.yml": settings}).write(BOOK)
    if "site_url" in settings:
        project.release("1.0")
        project.edit("camp.md", "### Smoke", "### Soot")
    filled = lines_of_pages(project)
    shutil.rmtree(project.root / "build")
    monkeypatch.setattr(FrameKeys, "shows_whole_nav", True)
    assert filled == lines_of_pages(project)


def test_mkdocs_renders_one_page_of_each_shape(project, rendered):
    project.write({f"p{n}.md": f"# Page {n}\n\n## Part {n}\n\nWords." for n in range(10, 40)})
    assert project.build().page("demo/draft/p25").one("title").text == "Page 25 - Demo"
    # The book list, the changes, the first two pages, the last, and all those between.
    assert len(rendered) == 6

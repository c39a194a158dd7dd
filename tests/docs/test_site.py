"""The manual builds as a site, as `make docs` builds it."""

import subprocess
import sys
from pathlib import Path

import pytest

CONFIG = Path(__file__).parents[2] / "docs/config/mkdocs.yml"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Build the manual. A dead link, a dead anchor or a page outside the navigation fails it."""
    folder = tmp_path_factory.mktemp("manual")
    command = [sys.executable, "-m", "mkdocs", "build", "-f", CONFIG, "-d", folder]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return folder


def test_a_link_to_a_source_file_becomes_its_path(site):
    page = (site / "how-to/customize.html").read_text("utf-8")
    assert "the theme (<code>site_templates/rulepress_theme</code>)" in page
    assert "<code>site_templates/rulepress_theme/labels/en.yaml</code> lists" in page
    assert 'href="../reference/settings.html">' in page


def test_a_bar_in_a_table_is_shown_as_it_is_typed(site):
    assert "<code>[[heal|patch up]]</code>" in (site / "reference/prose.html").read_text("utf-8")

"""Each kind of export is declared once, and is found by its name."""

import pytest

from rulepress.export import exporter_of
from rulepress.model.labels import ENGLISH
from rulepress.util.choices import DOWNLOADABLE, ExportKind


@pytest.mark.parametrize("kind", [kind for kind in DOWNLOADABLE if kind is not ExportKind.PDF])
def test_a_kind_has_a_module_and_words_for_the_downloads_page(kind):
    assert exporter_of(kind).files.__module__ == f"rulepress.export.{kind}"
    assert ENGLISH(f"download_{kind}")

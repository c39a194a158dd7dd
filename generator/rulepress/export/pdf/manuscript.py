"""What a PDF is made from."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from ...model.labels import Labels
from ...releases import Edition


@dataclass(frozen=True)
class Manuscript:
    """An edition with its pages drawn as the site draws them, so that the two always agree."""

    edition: Edition
    labels: Labels
    pages: Mapping[str, str]  # HTML, by path
    credit: str  # HTML
    license: str  # HTML
    templates: Mapping[str, Path]  # the files of the layout, by name

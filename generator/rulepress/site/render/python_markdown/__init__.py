"""Renders the prose of a book with `markdown: mkdocs`. No other book loads this package."""

from .extensions import loading_faults
from .plain import without_material
from .renderer import PythonMarkdown, renderer_for

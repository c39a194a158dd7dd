"""What a command lets one choose among. They stand apart so that naming one loads nothing."""

from enum import StrEnum


class Engine(StrEnum):
    MKDOCS = "mkdocs"
    ZENSICAL = "zensical"


class ExportKind(StrEnum):
    """The kinds of export. Each is written by the module of that name in `export`."""

    PYTHON = "python"
    JAVASCRIPT = "javascript"
    JSON = "json"
    CSV = "csv"
    XLSX = "xlsx"
    FOUNDRY = "foundry"
    PDF = "pdf"


DOWNLOADABLE = list(ExportKind)  # what a site may offer


class Paper(StrEnum):
    A4 = "a4"
    LETTER = "letter"
    A5 = "a5"

"""What a command lets one choose among. They stand apart so that naming one loads nothing."""

from enum import StrEnum


class Engine(StrEnum):
    MKDOCS = "mkdocs"
    ZENSICAL = "zensical"


class ExportKind(StrEnum):
    """The kinds of export. A module in `export` is named after each but `release`."""

    PYTHON = "python"
    JAVASCRIPT = "javascript"
    JSON = "json"
    CSV = "csv"
    XLSX = "xlsx"
    FOUNDRY = "foundry"
    PDF = "pdf"
    RELEASE = "release"


# A release holds what its pages hide, so no site offers it.
DOWNLOADABLE = [each for each in ExportKind if each is not ExportKind.RELEASE]


class Paper(StrEnum):
    A4 = "a4"
    LETTER = "letter"
    A5 = "a5"

"""The files that an edition offers on its downloads page."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..diagnostics import Code, Refusal, Report, did_you_mean, listed
from ..model import Book, public_part
from ..util.choices import ExportKind
from .settings import Settings


@dataclass(frozen=True)
class Download:
    kind: str  # the label `download_<kind>` describes it
    address: str
    content: bytes


def has_downloads(book: Book, kinds: Sequence[str]) -> bool:
    """Return whether these exports give any file, without making them. Only CSV may give none."""
    return any(kind != ExportKind.CSV or public_part(book).tables for kind in kinds)


def chosen_downloads(settings: Settings, kinds: list[str], report: Report) -> list[str]:
    chosen = settings.extra.get("downloads") or []
    if not isinstance(chosen, list):
        message, hint = "`downloads` should be a list", f"list any of {listed(kinds)} in `[ ]`"
        raise Refusal.of(Code.BAD_SETTING, settings.place_of("downloads"), message, hint)
    names = list(dict.fromkeys(map(str, chosen)))
    with report.all_or_nothing():
        for name in (name for name in names if name not in kinds):
            place, hint = settings.place_of(name, "downloads"), did_you_mean(name, kinds)
            report.error(Code.BAD_SETTING, place, f"there is no export `{name}`", hint)
    return names

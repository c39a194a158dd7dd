"""What is said of a release after it is frozen. It is kept in a file beside the release."""

import datetime
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..diagnostics import Code, Refusal
from ..frontend.source.files import Sources
from ..util.files import replace_files
from .tidying import tidy_notes


@dataclass(frozen=True)
class Withdrawal:
    date: datetime.date
    notes: str  # Markdown


@dataclass(frozen=True)
class Status:
    notes: str | None = None  # in place of those that it was frozen with
    withdrawal: Withdrawal | None = None


def read_status(sources: Sources, release: Path) -> Status:
    """Return the status of the release in this folder. Most releases have no such file."""
    if not (path := status_file(release)).exists():
        return Status()
    file = sources.read_text(path)
    try:
        return _status_from(json.loads(file.text))
    except (ValueError, RecursionError):
        message = f"this is not the status of release {release.name} as Rulepress writes it"
        hint = "restore it from version control, or delete it and amend or withdraw once more"
        raise Refusal.of(Code.RELEASE_UNREADABLE, sources.top_of(path), message, hint) from None


def write_status(release: Path, status: Status) -> Path:
    """Write the status of the release in this folder, and return its file."""
    stored: dict[str, object] = {} if status.notes is None else {"notes": status.notes}
    if withdrawal := status.withdrawal:
        stored["withdrawn"] = {"date": withdrawal.date.isoformat(), "notes": withdrawal.notes}
    text = json.dumps(stored, ensure_ascii=False, indent=2) + "\n"
    replace_files({status_file(release): text if stored else None})
    return status_file(release)


def status_file(release: Path) -> Path:
    return release.with_name(f"{release.name}.status.json")


def _status_from(stored: Any) -> Status:
    """Return the status in this JSON. A misspelt key must not quietly undo a withdrawal."""
    match stored:
        case {"notes": str(notes), **rest}:
            return Status(tidy_notes(notes), _status_from(rest).withdrawal)
        case {"withdrawn": {"date": str(day), "notes": str(notes)}, **rest} if not rest:
            return Status(None, Withdrawal(datetime.date.fromisoformat(day), tidy_notes(notes)))
        case dict() if not stored:
            return Status()
    raise ValueError

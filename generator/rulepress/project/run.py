"""One command's findings: its diagnostics, and what its tests came to."""

import os
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from ..diagnostics import Code, Proof, Refusal, Report, Severity


@dataclass
class Run:
    strict: bool = False
    report: Report = field(default_factory=Report)
    passed: int = 0
    failed: int = 0
    proofs: list[Proof] = field(default_factory=list)
    surveys_links: bool = True  # for better hints, which take seconds in a big book

    @property
    def is_ok(self) -> bool:
        warnings = self.report.count(Severity.WARNING) if self.strict else 0
        return not self.report.failures and not warnings

    def stop_unless_ok(self) -> None:
        if not self.is_ok:
            raise Refusal

    @contextmanager
    def catching_everything(self) -> Iterator[None]:
        """Turn every failure into a diagnostic, even a fault in Rulepress itself."""
        try:
            with self.report.catching():
                yield
        except Exception as error:
            if os.environ.get("RULEPRESS_DEBUG"):
                raise
            frame = traceback.extract_tb(error.__traceback__)[-1]
            where = f"{Path(frame.filename).name}:{frame.lineno}"
            message = f"Rulepress itself failed: {type(error).__name__}: {error} ({where})"
            hint = "please report this; with RULEPRESS_DEBUG=1 set, it prints the details"
            self.report.error(Code.INTERNAL, None, message, hint)

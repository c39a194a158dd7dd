"""Faults as values: where they stand, what is wrong, and what to type instead."""

from .codes import Code
from .fixes import Fix, Hint, Respelling, Rewrite, fixes_in
from .notices import Progress, Proof
from .places import SourceFile, Span, Text
from .report import AcceptedWarning, Diagnostic, Refusal, Report, Severity
from .uses import Form, Kind, Symbol, Use
from .wording import closest, did_you_mean, listed, plural, suggesting

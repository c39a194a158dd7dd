"""The command line: arguments in, text out."""

import atexit
import gc
import io
import os
import signal
import sys

from ..diagnostics import Code
from .commands import app


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows gives a file or a pipe its old code page, which few books' text fits.
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    # Unfinished files are then cleared away, as they are after Ctrl+C.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    sys.set_int_max_str_digits(100_000)  # exact odds have long fractions
    # Or else pydantic would search every installed package for plugins, which nothing here uses.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
    gc.set_threshold(200_000, 20, 1)  # a book is many lasting objects, not worth sweeping often
    atexit.register(gc.freeze)  # nor on the way out
    try:
        app(prog_name="rulepress")
    except OSError as error:  # a command reports its own failures, except that of reporting
        sys.stdout = io.StringIO()  # or else Python would try the rest again
        sys.exit(f"error[{Code.CANNOT_WRITE}]: cannot write the output: {error.strerror}")

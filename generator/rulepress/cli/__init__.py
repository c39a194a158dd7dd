"""The command line: arguments in, text out."""

import atexit
import gc
import io
import sys

from .commands import app


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a book's text may not fit the locale
            stream.reconfigure(errors="backslashreplace")
    sys.set_int_max_str_digits(100_000)  # exact odds have long fractions
    gc.set_threshold(50_000)  # a book is many lasting objects, not worth sweeping often
    atexit.register(gc.freeze)  # nor on the way out
    app(prog_name="rulepress")

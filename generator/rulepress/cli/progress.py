"""Progress, on standard error."""

import sys
import time

_SECONDS_BETWEEN_LINES = 1.5


class ProgressLines:
    """A line of progress every so often, so that quick work says nothing."""

    def __init__(self) -> None:
        self._last_time = time.monotonic()
        self._is_long = False

    def __call__(self, step: str, done: int, total: int) -> None:
        is_due = time.monotonic() - self._last_time >= _SECONDS_BETWEEN_LINES
        if is_due or (self._is_long and not done):
            print(f"{step}: {done:,} of {total:,}" if total else f"{step}…", file=sys.stderr)
            self._last_time, self._is_long = time.monotonic(), True

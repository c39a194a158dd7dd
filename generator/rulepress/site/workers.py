"""Spreads long work over every core. Workers are started afresh, so nothing relies on fork."""

import gc
import multiprocessing
import os
import pickle
import signal
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor, wait
from importlib import import_module
from threading import Thread
from typing import Any, Self, TypeVar

T = TypeVar("T")

SMALLEST_SHARE = 100  # with fewer items, starting a worker takes longer than doing them
_MOST_CORES = 61  # Windows can wait for no more processes at once


class Crew:
    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None

    def muster(self, items: int) -> int:
        """Starts as many workers as that much work is worth, so they may load in the meantime."""
        size = max(0, min(cores(), items // SMALLEST_SHARE) - 1)
        if size and not self._pool:
            context = multiprocessing.get_context("spawn")
            self._pool = ProcessPoolExecutor(cores() - 1, context, _enlist, gc.get_threshold()[:1])
            for _ in range(size):
                self._pool.submit(int)
        return size

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)

    def share(self, work: Callable[[Sequence[str], bool], T], items: Sequence[str]) -> list[T]:
        """Calls `work` on each share of the items. It is told which share is this process's own."""
        count = 1 + self.muster(len(items))
        own, *others = [items[start::count] for start in range(count)]
        packed = pickle.dumps(work) if others else b""
        limit = sys.getrecursionlimit()
        futures = [self._pool.submit(_do, packed, each, limit) for each in others if self._pool]
        try:
            results = [work(own, True)]
        finally:
            wait(futures)  # lest one go on writing after the build has given up its folder
        for future, share in zip(futures, others, strict=True):
            # A share that failed is done again here, where its fault is explained.
            results.append(work(share, False) if future.exception() else future.result())
        return results


def cores() -> int:
    """Return how many cores a build may use."""
    count = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    return min(count, _MOST_CORES)


def _enlist(gc_threshold: int) -> None:
    def leave_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl+C
    Thread(target=leave_with_parent, daemon=True).start()
    gc.set_threshold(gc_threshold)
    import_module(".publish", __package__)


def _do(packed: bytes, share: Sequence[str], recursion_limit: int) -> Any:
    sys.setrecursionlimit(recursion_limit)
    return pickle.loads(packed)(share, False)

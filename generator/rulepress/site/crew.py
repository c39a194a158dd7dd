"""Spreads long work over every core. Workers are started afresh, so nothing relies on fork."""

import gc
import multiprocessing
import os
import pickle
import signal
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from threading import Thread
from typing import Any, Self, TypeVar

T = TypeVar("T")

SMALLEST_SHARE = 100  # with fewer items, starting a worker takes longer than doing them


class Crew:
    def __init__(self, expected_items: int) -> None:
        """Starts its workers at once, so that they load while the caller prepares their work."""
        self._size = max(0, min(cores(), expected_items // SMALLEST_SHARE) - 1)
        self._pool = None
        if self._size:
            context = multiprocessing.get_context("spawn")
            self._pool = ProcessPoolExecutor(
                self._size, context, _enlist, (sys.getrecursionlimit(), gc.get_threshold()[0])
            )
            for _ in range(self._size):
                self._pool.submit(int)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)

    def share(self, work: Callable[[Sequence[str], bool], T], items: Sequence[str]) -> list[T]:
        """Calls `work` on each share of the items. It is told which share is this process's own."""
        count = 1 + min(self._size, max(0, len(items) // SMALLEST_SHARE - 1))
        own, *others = [items[start::count] for start in range(count)]
        packed = pickle.dumps(work) if others else b""
        futures = [self._pool.submit(_do, packed, each) for each in others if self._pool]
        results = [work(own, True)]
        for future, share in zip(futures, others, strict=True):
            # A share that failed is done again here, where its fault is explained.
            results.append(work(share, False) if future.exception() else future.result())
        return results


def cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def _enlist(recursion_limit: int, gc_threshold: int) -> None:
    def leave_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl+C
    Thread(target=leave_with_parent, daemon=True).start()
    sys.setrecursionlimit(recursion_limit)
    gc.set_threshold(gc_threshold)
    import_module(".publish", __package__)


def _do(packed: bytes, share: Sequence[str]) -> Any:
    return pickle.loads(packed)(share, False)

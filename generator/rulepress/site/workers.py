"""A pool that spreads long work over several cores. Workers start afresh, and never by fork."""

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

SMALLEST_BATCH = 100  # with fewer items, starting a worker takes longer than doing them

# Each process holds the whole book. These are megabytes, from the benchmark's generated books.
_FOR_WORKERS = 650  # less the share of the pages that the first process holds
_FOR_A_PROCESS = 80
_FOR_A_PAGE = 0.025


class WorkerPool:
    def __init__(self) -> None:
        self._executor: ProcessPoolExecutor | None = None
        self._most = 0

    def start(self, items: int, pages: int) -> int:
        """Start the workers that so many of a book's pages are worth, and return their number."""
        most = min(cores() - 1, _room_for_workers(pages))
        size = max(0, min(most, items // SMALLEST_BATCH - 1))
        if self._executor and self._most > most:  # it was started for a smaller book
            self._executor.shutdown()
            self._executor = None
        if size and not self._executor:
            context = multiprocessing.get_context("spawn")
            threshold = gc.get_threshold()[:1]
            self._executor = ProcessPoolExecutor(most, context, _set_up_worker, threshold)
            self._most = most
            for _ in range(size):
                self._executor.submit(int)
        return min(size, self._most)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._executor:
            self._executor.shutdown(wait=False, cancel_futures=True)

    def map(
        self, work: Callable[[Sequence[str], bool], T], items: Sequence[str], pages: int
    ) -> list[T]:
        """Return what `work` gives for each batch of the items. It is told which is the first."""
        count = 1 + self.start(len(items), pages)
        own, *others = [items[start::count] for start in range(count)]
        packed = pickle.dumps(work) if others else b""
        limit, pool = sys.getrecursionlimit(), self._executor
        futures = [pool.submit(_run_batch, packed, each, limit) for each in others if pool]
        try:
            results = [work(own, True)]
        finally:
            wait(futures)  # lest one go on writing after the build has given up its folder
        for future, batch in zip(futures, others, strict=True):
            # A batch that failed is done again here, where its fault is explained.
            results.append(work(batch, False) if future.exception() else future.result())
        return results


def cores() -> int:
    """Return how many cores a build may use."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def _room_for_workers(pages: int) -> int:
    """Return how many workers keep the build of a book of so many pages under a gigabyte."""
    book = _FOR_A_PAGE * pages
    return max(1, int((_FOR_WORKERS - book) // (_FOR_A_PROCESS + book)))


def _set_up_worker(gc_threshold: int) -> None:
    def leave_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl+C
    Thread(target=leave_with_parent, daemon=True).start()
    gc.set_threshold(gc_threshold)
    import_module(".publish", __package__)


def _run_batch(packed: bytes, batch: Sequence[str], recursion_limit: int) -> Any:
    sys.setrecursionlimit(recursion_limit)
    return pickle.loads(packed)(batch, False)

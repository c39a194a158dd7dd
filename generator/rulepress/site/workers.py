"""A pool that spreads long work over every core. Workers start afresh, and never by fork."""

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
_MOST_CORES = 61  # Windows can wait for no more processes at once


class WorkerPool:
    def __init__(self) -> None:
        self._executor: ProcessPoolExecutor | None = None

    def start(self, items: int) -> int:
        """Start the workers that so many items are worth, and return their number."""
        size = max(0, min(cores(), items // SMALLEST_BATCH) - 1)
        if size and not self._executor:
            context = multiprocessing.get_context("spawn")
            threshold = gc.get_threshold()[:1]
            self._executor = ProcessPoolExecutor(cores() - 1, context, _set_up_worker, threshold)
            for _ in range(size):
                self._executor.submit(int)
        return size

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._executor:
            self._executor.shutdown(wait=False, cancel_futures=True)

    def map(self, work: Callable[[Sequence[str], bool], T], items: Sequence[str]) -> list[T]:
        """Return what `work` gives for each batch of the items. It is told which is the first."""
        count = 1 + self.start(len(items))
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
    count = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    return min(count, _MOST_CORES)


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

"""A pool that spreads long work over several cores. Workers start afresh, and never by fork."""

import gc
import multiprocessing
import os
import pickle
import signal
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, wait
from importlib import import_module
from multiprocessing.sharedctypes import Synchronized
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from typing import Any, Self, TypeVar
from uuid import uuid4

from ..util.collector import making_lasting_objects

T = TypeVar("T")

Work = Callable[[Iterable[str], bool], T]  # does some items, and is told if it is the first process

SMALLEST_BATCH = 100  # with fewer items, starting a worker takes longer than doing them

# Each process holds the whole book. These are megabytes, from the benchmark's generated books.
_FOR_WORKERS = 650  # less the share of the pages that the first process holds
_FOR_A_PROCESS = 80
_FOR_A_PAGE = 0.025

_taken: "Synchronized[int]"  # in a worker, its pool's count of the items that were ever taken


class WorkerPool:
    def __init__(self) -> None:
        self._executor: ProcessPoolExecutor | None = None
        self._most = 0
        self._is_short_of_memory = False
        self._put_off: list[Callable[[], object]] = []
        self._taken: Synchronized[int]

    def start(self, items: int, pages: int) -> int:
        """Start the workers that so many of a book's pages are worth, and return their number."""
        room = _room_for_workers(pages)
        most, self._is_short_of_memory = min(cores() - 1, room), room == 1
        size = max(0, min(most, items // SMALLEST_BATCH - 1))
        if self._executor and self._most > most:  # it was started for a smaller book
            self._stop()
        if size and not self._executor:
            context = multiprocessing.get_context("spawn")
            self._taken = context.Value("q")
            given = gc.get_threshold(), self._taken
            self._executor = ProcessPoolExecutor(most, context, _set_up_worker, given)
            self._most = most
            for _ in range(size):
                self._executor.submit(int)
        return min(size, self._most)

    def _stop(self) -> None:
        if self._executor:
            self._executor.shutdown(cancel_futures=True)
            self._executor = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stop()

    def put_off(self, job: Callable[[], object]) -> None:
        """Keep a job of this process for a time when the workers are busy."""
        self._put_off.append(job)

    def do_what_was_put_off(self) -> None:
        while self._put_off:
            self._put_off.pop(0)()

    def share(
        self,
        work: Work[T],
        items: Sequence[str],
        workers: int,
        progress: Callable[[int, int], None],
    ) -> list[T]:
        """Return what `work` gives in each process, which takes another item whenever it is free.

        If there are workers, this process first does what was put off.
        """

        def shown(numbers: Iterable[int]) -> Iterator[str]:
            for number in numbers:
                if number % SMALLEST_BATCH == 0:
                    progress(number, len(items))
                done.add(number)
                yield items[number]

        done: set[int] = set()
        if not (workers and self._executor):
            return [work(shown(range(len(items))), True)]
        # Through a pipe, each end would hold what is sent twice over.
        with TemporaryDirectory(prefix="rulepress-", ignore_cleanup_errors=True) as folder:
            job = _pickled((work, items), Path(folder, "job"))
            start, limit = self._taken.value, sys.getrecursionlimit()
            submit = self._executor.submit
            futures = [submit(_take_share, job, start, limit) for _ in range(workers)]
            try:
                self.do_what_was_put_off()
                results = [work(shown(_taking(self._taken, start, len(items))), True)]
            finally:
                self._taken.value = start + len(items)
                futures = futures if len(done) < len(items) else []  # or else none took any
                wait(futures)  # lest one go on writing after the build has given up its folder
            if self._is_short_of_memory or any(each.exception() for each in futures):
                self._stop()  # what comes next needs the room, or a worker may have been killed
            for future in (each for each in futures if not each.exception()):
                result, numbers = _unpickled(future.result())
                results.append(result)
                done.update(numbers)
        # What a worker failed at is done again here, where its fault is explained.
        left = [each for number, each in enumerate(items) if number not in done]
        return [*results, work(left, False)] if left else results


def cores() -> int:
    """Return how many cores a build may use."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def _room_for_workers(pages: int) -> int:
    """Return how many workers keep the build of a book of so many pages under a gigabyte."""
    book = _FOR_A_PAGE * pages
    return max(1, int((_FOR_WORKERS - book) // (_FOR_A_PROCESS + book)))


def _taking(taken: "Synchronized[int]", start: int, count: int) -> Iterator[int]:
    """Yield the numbers, below `count`, of the items that no other process has taken."""
    while True:
        with taken.get_lock():
            if (number := taken.value - start) >= count:
                return
            taken.value += 1
        yield number


def _set_up_worker(gc_thresholds: tuple[int, ...], taken: "Synchronized[int]") -> None:
    global _taken
    _taken = taken

    def leave_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl+C
    Thread(target=leave_with_parent, daemon=True).start()
    gc.set_threshold(*gc_thresholds)
    import_module(".publish", __package__)


def _take_share(job: Path, start: int, recursion_limit: int) -> Path:
    """Return a file of what the work gives in this worker, and the numbers of its items."""

    def share() -> Iterator[str]:
        for number in _taking(_taken, start, len(items)):
            numbers.append(number)
            yield items[number]

    sys.setrecursionlimit(recursion_limit)
    work, items = _unpickled(job)
    numbers: list[int] = []
    return _pickled((work(share(), False), numbers), job.with_name(uuid4().hex))


def _pickled(value: object, path: Path) -> Path:
    with path.open("wb") as file:
        pickle.dump(value, file)
    return path


def _unpickled(path: Path) -> Any:
    with path.open("rb") as file, making_lasting_objects():
        return pickle.load(file)

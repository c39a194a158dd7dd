"""Keeps a memo in a project's cache, so that the next build checks only what has changed."""

import copyreg
import io
import pickle
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from ..diagnostics import Text
from .cache import Cache
from .collector import making_lasting_objects
from .hashing import key_of
from .memo import Memo

_NAME = "memo"
_CANNOT_PICKLE = RecursionError, pickle.PicklingError, AttributeError, TypeError
_WORTH_SAVING = 1 / 20  # of the results are new. To redo fewer next time is quicker than to save


@contextmanager
def lasting_memo(cache: Cache, sources: Path) -> Iterator[Memo]:
    """Give the memo of earlier builds of these sources, and save it unless the block fails.

    So it never holds work on a book with errors, whose stand-ins are known by their identity.
    """
    origin = _origin(sources)
    memo = _loaded(cache.get_bytes(_NAME), origin).for_next_check()
    yield memo
    if cache.folder and memo.share_of_new > _WORTH_SAVING:
        memo.forget_unused(since=memo.check - 1)
        with suppress(*_CANNOT_PICKLE):  # the next build is only slower for it
            cache.put_bytes(_NAME, _saved(memo, origin))
    memo.forget_unused(since=memo.check)  # all of it, since the pages need the room


def _origin(sources: Path) -> bytes:
    """Return what no copy of the folder shares, since unpickling a stranger's file can run code."""
    its = sources.stat() if sources.is_dir() else None
    return key_of(str(sources), its and (its.st_ino, its.st_ctime_ns)).encode()


def _loaded(content: bytes | None, origin: bytes) -> Memo:
    if not content or not content.startswith(origin):
        return Memo(is_saved=True)
    with making_lasting_objects():
        results, check = pickle.loads(memoryview(content)[len(origin) :])
    return Memo(results, check, is_saved=True)


def _saved(memo: Memo, origin: bytes) -> bytes:
    (file := io.BytesIO()).write(origin)
    pickler = pickle.Pickler(file, pickle.HIGHEST_PROTOCOL)
    pickler.dispatch_table = copyreg.dispatch_table | dict.fromkeys(_kinds_of(Text), _with_place)
    with making_lasting_objects():
        pickler.dump((memo.results, memo.check))
    return file.getvalue()


def _with_place(text: Text) -> tuple[Any, ...]:
    """Return how to make a text again with its place, which is left out when a worker gets it."""
    return str.__new__, (type(text), str(text)), vars(text)


def _kinds_of(base: type) -> list[type]:
    below: list[type] = base.__subclasses__()
    return [base, *(kind for each in below for kind in _kinds_of(each))]

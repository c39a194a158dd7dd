"""The next site. It is prepared in a spare copy of the last one, and then the two change places.

So a rebuild writes only what has changed, and still no reader ever meets half a site.
"""

import os
import stat
from array import array
from collections.abc import Collection, Container, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from ..util.cache import Cache
from ..util.files import write_files
from ..util.folders import (
    Stamp,
    claimed,
    is_real_folder,
    mirror,
    remove,
    remove_files,
    sizes_and_times,
    stamps_in,
    swap,
)
from ..util.hashing import digest, key_of

_LEDGER = "ledger"
_REST = ""  # in the ledger, all that lies in no edition's folder


@dataclass(frozen=True)
class EditionFolder:
    """An edition's folder, with `latest` if that is the same. `key` is that of their files."""

    folders: Sequence[Path]
    key: str = ""

    def write(self, files: Mapping[str, bytes], held: Mapping[str, str]) -> dict[str, str]:
        """Write the files, except those `held` with the same digest, and return their digests."""
        digests = {name: digest(content) for name, content in files.items()}
        changed = {name: files[name] for name in files if digests[name] != held.get(name)}
        for folder in self.folders:
            write_files(folder, changed)
        return digests

    def read(self, name: str) -> bytes:
        return (self.folders[0] / name).read_bytes()

    def size_of(self, name: str) -> int:
        return (self.folders[0] / name).stat().st_size

    def remove(self, names: Collection[str]) -> None:
        for folder in self.folders:
            remove_files(folder, names)

    def clear(self) -> None:
        for folder in self.folders:
            remove(folder)


class NextSite:
    """The site being built. Its ledger holds the key and the state of each edition's files."""

    def __init__(self, site: Path, folder: Path, cache: Cache) -> None:
        self.site, self.folder = site, folder
        self.ledger: dict[str, list[str]] = {}
        self._cache = cache
        self._earlier: Mapping[str, list[str]] = cache.get(_LEDGER) or {}
        self._addresses: list[str] = []

    def start(self, editions: Iterable[str], books: Collection[str]) -> None:
        """Clear all but these editions. The `books` stay as the live site has them."""
        self._addresses = [*editions, *books]
        _clear(self.folder, self._addresses)
        for book in books:
            mirror(self.site / book, self.folder / book)
        self.ledger |= {at: each for at, each in self._earlier.items() if at.split("/")[0] in books}

    def edition_folder(self, addresses: Sequence[str]) -> EditionFolder:
        """Return an edition's folders. The others are made the same as the first."""
        first, *others = addresses
        key = self._key_at(first)
        for other in (each for each in others if key and self._key_at(each) != key):
            mirror(self.folder / first, self.folder / other)
            self.record([other], key)
        return EditionFolder([self.folder / address for address in addresses], key)

    def record(self, addresses: Sequence[str], key: str) -> None:
        """Note in the ledger that the folders at these addresses hold the files of this key."""
        for address in addresses:
            stamps = stamps_in(self.folder / address)
            self.ledger[address] = [key, _state(stamps)]
            if _is_release(address):
                tops = sorted({name.partition("/")[0] for name in stamps})
                self._cache.put(f"names {address}", [tops, "\0".join(sorted(stamps))])

    def catch_up(self) -> None:
        """Make the spare copy the same as the site again, once they have changed places."""
        _clear(self.folder, self._addresses)
        for address, noted in self.ledger.items():
            if noted != self._earlier.get(address) or not (self.folder / address).exists():
                mirror(self.site / address, self.folder / address)

    def _key_at(self, address: str) -> str:
        """Return the key of the edition at an address, or "" if no copy of it is intact."""
        if address not in self._earlier:
            return ""
        key, state = self._earlier[address]
        spare, live = self.folder / address, self.site / address
        if _state_of(spare) == state:
            self.ledger[address] = [key, state]
        elif _state_of(live) == state:
            mirror(live, spare)
            self.ledger[address] = [key, state]
        elif _holds(spare, key):  # as when the cache has been restored, with new times
            self.record([address], key)
        else:
            return ""
        return key


@contextmanager
def next_site(site: Path, cache: Cache) -> Iterator[NextSite]:
    """Yield the next site, which replaces the live one if the block ends without an error."""
    site = site.resolve()
    with claimed(site) as passing, ExitStack() as claims:
        if spare := _spare_for(passing, cache):
            claims.enter_context(claimed(spare))
        output = NextSite(site, spare or passing, cache)
        yield output
        rest = _state_of(output.folder, apart_from=output.ledger)
        swap(output.folder, site)
        cache.put(_LEDGER, {**output.ledger, _REST: ["", rest]})
        if spare:
            with suppress(OSError):  # the next build is only slower for it
                output.catch_up()


def key_of_files(digests: Mapping[str, str]) -> str:
    """Return the key of a folder that holds files with these names and digests."""
    return key_of(sorted(digests.items()))


def is_as_built(site: Path, cache: Cache) -> bool:
    """Return whether the site has exactly the files that the last build left."""
    ledger = cache.get(_LEDGER) or {}
    return bool(ledger) and all(
        _state_at(site.resolve(), address, ledger, cache) == state
        for address, (_, state) in ledger.items()
    )


def _state_at(site: Path, address: str, ledger: Container[str], cache: Cache) -> str:
    """Return the state of a part of the site. In a release, only known files are looked at."""
    folder = site / address
    if os.stat in os.supports_dir_fd and (known := cache.get(f"names {address}")):
        tops, names = known
        with suppress(OSError):
            if sorted(os.listdir(folder)) == tops:  # noqa: PTH208
                return _digest_of(names, sizes_and_times(folder, names.split("\0")))
        return ""
    return _state_of(folder, ledger if address == _REST else ())


def _is_release(address: str) -> bool:
    return address.rpartition("/")[2][:1].isdigit()


def _holds(folder: Path, key: str) -> bool:
    """Return whether the folder holds just the files of this key, by reading them all."""
    paths = {name: folder / name for name in stamps_in(folder)}
    with suppress(OSError):
        if all(stat.S_ISREG(path.lstat().st_mode) for path in paths.values()):
            return key_of_files({name: digest(paths[name].read_bytes()) for name in paths}) == key
    return False


def _spare_for(trial: Path, cache: Cache) -> Path | None:
    """Return the spare copy's folder, or None if the cache is on another disk than the site."""
    if not cache.folder:
        return None
    try:
        cache.folder.mkdir(parents=True, exist_ok=True)
        trial.mkdir()
        trial.rename(cache.folder / f"trial-{os.getpid()}").rmdir()
    except OSError:
        remove(trial)
        return None
    return cache.folder.resolve() / "spare-site"


def _clear(folder: Path, kept: Collection[str]) -> None:
    """Leave a real folder, with nothing in it but the real folders at the `kept` addresses."""
    if not is_real_folder(folder):
        remove(folder)
        folder.mkdir()
    for path in folder.iterdir():
        below = [each.partition("/")[2] for each in kept if each.split("/")[0] == path.name]
        if not below or not is_real_folder(path):
            remove(path)
        elif all(below):
            _clear(path, below)


def _state_of(folder: Path, apart_from: Container[str] = ()) -> str:
    return _state(stamps_in(folder, apart_from))


def _state(stamps: Mapping[str, Stamp]) -> str:
    names = sorted(stamps)
    return _digest_of("\0".join(names), (stamps[name][:2] for name in names))


def _digest_of(names: str, stamps: Iterable[tuple[int, int]]) -> str:
    numbers = array("q", chain.from_iterable(stamps))
    return digest(names.encode(errors="backslashreplace") + numbers.tobytes())

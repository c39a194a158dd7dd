"""The next site. It is prepared in a spare copy of the last one, and then the two change places.

So a rebuild writes only what has changed, and still no reader ever meets half a site.
"""

import os
from collections.abc import Collection, Container, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from ..util.cache import Cache
from ..util.files import write_files
from ..util.folders import claimed, is_real_folder, mirror, remove, remove_files, stamps_in, swap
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

    def __init__(self, site: Path, folder: Path, earlier: Mapping[str, list[str]]) -> None:
        self.site, self.folder = site, folder
        self.ledger: dict[str, list[str]] = {}
        self._earlier = earlier
        self._addresses: list[str] = []

    def start(self, editions: Iterable[str], books: Collection[str]) -> None:
        """Clear all but these editions. The `books` stay as the live site has them."""
        self._addresses = [*editions, *books]
        _clear(self.folder, self._addresses)
        for book in books:
            mirror(self.site / book, self.folder / book)
        self.ledger |= {at: each for at, each in self._earlier.items() if at.split("/")[0] in books}

    def edition_folder(self, addresses: Sequence[str]) -> EditionFolder:
        first, *others = map(self._key_at, addresses)
        key = first if all(other == first for other in others) else ""
        return EditionFolder([self.folder / address for address in addresses], key)

    def record(self, addresses: Sequence[str], key: str) -> None:
        """Note in the ledger that the folders at these addresses hold the files of this key."""
        self.ledger |= {each: [key, _state_of(self.folder / each)] for each in addresses}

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
        if _state_of(self.folder / address) != state:
            if _state_of(self.site / address) != state:
                return ""
            mirror(self.site / address, self.folder / address)
        self.ledger[address] = [key, state]
        return key


@contextmanager
def next_site(site: Path, cache: Cache) -> Iterator[NextSite]:
    """Yield the next site, which replaces the live one if the block ends without an error."""
    site = site.resolve()
    with claimed(site) as passing, ExitStack() as claims:
        if spare := _spare_for(passing, cache):
            claims.enter_context(claimed(spare))
        output = NextSite(site, spare or passing, cache.get(_LEDGER) or {})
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
        _state_of(site.resolve() / address, ledger if address == _REST else ()) == state
        for address, (_, state) in ledger.items()
    )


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
    stamps = stamps_in(folder, apart_from).items()
    listed = "\0".join(sorted([f"{name} {size} {time}" for name, (size, time, _) in stamps]))
    return digest(listed.encode(errors="backslashreplace"))

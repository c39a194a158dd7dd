"""The files from which a reader's browser saves an edition. assets/offline/ reads them.

Pages repeat most of their frame, so a few dozen of them compress together to a tenth of their size.
"""

import gzip
import json
import re
import zlib
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

from ..util.hashing import key_of
from .output import EditionFolder

_FOLDER = "assets/offline"
_LIST = "offline.json"
_SIZE = f"{_FOLDER}/size.js"
_PACKED = (".html", ".js", ".css", ".json")
_FILES_PER_PACK = 32  # on average
_THREADS = 4
_COMPRESSION = 4  # lower levels are half as large again, and higher ones half as slow again


def write_offline_files(
    folder: EditionFolder, version: str, digests: Mapping[str, str], held: Mapping[str, str]
) -> dict[str, str]:
    """Write the packs of these files, except those `held`, and their list. Return their digests."""
    names = {_address_of(name): name for name in digests if name != "sitemap.xml"}
    files = {address: digests[names[address]][:12] for address in sorted(names)}
    loose = {at: digest for at, digest in files.items() if not names[at].endswith(_PACKED)}
    runs = {
        f"{_FOLDER}/{key_of([(address, files[address]) for address in run])[:16]}.pack": run
        for run in _runs([address for address in files if address not in loose])
    }
    packs = [(run[0], name) for name, run in runs.items()]

    def pack(name: str) -> bytes:
        return _pack({address: folder.read(names[address]) for address in runs[name]})

    written = {name: held[name] for name in runs if name in held}
    new = [name for name in runs if name not in held]
    with ThreadPoolExecutor(_THREADS) as threads:  # zlib lets them run side by side
        for name, content in zip(new, threads.map(pack, new), strict=True):
            written |= folder.write({name: content}, {})
    size = sum(map(folder.size_of, [*written, *(names[address] for address in loose)]))
    written |= folder.write({_SIZE: f"export const size = {size};\n".encode()}, held)
    loose[_SIZE] = files[_SIZE] = written[_SIZE][:12]
    lists = {
        f"{_FOLDER}/copy.json": {"version": version, "packs": packs, "loose": loose},
        _LIST: files,  # for a browser that cannot unpack, and copies saved before packs
    }
    return written | folder.write({name: _as_json(each) for name, each in lists.items()}, held)


def is_offline_file(address: str) -> bool:
    return address == _LIST or address.startswith(f"{_FOLDER}/")


def _address_of(name: str) -> str:
    return quote(re.sub(r"(^|/)index\.html$", r"\1", name))


def _runs(addresses: list[str]) -> Iterator[list[str]]:
    """Yield the addresses in runs. Each address decides if it ends one, so an edit alters few."""
    run: list[str] = []
    for address in addresses:
        run.append(address)
        if zlib.crc32(address.encode()) % _FILES_PER_PACK == 0 or address == addresses[-1]:
            yield run
            run = []


def _pack(contents: Mapping[str, bytes]) -> bytes:
    """Return a line of JSON with each address and length, then the files, all compressed."""
    head = _as_json([(address, len(content)) for address, content in contents.items()])
    return gzip.compress(b"".join([head, b"\n", *contents.values()]), _COMPRESSION, mtime=0)


def _as_json(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode()

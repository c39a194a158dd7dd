"""Writes a LevelDB database, which is what a pack is, so that users need no other tool.

It is the smallest one that there is: every entry is in the write-ahead log, which LevelDB sorts
into its tables when it first opens the folder. See doc/log_format.md in LevelDB's sources.
"""

import struct
from collections.abc import Iterable, Mapping
from functools import cache

_BLOCK = 32_768
_HEADER = struct.Struct("<IHB")  # checksum, length, kind
_KINDS = {(True, True): 1, (True, False): 2, (False, False): 3, (False, True): 4}  # first, last
_PUT = b"\x01"
_COMPARATOR, _LOG_NUMBER, _NEXT_FILE, _LAST_SEQUENCE = b"\x01", b"\x02", b"\x03", b"\x04"


def database(entries: Mapping[str, str]) -> dict[str, bytes]:
    """Return the files of the database's folder, by name."""
    batches = (
        struct.pack("<QI", sequence, 1) + _PUT + _sized(key.encode()) + _sized(value.encode())
        for sequence, (key, value) in enumerate(entries.items(), 1)
    )
    state = (
        _COMPARATOR + _sized(b"leveldb.BytewiseComparator"),
        _LOG_NUMBER + _varint(2),
        _NEXT_FILE + _varint(3),
        _LAST_SEQUENCE + _varint(0),
    )
    return {
        "000002.log": _log(batches),
        "MANIFEST-000001": _log([b"".join(state)]),
        "CURRENT": b"MANIFEST-000001\n",
    }


def _log(records: Iterable[bytes]) -> bytes:
    """Return the log, in which each record is cut into pieces that end with their block."""
    log = bytearray()
    for record in records:
        is_first, is_last = True, False
        while not is_last:
            if (room := -len(log) % _BLOCK) < _HEADER.size:
                log += bytes(room)
                room = _BLOCK
            piece, record = record[: room - _HEADER.size], record[room - _HEADER.size :]
            is_last = not record
            kind = _KINDS[is_first, is_last]
            log += _HEADER.pack(_checksum(bytes([kind]) + piece), len(piece), kind) + piece
            is_first = False
    return bytes(log)


def _sized(content: bytes) -> bytes:
    return _varint(len(content)) + content


def _varint(number: int) -> bytes:
    return bytes([number]) if number < 128 else bytes([number % 128 + 128]) + _varint(number // 128)


def _checksum(content: bytes) -> int:
    """Return the CRC-32C, masked as LevelDB stores it."""
    table, crc = _crc_table(), 0xFFFFFFFF
    for byte in content:
        crc = table[(crc ^ byte) & 0xFF] ^ (crc >> 8)
    crc ^= 0xFFFFFFFF
    return ((crc >> 15 | crc << 17) + 0xA282EAD8) & 0xFFFFFFFF


@cache
def _crc_table() -> list[int]:
    table = list(range(256))
    for _ in range(8):
        table = [crc >> 1 ^ (0x82F63B78 if crc & 1 else 0) for crc in table]
    return table

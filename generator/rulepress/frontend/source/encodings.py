"""The encodings that a book's files may have, and the names that people give them."""

import codecs
import math
from contextlib import suppress

from ...diagnostics import Code, Refusal, Span, did_you_mean

UNICODE = ("utf_8", "utf_16")
WESTERN = "cp1252"

_COMMON = (
    *(f"windows-{number}" for number in range(1250, 1259)),
    *("gbk", "big5", "shift-jis", "euc-kr", "windows-874", "koi8-r", "macintosh", "utf-8"),
)
# Programs save in the wider code page under the narrower one's name, so browsers read it so too.
_WIDER = {"iso8859-1": WESTERN, "gb2312": "gbk", "shift_jis": "cp932", "euc_kr": "cp949"}
# Python has these, but they name no code page that is the same on every machine.
_NOT_FOR_FILES = ("mbcs", "oem", "idna", "punycode", "utf-7", "unicode-escape")


def check_encoding(name: str, place: Span | None = None) -> str:
    """Return Python's name for the encoding called `name`, or refuse at `place`."""
    with suppress(LookupError, ValueError):
        found = codecs.lookup(name.strip().lower().replace("windows-", "cp")).name
        if not found.endswith(_NOT_FOR_FILES) and "a".encode(found):
            return _WIDER.get(found, found)
    hint = did_you_mean(name, _COMMON, "common ones are {}")
    raise Refusal.of(Code.BAD_VALUE, place, f"no encoding is called `{name}`", hint)


def detect_encoding(content: bytes) -> str | None:
    """Return the first of UTF-8, UTF-16 and Windows-1252 in which all of `content` is text."""
    from charset_normalizer import from_bytes  # slow to import, and some commands read no file

    candidates = [*UNICODE, WESTERN]
    # Its opinion of the wording is not asked, as it takes `£5;€3` for noise.
    matches = from_bytes(
        content,
        cp_isolation=candidates,
        steps=1,
        chunk_size=8,
        threshold=math.inf,
        preemptive_behaviour=False,
    )
    return min((match.encoding for match in matches), key=candidates.index, default=None)

"""Reads what a command has written, and searches it as a curious reader could."""

import gzip
from io import BytesIO
from zipfile import ZipFile


def files_in(folder):
    """Return the content of each file under the folder, by its path from there."""
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def holding(word, files):
    """Return the names of the files that have the word in any case, even packed or in a name."""
    assert files, "there is nothing to search"
    wanted = word.lower().encode()
    return [name for name, content in _unpacked(files) if wanted in content.lower()]


def _unpacked(files):
    for name, content in files.items():
        yield name, name.encode() + content
        if content.startswith(b"PK"):
            archive = ZipFile(BytesIO(content))
            yield from _unpacked({f"{name}/{n}": archive.read(n) for n in archive.namelist()})
        elif name.endswith((".pack", ".gz")):
            yield name, gzip.decompress(content)
        elif content.startswith(b"%PDF"):
            from pypdf import PdfReader  # slow to load

            pages = PdfReader(BytesIO(content)).pages
            yield name, "".join(page.extract_text() for page in pages).encode()

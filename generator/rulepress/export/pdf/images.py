"""Copies a book's images to the staging folder, in forms that Typst can print."""

from collections.abc import Mapping
from io import BytesIO
from pathlib import Path
from typing import Any

from PIL import Image, ImageOps

from ...diagnostics import Code, Report
from .typesetter import Typesetter

# Typst raises the first, and Pillow the others.
_UNREADABLE = (RuntimeError, OSError, ValueError, SyntaxError, Image.DecompressionBombError)


class Images:
    def __init__(self, files: Mapping[str, Path], typesetter: Typesetter, report: Report) -> None:
        self._files = files
        self._typesetter = typesetter
        self._report = report
        self._staged: dict[str, dict[str, Any] | None] = {}

    def staged(self, address: str) -> dict[str, Any] | None:
        """Return its file and size in pixels, or None and warn if it cannot be printed."""
        if address not in self._staged:
            self._staged[address] = self._stage(address)
        return self._staged[address]

    def _stage(self, address: str) -> dict[str, Any] | None:
        if address not in self._files:
            self._warn(address, "it is not a file of this book", "copy it into the book's folder")
            return None
        stage = self._vector if address.lower().endswith(".svg") else self._bitmap
        try:
            file, (width, height) = stage(f"images/{len(self._staged)}", self._files[address])
        except _UNREADABLE:
            self._warn(address, "it cannot be read as an image", "save it again as PNG or JPEG")
            return None
        return {"file": f"/{file}", "width": width, "height": height}

    def _vector(self, name: str, path: Path) -> tuple[str, tuple[float, float]]:
        file = self._typesetter.add(f"{name}.svg", path.read_bytes())
        return file, tuple(self._typesetter.ask("image-size", f"/{file}"))

    def _bitmap(self, name: str, path: Path) -> tuple[str, tuple[float, float]]:
        """Stage a JPEG as it is, and all else as a PNG, of its first frame if it moves."""
        with Image.open(path) as image:
            upright = ImageOps.exif_transpose(image)
            if image.format == "JPEG":
                return self._typesetter.add(f"{name}.jpg", path.read_bytes()), upright.size
        content = BytesIO()
        colours = "RGBA" if upright.has_transparency_data else "RGB"
        upright.convert(colours).save(content, "PNG", compress_level=1)
        return self._typesetter.add(f"{name}.png", content.getvalue()), upright.size

    def _warn(self, address: str, reason: str, hint: str) -> None:
        message = f"the image `{address}` is left out of the PDF: {reason}"
        self._report.warning(Code.UNPRINTABLE, None, message, hint)

"""Finds the fonts that a book names, and warns of characters that no font can print."""

import json
import unicodedata
from pathlib import Path

import typst

from ...diagnostics import Code, Report, did_you_mean
from ...model import Fonts
from ...releases import Edition
from .typesetter import Typesetter

_FONT_FILES = (".otf", ".ttf")
_MOST_SHOWN = 8


def stage_fonts(edition: Edition, typesetter: Typesetter, report: Report) -> None:
    """Stage the book's font files, then the installed ones of each family still wanted."""
    own = (path for name, path in edition.files.items() if name.lower().endswith(_FONT_FILES))
    _stage("own", list(own), typesetter)
    at_hand = typesetter.fonts().families()
    known = {family.lower() for family in at_hand}
    wanted = [name for name in edition.book.appearance.fonts.families if name.lower() not in known]
    installed = typst.Fonts().fonts() if wanted else []
    for at, name in enumerate(wanted):
        paths = {Path(f.path) for f in installed if f.path and f.family.lower() == name.lower()}
        _stage(f"installed-{at}", sorted(paths), typesetter)
        if not paths:
            guess = did_you_mean(name, sorted({*at_hand, *(font.family for font in installed)}))
            hint = "install it, or put its .ttf or .otf files in the book's folder"
            report.warning(Code.MISSING_FONT, None, f"there is no font `{name}`", guess, hint)


def check_characters(book: object, fonts: Fonts, typesetter: Typesetter, report: Report) -> None:
    """Warn of characters that the fonts lack. Typst prints a box, and says nothing."""
    used = dict.fromkeys(json.dumps(book, ensure_ascii=False))
    visible = [c for c in used if not c.isascii() and _is_visible(c)]
    missing = typesetter.ask("missing", {"characters": visible, "fonts": fonts.families})
    if missing:
        shown = ", ".join(f"{each} (U+{ord(each):04X})" for each in missing[:_MOST_SHOWN])
        more = f" and {len(missing) - _MOST_SHOWN:,} more" if missing[_MOST_SHOWN:] else ""
        hint = "name one that does in book.yaml, as in `fonts: {fallback: Noto Serif CJK JP}`"
        report.warning(Code.MISSING_FONT, None, f"no font of the PDF has {shown}{more}", hint)


def _stage(group: str, paths: list[Path], typesetter: Typesetter) -> None:
    for at, path in enumerate(paths):
        # A release's files may have no ending, and Typst tells the format from the content.
        typesetter.add(f"fonts/{group}-{at:03}.otf", path.read_bytes())


def _is_visible(character: str) -> bool:
    category = unicodedata.category(character)
    is_selector = "VARIATION SELECTOR" in unicodedata.name(character, "")
    return category[0] != "Z" and category not in ("Cc", "Cf", "Cs") and not is_selector

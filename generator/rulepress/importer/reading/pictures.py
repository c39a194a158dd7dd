"""Makes files of the pictures that a text holds, and keeps the sizes that other tools give them."""

import base64
import re
from html import escape
from urllib.parse import unquote, unquote_to_bytes

from ...diagnostics import Code, Report
from ...diagnostics.places import Edit
from ...frontend.resolve.pages.links import IMAGE
from ..imported_page import ImportedPage
from ..originals import Originals

_DATA = re.compile(
    r"""(?:(?:\]\(|\]:)\s*(?:(?P<angle><))?|\b(?:src|href)=(?P<quote>["']))
        (?P<address>data:(?P<type>[\w/+.-]*)(?P<options>(?:;[\w=-]+)*),
          (?P<content>(?(quote)(?:(?!(?P=quote)).)*+|(?(angle)[^>]*+|[^\s)]*+))))""",
    re.VERBOSE | re.DOTALL,
)
_LENGTH = r"[0-9]+(?:px|%)?"
_PICTURE = re.compile(
    rf"""!\[(?P<alt>[^\[\]\n]*?)(?:(?:\\?\||(?<=\[)(?=[0-9]+(?:x[0-9]+)?\]))
           \ *(?P<size>[0-9]+(?:x[0-9]+)?)\ *)?\]                  # Obsidian
        \(\s*(?:<(?P<angled>[^<>\n]+)>|(?P<bare>(?:[^\s()]|\([^\s()]*\))+))
        (?P<title>\s+"[^"\n]*")?
        (?:\s+=(?P<sides>(?:{_LENGTH})?(?:x(?:{_LENGTH}|\*)?)?))?  # HackMD and Wiki.js
        (?:\s+"[^"\n]*")?\s*\)
        (?P<attributes>\{{:?(?:[^{{}}\n]*=[^{{}}\n]*|\ *[.\#][^{{}}\n]*)\}})?  # Pandoc and kramdown
    """,
    re.VERBOSE,
)
_SIDE = r"""(?<![\w-]){}\s*[=:]\s*["']?([0-9.]+)(%|[a-z]*)"""
_PIXELS = {"": 1, "px": 1, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4, "pt": 96 / 72, "em": 16}


def extract_pictures(page: ImportedPage, originals: Originals, report: Report) -> None:
    """Put the path of a new file in place of each `data:` address."""
    if "data:" not in page.text:
        return
    edits = []
    for match in page.matches(_DATA):
        if (ending := picture_ending(match["type"].lower())) and (content := _content(match)):
            edits.append(Edit(*match.span("address"), originals.add_picture(content, ending)))
        else:
            message = "this `data:` address holds no picture that a page can show"
            hint = "save it as a file in the book's folder, and link to that"
            place = page.place(match.start("address"), "data:")
            report.warning(Code.LOST_IN_IMPORT, place, message, hint)
    page.edit(edits)


def picture_ending(media_type: str) -> str:
    """Return a file's ending, such as `.svg` for `image/svg+xml`, or "" if no page can show it."""
    ending = "." + media_type.removeprefix("image/").removesuffix("+xml")
    return ending if IMAGE.fullmatch(ending) else ""


def keep_sizes(page: ImportedPage, report: Report) -> None:
    """Write each picture that has a size in a form that Rulepress reads."""

    def sized(match: re.Match[str]) -> str:
        width, _, height = (match["size"] or match["sides"] or "").replace("px", "").partition("x")
        sides = {"width": width, "height": height.strip("*")}
        for side in sides:
            given = re.search(_SIDE.format(side), match["attributes"] or "")
            sides[side] = _length(*given.groups()) if given else sides[side]
            if given and not sides[side]:
                message = f"a picture's {side} cannot be `{given[1]}{given[2]}`, so it is left out"
                hint = "give it in pixels: `![[map.png|300]]`"
                report.warning(Code.LOST_IN_IMPORT, page.place(match.start()), message, hint)
        if not any(sides.values()):
            return match[0].removesuffix(match["attributes"] or "")
        return _sized(match["angled"] or match["bare"], match["alt"], sides)

    page.substitute(_PICTURE, sized)


def _content(match: re.Match[str]) -> bytes:
    content = unquote_to_bytes(match["content"])
    try:
        return base64.b64decode(content + b"==") if "base64" in match["options"] else content
    except ValueError:
        return b""


def _length(number: str, unit: str) -> str:
    """Return a length in pixels or percent, or nothing if it cannot be told."""
    if not re.fullmatch(r"[0-9]{0,6}\.?[0-9]+", number) or unit not in ("%", *_PIXELS):
        return ""
    return f"{round(float(number))}%" if unit == "%" else str(round(float(number) * _PIXELS[unit]))


def _sized(address: str, alt: str, sides: dict[str, str]) -> str:
    """Return an embed where that can say it all, and otherwise an HTML tag."""
    size, path = "x".join(sides.values()).removesuffix("x"), unquote(address)
    is_own_file = IMAGE.search(path) and not re.search(r"[:#?|\[\]]|^//", path)
    if is_own_file and re.fullmatch("[0-9]+(x[0-9]+)?", size):
        return f"![[{'|'.join(filter(None, [path, alt, size]))}]]"
    lengths = "".join(f' {side}="{length}"' for side, length in sides.items() if length)
    # A tag alone on its line would turn off Markdown below it.
    return f'<span><img src="{escape(address)}" alt="{escape(alt)}"{lengths}></span>'

"""TeX as MathML, which browsers draw with no script."""

import re
from functools import cache
from html import escape, unescape

import nh3

_FORMULA = re.compile(
    r'(?s)<(span|div) class="arithmatex">((?:[^<]|<span[^>]*>[^<]*</span>)*?)</\1>'
)
_LONGEST = 5_000
_TAGS = """math menclose merror mfrac mi mmultiscripts mn mo mover mpadded mphantom mprescripts
    mroot mrow ms mspace msqrt mstyle msub msubsup msup mtable mtd mtext mtr munder munderover"""
_ATTRIBUTES = """accent accentunder columnalign columnspan depth display displaystyle fence form
    height largeop linethickness lspace mathcolor mathsize mathvariant maxsize minsize movablelimits
    notation rowspan rspace scriptlevel separator stretchy symmetric width"""


def with_maths(html: str) -> str:
    """Return sanitised HTML with its formulas drawn. One that cannot be read shows as code."""

    def drawn(formula: re.Match[str]) -> str:
        tag, tex = formula[1], unescape(re.sub("<[^>]*>", "", formula[2])).strip()
        shown = _mathml(tex, "block" if tag == "div" else "inline") or f"<code>{escape(tex)}</code>"
        scrolls = ' tabindex="0"' if tag == "div" else ""  # so that keys can move a wide one
        return f'<{tag} class="arithmatex"{scrolls}>{shown}</{tag}>'

    return _FORMULA.sub(drawn, html) if "arithmatex" in html else html


def _mathml(tex: str, display: str) -> str:
    from latex2mathml.converter import convert

    if len(tex) > _LONGEST or re.search(r"\\(?:def|(?:re)?new[a-z]+|let)\b", tex):
        return ""  # macros can be made to grow without end
    try:
        drawn = _cleaner().clean(convert(tex, display=display))
    except Exception:  # its errors share no base class
        return ""
    described = f'<math alttext="{escape(" ".join(tex.split()))}"'
    return drawn.replace("<math", described, 1) if "\\" not in drawn else ""


@cache
def _cleaner() -> nh3.Cleaner:
    return nh3.Cleaner(tags={*_TAGS.split()}, attributes={"*": {*_ATTRIBUTES.split()}})

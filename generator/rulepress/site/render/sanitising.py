"""The sanitiser, through which all of a book's HTML goes."""

import re
from html import escape

import nh3

from ...frontend.source.markdown import html

_ATTRIBUTES = {
    "*": {"id", "class", "title", "lang", "dir", "align", "style"},
    "a": {"href", "name"},
    "img": {"src", "alt", "width", "height"},
    "td": {"colspan", "rowspan"},
    "th": {"colspan", "rowspan", "scope"},
    "col": {"span"},
    "ol": {"start", "type", "reversed"},
    "details": {"open"},
}
# What tabs, lists of tasks, buttons and pictures need in Material.
_FOR_MATERIAL = {
    "input": {"type", "name", "checked", "disabled"},
    "label": {"for"},
    "div": {"data-tabs"},
    "a": {*_ATTRIBUTES["a"], "target", "download"},
    "img": {*_ATTRIBUTES["img"], "loading"},
}
_MATERIAL_CONTROL = re.compile(r'<input\b[^<>]*\btype="(?:radio|checkbox)"|</?label\b')
_STYLES = {"text-align", "color", "font-weight", "font-style", "font-variant", "width", "float"}


def new_cleaner(*, for_material: bool = False) -> nh3.Cleaner:
    """Return a sanitiser. With `for_material`, it lets Python-Markdown's tabs and diagrams by."""

    def keep(tag: str, attribute: str, value: str) -> str | None:
        if tag in ("input", "label") and attribute in ("id", "name", "for"):
            return value if value.startswith("__tabbed_") else None
        is_the_themes = attribute in ("id", "name") and value.startswith("__")
        # Material would fetch a script from a third party to draw this class as a diagram.
        # Where it is let by, the theme's reader/diagrams.js prevents that.
        is_diagram = attribute == "class" and "mermaid" in value.split() and not for_material
        is_odd_input = (tag, attribute) == ("input", "type") and value not in ("radio", "checkbox")
        return None if is_the_themes or is_diagram or is_odd_input else value

    return nh3.Cleaner(
        tags={*html.ALLOWED_TAGS, *(_FOR_MATERIAL if for_material else ())},
        attributes=_ATTRIBUTES | _FOR_MATERIAL if for_material else _ATTRIBUTES,
        attribute_filter=keep,
        filter_style_properties=_STYLES,
        link_rel=None,
    )


def escape_forbidden_tags(markup: str, *, for_material: bool = False) -> str:
    """Return the HTML with each forbidden tag as text, so that `<your name>` loses no words."""

    def shown(tag: re.Match[str]) -> str:
        is_control = for_material and _MATERIAL_CONTROL.match(tag[0])
        return tag[0] if is_control or tag[1].lower() in html.ALLOWED_TAGS else escape(tag[0])

    return re.sub(html.TAG, shown, markup)


def allowed_html() -> dict[str, object]:
    """Return what the sanitiser lets by, for the script that cleans a generator's card."""
    attributes = {tag: sorted(names) for tag, names in _ATTRIBUTES.items()}
    return {"tags": sorted(html.ALLOWED_TAGS), "attributes": attributes, "styles": sorted(_STYLES)}

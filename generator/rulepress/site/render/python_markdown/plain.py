"""Rewrites what needs Material's styles, for paper and for other programs."""

from html import escape

from ....util.html import HtmlNode, parse_html


def without_material(html: str) -> str:
    """Return the HTML with tabs and folds as boxes, and icons and maths as words."""
    root = parse_html(html)
    for node in root.descendants():
        attributes = node.attributes
        classes = attributes.get("class", "").split()
        if "tabbed-set" in classes:
            _as_boxes(node)
        elif node.tag == "details" and not {"rp-fold", "admonition"} & {*classes}:
            node.start = f'<details class="admonition {escape(" ".join(classes))}" open>'
        elif node.tag == "math":
            node.replace_with(f"<code>{escape(attributes.get('alttext', ''))}</code>")
        elif "twemoji" in classes and "aria-label" in attributes:
            node.replace_with(f"[{escape(attributes['aria-label'])}]")
        elif node.tag == "input" and attributes.get("type") == "checkbox":
            node.replace_with("☑" if "checked" in attributes else "☐")
        elif classes == ["footnote"]:
            _name_as_commonmark(node, "footnotes")
        elif attributes.get("id", "").startswith(("fn:", "fnref")) and not classes:
            _name_as_commonmark(node, "footnote-item" if node.tag == "li" else "footnote-ref")
    return root.html


def _as_boxes(tabs: HtmlNode) -> None:
    """Turn a set of tabs into call-outs, each with its tab's label as its title."""
    labels, blocks = _elements_in(tabs, "tabbed-labels"), _elements_in(tabs, "tabbed-content")
    if len(labels) == len(blocks) > 0:
        for label, block in zip(labels, blocks, strict=True):
            title = HtmlNode("p", '<p class="admonition-title">', "</p>", label.children)
            block.start, block.children = '<div class="admonition">', [title, *block.children]
        tabs.start, tabs.children = "<div>", [*blocks]


def _elements_in(tabs: HtmlNode, name: str) -> list[HtmlNode]:
    """Return the elements in the part of a set of tabs that has this class."""
    parts = (each for each in tabs.children if isinstance(each, HtmlNode))
    named = (part for part in parts if name in part.attributes.get("class", "").split())
    return [each for part in named for each in part.children if isinstance(each, HtmlNode)]


def _name_as_commonmark(node: HtmlNode, name: str) -> None:
    """Give a part of a footnote the class by which the PDF knows it."""
    node.remove_attribute("class")
    node.start = f'{node.start[:-1]} class="{name}">'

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
    labels, blocks = (
        [
            each
            for row in _elements(tabs, name)
            for each in row.children
            if not isinstance(each, str)
        ]
        for name in ("tabbed-labels", "tabbed-content")
    )
    if len(labels) == len(blocks) > 0:
        for label, block in zip(labels, blocks, strict=True):
            block.start = '<div class="admonition">'
            block.children.insert(
                0, HtmlNode("p", '<p class="admonition-title">', "</p>", label.children)
            )
        tabs.start, tabs.children = "<div>", [*blocks]


def _elements(parent: HtmlNode, name: str) -> list[HtmlNode]:
    elements = (each for each in parent.children if not isinstance(each, str))
    return [each for each in elements if name in each.attributes.get("class", "").split()]


def _name_as_commonmark(node: HtmlNode, name: str) -> None:
    """Give a part of a footnote the class by which the PDF knows it."""
    node.remove_attribute("class")
    node.start = f'{node.start[:-1]} class="{name}">'

"""The filters that Jekyll adds to Liquid, or changes."""

import json
import re
from collections.abc import Callable
from html import escape
from typing import Any
from urllib.parse import quote, quote_plus

from liquid import RenderContext
from liquid.filter import with_context

from ....frontend.source.markdown.parser import inline_parser
from ....model.display import slug
from ....util.grouping import grouped
from ..values import as_mapping, as_words


def jekyll_filters(url: str, baseurl: str) -> dict[str, Callable[..., Any]]:
    def under(prefix: str) -> Callable[[object], str]:
        return lambda path: (
            str(path) if re.match(r"\w+:|//", str(path)) else f"{prefix}/{str(path).lstrip('/')}"
        )

    return {
        "relative_url": under(baseurl),
        "absolute_url": under(url + baseurl),
        "markdownify": lambda text: inline_parser().render(str(text or "")),
        "slugify": lambda text, *_: slug(re.sub(r"[\W_]+", " ", as_words(text))),
        "smartify": str,
        "normalize_whitespace": as_words,
        "xml_escape": lambda text: escape(str(text)),
        "uri_escape": lambda text: quote(str(text), "/:?#&=,"),
        "cgi_escape": lambda text: quote_plus(str(text)),
        "jsonify": lambda value: json.dumps(value, default=str),
        "date_to_string": lambda day, *_: f"{day:%d %b %Y}",
        "date_to_long_string": lambda day, *_: f"{day:%d %B %Y}",
        "push": lambda items, item: [*_items(items), item],
        "array_to_sentence_string": _as_sentence,
        "where": _where,
        "where_exp": _where_exp,
        "group_by": _group_by,
    }


def _items(value: object) -> list[Any]:
    if isinstance(value, dict):
        return list(value.values())
    return value if isinstance(value, list) else []


def _as_sentence(items: object, last: str = "and") -> str:
    words = list(map(str, _items(items)))
    return f"{', '.join(words[:-1])}, {last} {words[-1]}" if words[2:] else f" {last} ".join(words)


def _where(items: object, key: str, wanted: object = None) -> list[Any]:
    """Return the items with this value, which Jekyll compares as text and looks for in lists."""

    def fits(item: object) -> bool:
        value = as_mapping(item).get(key)
        values = value if isinstance(value, list) else [value]
        spelt = (str(each).lower() if isinstance(each, bool) else str(each) for each in values)
        return wanted in values or str(wanted) in spelt

    return list(filter(fits, _items(items)))


@with_context
def _where_exp(items: object, name: str, condition: str, *, context: RenderContext) -> list[Any]:
    test = context.env.from_string(f"{{% if {condition} %}}yes{{% endif %}}")
    known = {**context.globals, **context.locals}
    return [item for item in _items(items) if test.render({**known, name: item})]


def _group_by(items: object, key: str) -> list[dict[str, Any]]:
    groups = grouped((as_words(as_mapping(item).get(key)), item) for item in _items(items))
    return [{"name": name, "items": own, "size": len(own)} for name, own in groups.items()]

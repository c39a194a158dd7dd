"""A value's format as the theme's scripts take it, so that they print it as a page would."""

from ...model import ValueFormat

Json = dict[str, object]


def format_as_json(format: ValueFormat) -> Json:
    """Return the unit, its plural forms, the style and any denominations."""
    forms = {"forms": dict(format.forms)} if format.forms else {}
    described = {"unit": format.unit, "plural": format.plural, "style": format.style}
    return {**described, **forms, **worths_of(format)}


def worths_of(format: ValueFormat) -> Json:
    """Return the denominations as assets/reader/amounts.js takes them, if there are any."""
    of = format.denominations
    return {"worths": [(name, str(worth)) for name, worth in of.worths]} if of else {}

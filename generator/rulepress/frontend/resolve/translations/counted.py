"""Translates what has plural forms, which are units and labels."""

from collections.abc import Mapping
from dataclasses import replace

from ....diagnostics import Span
from ....model import ValueFormat
from ....model.labels import base_label, built_in
from ....model.lexicon import has_words
from ....model.patterns import BLANK
from ....model.plurals import CATEGORIES, examples_in
from ..translator import Message, Translator
from .marks import LABEL, UNIT


def translated_unit(translator: Translator, format: ValueFormat, span: Span | None) -> ValueFormat:
    """Return the format with its unit in the translator's language, if that has it."""
    message = Message(format.unit, "Unit, as it follows a number", span, UNIT, format.plural)
    if not (forms := _forms(translator, message)):
        return replace(format, language=translator.language)
    unit, plural = forms.pop("one"), forms.pop("other")
    own = tuple((each, forms[each]) for each in CATEGORIES if forms.get(each, plural) != plural)
    plural = plural if own or plural != unit else ""
    return replace(format, unit=unit, plural=plural, forms=own, language=translator.language)


def translated_labels(
    translator: Translator, own: Mapping[str, str], span: Span | None
) -> dict[str, str]:
    """Return the book's own labels translated, and all if the theme has none in the language."""
    english, language = built_in(), translator.language.lower().split("-")[0]
    names = [*own, *([] if built_in(f"labels/{language}.yaml") else english)]
    labels: dict[str, str] = {}
    for name in dict.fromkeys(map(base_label, names)):
        words = own.get(name, english[name])
        one = own.get(f"{name}_one") or (name not in own and english.get(f"{name}_one")) or words
        is_counted = base_label(f"{name}_one") == name
        note = f"Label `{name}`, which the site adds to the book"
        message = Message(one, note, span if name in own else None, LABEL, words * is_counted)
        if has_words(BLANK.sub("", words)) and (forms := _forms(translator, message)):
            forms = {each: BLANK.sub(r"{\1}", form) for each, form in forms.items()}  # no spaces
            labels[name] = forms.pop("other")
            labels |= {f"{name}_{category}": form for category, form in forms.items() if is_counted}
    return labels


def _forms(translator: Translator, message: Message) -> dict[str, str]:
    """Return the translation for each plural category, or nothing if there is none."""
    translator.words(message)
    if not (forms := translator.translations.get((message.context, message.original))):
        return {}
    chosen = {"one": forms[0], "other": forms[-1]}
    for category, numbers in examples_in(translator.language).items() if forms[1:] else ():
        if isinstance(count := numbers[0], int):  # gettext has no forms for fractions
            chosen[category] = forms[translator.form_of(count)]
    return chosen

"""Checks the words that a book puts in place of the generated ones."""

from collections.abc import Mapping

from ...diagnostics import Code, Refusal, did_you_mean
from ...model.labels import BLANK, base_label, built_in
from ..source import nodes
from ..source.nodes import Node, Scalar
from .context import Context


def read_labels(context: Context, written: Mapping[Scalar, Node]) -> dict[str, str]:
    labels = {}
    for name, node in written.items():
        with context.report.catching():
            labels[str(name)] = _label(name, nodes.words(node))
    return labels


def _label(name: Scalar, words: Scalar) -> str:
    english, base = built_in(), base_label(name)
    if base not in english:
        by_words = next((n for n, w in english.items() if w.casefold() == name.casefold()), name)
        hint = did_you_mean(by_words, english, "the theme's labels/en.yaml lists them all")
        raise Refusal.of(Code.UNKNOWN_KEY, name.span, f"there is no label `{name}`", hint)
    usual = english.get(name, english[base])
    blanks = [*BLANK.findall(usual + english[base]), *["count"] * (base != name)]
    if unknown := next((each for each in BLANK.findall(words) if each not in blanks), None):
        message = f"the label `{name}` has no blank `{{{unknown}}}`"
        raise Refusal.of(Code.BAD_VALUE, words.span, message, f"in English it is `{usual}`")
    return str(words)

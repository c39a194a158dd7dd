"""What a translation must keep of its original: the values, the link targets and a card's tags."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from ....diagnostics import Code, Diagnostic, Report, Severity, Span, Text
from ....model.patterns import BLANK
from ...source.markdown import FormulaMark, HtmlAnchor, WikiLink, find_marks
from ...source.po import PoEntry

UNIT, LABEL, PATTERN = "unit", "label", "pattern"  # the contexts of the messages that have one

_TOKEN = re.compile(r""""(?:[^"\\]|\\.)*"|'[^']*'|\w+|\S""")
_CODE = re.compile(r"(`+).+?\1")
_TAG = re.compile(r"\{%((?:(?!\{%).)*?)%\}")
_ADDRESS = re.compile(
    r"""(?x) \]\(\s*(?:<([^<>]*)>|((?:[^()"\n]|\([^()]*\)){0,2000}?))(?:\s+"[^"]*")?\s*\)
      | \b(?:href|src)\s*=\s*(?:"([^"]*)"|'([^']*)')
      | <(\w+:[^\s<>]+)>
      | (\[\^[^\s\[\]]+\])
      | \[[^\[\]]+\]\[([^\[\]]+)\] | \[([^\[\]]+)\]\[\]"""
)


class _Kept(NamedTuple):
    kind: str
    meaning: str  # however it is spaced
    tags_before: int = 0  # so that a value that is moved past a card's tag counts as another


def faults_of(entry: PoEntry) -> Iterator[Diagnostic]:
    """Yield the first thing that the entry's translation has changed and must not."""
    if entry.context == UNIT or not entry.span:
        return
    for translation in entry.translations:
        if entry.context:
            fault = _fault_in_blanks(entry, translation, entry.span)
        else:
            fault = _fault_in_marks(entry.original, translation, entry.span)
        if fault:
            yield fault
            return


def value_key(formula: str) -> str:
    """Return what is left of a formula when its spaces do not count."""
    return " ".join(_TOKEN.findall(formula))


def _fault_in_blanks(entry: PoEntry, translation: str, span: Span) -> Diagnostic | None:
    blanks, allowed = BLANK.findall(translation), BLANK.findall(f"{entry.original} {entry.plural}")
    hint = "a name in braces is filled in later, so keep it just as the original has it"
    if extra := next((each for each in blanks if each not in allowed), None):
        if not (entry.plural and extra == "count"):
            return _error(span, f"{{{extra}}}", f"the original has no `{{{extra}}}`", hint)
    elif entry.context == PATTERN and (
        sorted(blanks) != sorted(allowed) or not BLANK.sub("", translation).strip()
    ):
        return _error(span, "", "this must have words, and each name in braces once", hint)
    return None


def _fault_in_marks(original: str, translation: str, span: Span) -> Diagnostic | None:
    if not re.search(r"[\[<{]", original + translation):
        return None
    own_faults, faults = Report(), Report()
    wanted, found = list(_kept_in(original, own_faults)), list(_kept_in(translation, faults))
    unclosed = next((each for each in faults if each.severity is Severity.ERROR), None)
    if unclosed and not own_faults.failures:
        return _error(span, "", unclosed.message, *unclosed.hints)
    spelling = dict(wanted + found)
    ours, theirs = Counter(kept for kept, _ in wanted), Counter(kept for kept, _ in found)
    lost, extra = list(ours - theirs), list(theirs - ours)
    if not (lost or extra):
        return None
    kind = (lost or extra)[0].kind
    was, now = (next((spelling[e] for e in each if e.kind == kind), "") for each in (lost, extra))
    if {each[:2] for each in lost} == {each[:2] for each in extra}:
        message = f"this translation moves `{was}` past a tag of its card"
        return _error(span, now, message, "keep the tags in order, and each value between its own")
    if was and now:
        message = f"this translation has `{now}` where the original has `{was}`"
    elif was:
        times = " once" if any(kept == lost[0] for kept, _ in found) else ""
        message = f"this translation lacks{times} `{was}`, which the original has"
    else:
        message = f"this translation adds `{now}`, which the original does not have there"
    return _error(span, now, message, _HINTS[kind])


_HINTS = {
    "value": "copy each `{{ value }}` as it is, so that it follows the book's errata",
    "link": "keep each link's target, and translate only its words, as in `[[target|words]]`",
    "tag": "copy each `{% tag %}` as it is, in the same order",
}


def _kept_in(text: str, report: Report) -> Iterator[tuple[_Kept, str]]:
    """Yield what must be kept, each with its spelling."""
    plain = _CODE.sub(lambda code: " " * len(code[0]), text)
    tags = list(_TAG.finditer(plain))
    for at, tag in enumerate(tags):
        yield _Kept("tag", value_key(tag[1]), at), tag[0]
    for mark in find_marks(Text.without_file(text), report, inline=True):
        before = sum(tag.start() < mark.start for tag in tags)
        match mark:
            case FormulaMark(start, end, source):
                yield _Kept("value", value_key(source), before), text[start:end]
            case WikiLink(_, _, target, label, embeds):
                spelling = f"{'!' * embeds}[[{target}]]"
                yield _Kept("link", " ".join(spelling.casefold().split())), spelling
                yield from _kept_in(str(label or ""), report)
            case HtmlAnchor(name=name):
                yield _Kept("link", f"id {name}"), f'id="{name}"'
        if isinstance(mark, FormulaMark | WikiLink):
            plain = plain[: mark.start] + "x" * (mark.end - mark.start) + plain[mark.end :]
    for address in _ADDRESS.finditer(plain):
        if destination := "".join(address.groups("")).strip():
            yield _Kept("link", destination), destination


def _error(span: Span, words: str, message: str, *hints: str) -> Diagnostic:
    """Return an error at these words of a translation, or else at all of it."""
    if words and (at := span.text.find(words)) >= 0:
        span = Span(span.file, span.start + at, span.start + at + len(words))
    return Diagnostic.error(Code.BAD_TRANSLATION, span, message, *hints)

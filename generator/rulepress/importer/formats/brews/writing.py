"""Writes a brew's tree of blocks as plain Markdown."""

import re
from collections.abc import Iterator
from itertools import groupby

from ...markdown_text import anchor
from ..lines import PageLine, boxed, prefixed
from ..losses import FOOTERS, PAGE_NUMBERS
from .blocks import FENCE, PAGE_BREAK, BrewBlock
from .spans import INJECTOR_LINE, RUNNING, Spans
from .tables import with_plain_tables

BREAK = "\ufdd2"  # the end of a page or a column, until sentences are joined across it

_COLUMN_BREAK = re.compile(r" *\\column(?:break)?\b *", re.IGNORECASE)
_SPACER = re.compile(r"\s*(?::+|(?:<br\s*/?>\s*|&nbsp;\s*)+|_{3,})\s*", re.IGNORECASE)
_RULE = re.compile(r"\s*(?:_{3,}|\*{3,}|-{3,})\s*")
_TIGHT_HEADING = re.compile(r"^ *(#{1,6})(?=[^#\s]) ?|^ +(#{1,6}) ")
_LABELLED_ITEM = re.compile(r"\s*[-*] +(?=\*\*|__)")
_LABELLED = re.compile(r"\s*(?:\*\*[^*]+\*\*|\*\*\*[^*]+\*\*\*)")
_DEFINITION = re.compile(r"(?P<term>[^`|]*?)(?<!:)::(?!:)\s*(?P<words>.*)")
_CONTENTS_ITEM = re.compile(r"(\s*[-*] +)(?:#+ +)?\**\[(.*)\]\((#[^()]*)\)\**\s*")
_PAGE_NUMBER = re.compile(r"\{\{ *[0-9]+ *\}\}|<span>\s*[0-9]+\s*</span>")
_BOXES = {"note": "note", "descriptive": "quote"}


def block_lines(block: BrewBlock, spans: Spans) -> list[PageLine]:
    """Return a block's lines, with an empty one on either side."""
    settings, number = block.settings, block.opening.number
    if settings.is_hidden:
        spans.hide(PageLine(number, "\n".join(line.text for line in block.lines())))
        return []
    if settings.classes & RUNNING:
        if words := " ".join(line.text for line in block.lines()).strip():
            spans.losses.add(FOOTERS, number, words)
            spans.losses.lines.update(line.number for line in block.lines())
        return []
    lines = _trimmed(_inside(block, spans))
    if "monster" in settings.classes:
        lines = _stat_block(lines)
    elif "quote" in settings.classes:
        lines = prefixed(_without_breaks(lines), "> ", "> ")
    elif kind := next((_BOXES[name] for name in _BOXES if name in settings.classes), None):
        lines = boxed(kind, _without_breaks(lines))
    if settings.id in spans.linked_ids:
        lines = [PageLine(number, anchor(settings.id)), PageLine(number, ""), *lines]
    return [PageLine(number, ""), *lines, PageLine(lines[-1].number if lines else number, "")]


def _inside(block: BrewBlock, spans: Spans) -> list[PageLine]:
    lines: list[PageLine] = []
    for is_block, group in groupby(block.inside, lambda each: isinstance(each, BrewBlock)):
        if is_block:
            blocks = (each for each in group if isinstance(each, BrewBlock))
            lines += (line for inner in blocks for line in block_lines(inner, spans))
            continue
        own = [each for each in group if isinstance(each, PageLine)]
        if block.opening.text:  # authors indent what a block holds, and mean no code by it
            margin = min((len(t) - len(t.lstrip()) for _, t in own if t.strip()), default=0)
            own = [PageLine(number, text[margin:]) for number, text in own]
        for is_code, stretch in _by_code(own):
            lines += stretch if is_code else _prose(stretch, spans)
    return lines


def _by_code(lines: list[PageLine]) -> Iterator[tuple[bool, list[PageLine]]]:
    """Yield stretches of prose and of code. Empty code is how an older brew ends a column."""
    start, fence = 0, ""
    for at, line in enumerate(lines):
        marks = FENCE.match(line.text)
        if marks and not fence:
            yield False, lines[start:at]
            start, fence = at, marks[1]
        elif marks and marks[1].startswith(fence):
            is_empty = not any(each.text.strip() for each in lines[start + 1 : at])
            yield True, [PageLine(line.number, BREAK)] if is_empty else lines[start : at + 1]
            start, fence = at + 1, ""
    yield bool(fence), lines[start:]


def _prose(lines: list[PageLine], spans: Spans) -> list[PageLine]:
    rewritten: list[PageLine] = []
    follows_rule = False
    for is_quoted, group in groupby(_with_lazy_lines(lines), _is_quoted):
        stretch = list(group)
        if is_quoted:
            rewritten += _quotation(stretch, follows_rule, spans)
            continue
        filled = [line.text for line in stretch if line.text.strip()]
        follows_rule = bool(filled and _RULE.fullmatch(filled[-1]))
        rewritten += with_plain_tables(_plain_lines(stretch, spans))
    return rewritten


def _is_quoted(line: PageLine) -> bool:
    return line.text.lstrip(" ").startswith(">")


def _with_lazy_lines(lines: list[PageLine]) -> Iterator[PageLine]:
    """Yield the lines, with a `>` on each that carries on a quotation without one."""
    is_open = False
    for line in lines:
        is_open = is_open and bool(re.match(r"\s*(?:[\w*|-]|$)", line.text) and line.text.strip())
        is_open = is_open and not _RULE.fullmatch(line.text)
        yield PageLine(line.number, f"> {line.text}") if is_open else line
        is_open = is_open or _is_quoted(line)


def _quotation(lines: list[PageLine], follows_rule: bool, spans: Spans) -> list[PageLine]:
    """Return a quotation. One under a rule is a stat block, and one with a title is a note."""
    bare = [PageLine(number, re.sub("^ *> ?", "", text)) for number, text in lines]
    inside = _trimmed(with_plain_tables(_plain_lines(bare, spans)))
    is_titled = bool(inside) and inside[0].text.startswith("#")
    if is_titled and follows_rule and not inside[0].text.startswith("#####"):
        inside = _stat_block(inside)
    else:
        inside = _without_breaks(inside)
        inside = boxed("note", inside) if is_titled else prefixed(inside, "> ", "> ")
    return [PageLine(lines[0].number, ""), *inside, PageLine(lines[-1].number, "")]


def _plain_lines(lines: list[PageLine], spans: Spans) -> list[PageLine]:
    plain: list[PageLine] = []
    follows_rule, term = False, ""
    for line in lines:
        number, text = line
        gap = PageLine(number, "")
        if follows_rule and (item := _LABELLED_ITEM.match(text)):  # a list that shows no bullets
            plain += [gap, PageLine(number, spans.rewritten(PageLine(number, text[item.end() :])))]
            continue
        follows_rule = bool(_RULE.fullmatch(text)) or (follows_rule and not text.strip())
        if PAGE_BREAK.fullmatch(text) or _COLUMN_BREAK.fullmatch(text):
            plain.append(PageLine(number, BREAK))
        elif _SPACER.fullmatch(text):
            plain.append(gap)
        elif spans.is_v3 and (injector := INJECTOR_LINE.fullmatch(text)):
            _inject(plain, injector["injected"], spans)
        elif (item := _CONTENTS_ITEM.fullmatch(text)) and _PAGE_NUMBER.search(item[2]):
            spans.losses.add(PAGE_NUMBERS, number)
            label = spans.rewritten(PageLine(number, _PAGE_NUMBER.sub("", item[2])))
            plain.append(PageLine(number, f"{item[1]}[{' '.join(label.split())}]({item[3]})"))
        else:
            text = _TIGHT_HEADING.sub(lambda m: f"{m[1] or m[2]} ", spans.rewritten(line))
            if spans.is_v3 and (defined := _DEFINITION.fullmatch(text)):
                term = defined["term"].strip()
                if not term and plain and re.match(r"[^#|]", plain[-1].text):
                    term = plain.pop().text.strip()
                text = f"{_in_bold(term)} {defined['words']}".strip()
                plain += [gap, PageLine(number, text), gap]
            else:
                plain.append(PageLine(number, text if text.strip() else ""))
    return plain


def _in_bold(term: str) -> str:
    return f"**{term}**" if term and not re.search(r"[*_]|^[-#>]", term) else term


def _inject(lines: list[PageLine], injected: str, spans: Spans) -> None:
    """Apply an injector to the block that ends these lines."""
    settings = spans.settings(injected)
    while lines and lines[-1].text in ("", BREAK):
        lines.pop()
    start = len(lines) - 1
    while start > 0 and all(_is_running(line.text) for line in lines[start - 1 : start + 1]):
        start -= 1
    if lines and settings.is_hidden:
        spans.hide(PageLine(lines[start].number, "\n".join(line.text for line in lines[start:])))
        del lines[start:]
    elif lines and settings.id in spans.linked_ids and "|" not in lines[start].text:
        lines[start] = PageLine(lines[start].number, lines[start].text + anchor(settings.id))
    lines += [PageLine(line.number, "") for line in lines[-1:]]


def _is_running(text: str) -> bool:
    """Return whether a line may be one of several in its block."""
    return text not in ("", BREAK) and not text.startswith("#")


def _stat_block(lines: list[PageLine]) -> list[PageLine]:
    """Return the lines without their rules, and with each labelled one as a paragraph."""
    plain: list[PageLine] = []
    is_among_values = True  # a list under a trait or an action is a real one
    for number, text in lines:
        is_among_values = is_among_values and not (plain and re.match(r"\s*(?:\*\*\*\w|#)", text))
        if is_among_values and (item := _LABELLED_ITEM.match(text)):
            text = text[item.end() :]
        if _LABELLED.match(text) or (plain and plain[-1].text.startswith("#")):
            plain.append(PageLine(number, ""))
        if _RULE.fullmatch(text) or text == BREAK:
            text = ""
        plain.append(PageLine(number, text.strip() if is_among_values else text))
    return plain


def _without_breaks(lines: list[PageLine]) -> list[PageLine]:
    return [PageLine(number, "" if text == BREAK else text) for number, text in lines]


def _trimmed(lines: list[PageLine]) -> list[PageLine]:
    """Return the lines with no empty one at either end."""
    filled = [at for at, line in enumerate(lines) if line.text]
    return lines[filled[0] : filled[-1] + 1] if filled else []

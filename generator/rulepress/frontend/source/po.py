"""The reading of gettext's PO files.

Babel's own reader passes over a missing quote and a repeated message, and keeps no place of a
translation, so the lines are read here.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from ...diagnostics import Code, Refusal, Report, SourceFile, Span
from .files import Sources, check_encoding

_LINE = re.compile(
    r"""[ \t]*(?P<obsolete>\#~)?[ \t]*(?P<previous>(?(obsolete)\||\#\|))?[ \t]*
        (?P<keyword>msgctxt|msgid_plural|msgid|msgstr(?:\[[0-9]{1,2}\])?)?[ \t]*
        (?P<strings>(?:"(?:[^"\\]|\\.)*+"[ \t]*)++)""",
    re.VERBOSE,
)
_STRING = re.compile(r'"((?:[^"\\]|\\.)*+)"')
_ESCAPE = re.compile(r"\\(.)")
_ESCAPES = {"n": "\n", "t": "\t", "r": "", '"': '"', "\\": "\\", **dict.fromkeys("abfv", "")}
_CHARSET = re.compile(rb"(?m)^\"Content-Type:[^\n]*charset=(?!CHARSET)([\w-]+)")
_PLACE = re.compile(r"(?<![^\s\u2068])([^\s\u2068][^:\u2069]{0,300}+)\u2069?:([0-9]{1,9})\b")
# The keywords that may come before each.
_FOLLOWS = {"msgid": ("", "msgctxt"), "msgid_plural": ("msgid",), "msgstr": ("msgid",)}

Key = tuple[str, str]  # a message's context, which is mostly empty, and its original


@dataclass(frozen=True)
class PoEntry:
    original: str
    context: str = ""
    plural: str = ""  # of the original
    translations: tuple[str, ...] = ()  # one, or one for each plural form
    flags: frozenset[str] = frozenset()
    comments: tuple[str, ...] = ()  # the translator's
    notes: tuple[str, ...] = ()  # for the translator
    places: tuple[tuple[str, int], ...] = ()  # each file and line where the original stands
    previous: str = ""  # the original that was translated, if that has changed since
    is_obsolete: bool = False
    span: Span | None = field(default=None, compare=False, repr=False)  # of its translations
    # Where the quoted lines of each keyword stand.
    strings: dict[str, Span] = field(default_factory=dict, compare=False, repr=False)

    @property
    def key(self) -> Key:
        return self.context, self.original

    @property
    def is_fuzzy(self) -> bool:
        return "fuzzy" in self.flags

    @property
    def is_done(self) -> bool:
        is_filled = bool(self.translations) and all(map(str.strip, self.translations))
        return is_filled and not self.is_fuzzy and not self.is_obsolete


@dataclass(frozen=True)
class PoFile:
    header: PoEntry = PoEntry("")
    entries: tuple[PoEntry, ...] = ()

    @property
    def settings(self) -> dict[str, str]:
        """Return the fields of the header, such as `Plural-Forms`."""
        lines = (line.partition(":") for line in "".join(self.header.translations).split("\n"))
        return {name.strip(): value.strip() for name, _, value in lines if name.strip()}


def read_po(sources: Sources, path: Path, report: Report) -> PoFile:
    """Return a PO file, which is in Unicode or in the encoding that its header names."""
    named = _CHARSET.search(sources.read_bytes(path))
    if not named:
        return parse_po(sources.read_text(path), report)
    encoding = check_encoding(named[1].decode(), sources.top_of(path))
    return parse_po(sources.read_foreign_text(path, encoding, report), report)


def parse_po(file: SourceFile, report: Report) -> PoFile:
    """Return the file's entries, or refuse at the first line that is not gettext."""
    entries: dict[Key, PoEntry] = {}
    for block in _blocks(file):
        entry = block.entry()
        first = entries.setdefault(entry.key, entry)
        if first.is_obsolete:
            entries[entry.key] = entry
        elif first is not entry and not entry.is_obsolete and first.span:
            message = f"this message is translated on line {first.span.line} already"
            report.error(Code.BAD_TRANSLATION, entry.span, message, "remove one of the two")
    header = entries.pop(("", ""), PoEntry(""))
    return PoFile(header, tuple(entries.values()))


@dataclass
class _Block:
    """The lines of one entry, as far as they have been read."""

    comments: list[str] = field(default_factory=list)  # each with its `#` and its sign
    texts: dict[str, str] = field(default_factory=dict)  # by keyword
    strings: dict[str, Span] = field(default_factory=dict)
    previous: dict[str, str] = field(default_factory=dict)
    is_obsolete: bool = False
    last_line: Span | None = None
    translation: Span | None = None

    @property
    def keyword(self) -> str:
        return next(reversed(self.texts), "")

    @property
    def is_complete(self) -> bool:
        return self.keyword.startswith("msgstr")

    def add(self, line: Span, match: re.Match[str]) -> None:
        text, keyword = _unquoted(line, match), match["keyword"]
        if match["previous"]:
            keyword = keyword or next(reversed(self.previous), "")
            self.previous[keyword] = self.previous.get(keyword, "") + text
            return
        if not (self._may_follow(keyword) if keyword else self.keyword):
            hint = "a message is a line with `msgid`, and then a line with `msgstr`"
            raise _damaged(line, f"`{keyword or 'a text'}` cannot stand here", hint)
        keyword = keyword or self.keyword
        self.texts[keyword] = self.texts.get(keyword, "") + text
        self.is_obsolete, self.last_line = bool(match["obsolete"]), line
        here = Span(line.file, line.start + match.start("strings"), line.end)
        self.strings[keyword] = self.strings.get(keyword, here).to(here)
        if self.is_complete and text:
            self.translation = self.translation.to(here) if self.translation else here

    def _may_follow(self, keyword: str) -> bool:
        if keyword.endswith("]"):
            number = int(keyword[len("msgstr[") : -1])
            return self.keyword == (f"msgstr[{number - 1}]" if number else "msgid_plural")
        return self.keyword in _FOLLOWS.get(keyword, ("",))

    def entry(self) -> PoEntry:
        if not self.is_complete:
            hint = 'add a line with `msgstr ""` below it'
            raise _damaged(self.last_line, "this message has no `msgstr`", hint)
        by_sign: dict[str, list[str]] = {sign: [] for sign in ("", ".", ":", ",")}
        for comment in self.comments:
            sign = comment[1:2] if comment[1:2] in by_sign else ""
            by_sign[sign].append(comment[1 + len(sign) :].strip())
        places = _PLACE.findall(" ".join(by_sign[":"]))
        return PoEntry(
            original=self.texts["msgid"],
            context=self.texts.get("msgctxt", ""),
            plural=self.texts.get("msgid_plural", ""),
            translations=tuple(t for name, t in self.texts.items() if name.startswith("msgstr")),
            flags=frozenset(filter(None, map(str.strip, ",".join(by_sign[","]).split(",")))),
            comments=tuple(by_sign[""]),
            notes=tuple(by_sign["."]),
            places=tuple((name, int(line)) for name, line in places),
            previous=self.previous.get("msgid", ""),
            is_obsolete=self.is_obsolete,
            span=self.translation or self.last_line,
            strings=self.strings,
        )


def _blocks(file: SourceFile) -> Iterator[_Block]:
    block = _Block()
    for found in re.finditer(r"(?m)^[^\S\n]*+(.*\S)", file.text):
        line, match = Span(file, *found.span(1)), _LINE.fullmatch(found[1])
        if not match and not found[1].startswith("#"):
            raise _unreadable(line)
        starts_entry = not match or match["previous"] or match["keyword"] in ("msgctxt", "msgid")
        if starts_entry and block.texts and (not match or block.keyword != "msgctxt"):
            yield block
            block = _Block()
        if match:
            block.add(line, match)
        elif not found[1].startswith(("#~", "#|")):
            block.comments.append(found[1])
    if block.texts:
        yield block


def _unquoted(line: Span, match: re.Match[str]) -> str:
    def unescaped(escape: re.Match[str]) -> str:
        if escape[1] not in _ESCAPES:
            hint = "type a backslash twice: `\\\\`"
            raise _damaged(line, f"`{escape[0]}` means nothing in a PO file", hint)
        return _ESCAPES[escape[1]]

    return "".join(_ESCAPE.sub(unescaped, each) for each in _STRING.findall(match["strings"]))


def _unreadable(line: Span) -> Refusal:
    text = line.text
    if text.startswith(("<<<<<<<", "=======", ">>>>>>>")):
        return _damaged(line, "a merge has left a conflict here", "keep one of its two sides")
    if re.match(r"msg\S+\s+[“”„«‘’']", text):
        return _damaged(line, "this text is not in plain double quotes", 'put it between two `"`')
    if re.match(r'(msg(id|str|ctxt)\S*\s*)?"', text):
        hint = 'each line starts and ends with `"`, and a quote inside it is typed `\\"`'
        return _damaged(line, "the quotes of this text do not pair up", hint)
    hint = 'write a translation as `msgstr "…"`, and each further line of it in quotes too'
    return _damaged(line, "this line is not part of a PO file", hint)


def _damaged(line: Span | None, message: str, hint: str) -> Refusal:
    return Refusal.of(Code.BAD_TRANSLATION, line, message, hint)

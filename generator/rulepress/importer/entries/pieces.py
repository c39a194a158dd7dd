"""Takes a line of a stat block apart into labelled values, with no word of any game."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from ...model.display import folded

KIND = "*"  # the key of a line of kind, which has no label


class PieceForm(Enum):
    """How a value is told from the text around it."""

    MARKED = auto()  # `**Speed** 30 ft.` or `Range: 60 feet`
    BARE = auto()  # `STR 12` or `3hp`, among others like it
    CELL = auto()  # under a heading, in a table of one row
    FIGURE = auto()  # in a table of figures, all of which `before` and `after` spell out
    KIND = auto()  # a whole line in italics
    SETTING = auto()  # in front matter
    TEXT = auto()  # it has no label, and stands between lines that do


TABLE_FORMS = {PieceForm.CELL, PieceForm.FIGURE}


@dataclass(frozen=True)
class Piece:
    """A value with the Markdown around it. A line's first piece has no `separator`."""

    form: PieceForm
    label: str
    value: str
    before: str = ""
    after: str = ""
    separator: str = ""
    suffix: str = ""  # what tells it from another of its entry's pieces that has the same label

    @cached_property
    def key(self) -> str:
        return KIND if self.form is PieceForm.KIND else folded(self.label) + self.suffix

    @property
    def text(self) -> str:
        return self.before + self.value + self.after


_WORD = r"[^\W\d_][\w'’/&.-]{0,24}+"
_LABEL = rf"{_WORD}(?: {_WORD}){{0,3}}(?: ?\([^()]{{1,20}}\))?"
_NUMBER = r"[-+−–]?[0-9]+(?:[.,/][0-9]+)?"
_BOLD = re.compile(
    rf"(?<![\w*])(\*\*|__)(?P<label>{_LABEL})(?<!\w{{4}}\.) ?:?:? ?\1(?![*.,\w]) ?:?:? *"
)
_ITALIC = re.compile(rf"(?<![\w*])([*_])(?P<label>{_LABEL})(?::\1|\1:) +")
_COLON = re.compile(rf"(?:^|(?<=[,;|·•] )|(?<=\d )|(?<=  ))(?P<label>{_LABEL}) ?(?::{{1,2}} +|：)")
_FIELD = re.compile(rf"[\[(]({_LABEL}):: *([^\[\]()]*+)[\])]")
_KIND = re.compile(r"([*_])(?![*_ ])([^*_]{2,120})\1")
_BRACKETED = re.compile(r"\([^()]*+\)|\[[^\[\]]*+\]")
_SEPARATOR = re.compile(r"[,;.] +| +[|·•/–—] +|  +")
_LAST_SEPARATOR = re.compile(r"(?:[,;]| [|·•/–—])? *$")
_SHORT = r"[^\W\d_]{1,16}0?\.?(?: [^\W\d_]{2,16})?"
_LABEL_FIRST = re.compile(rf"({_SHORT}) (?=[-+−–]?[dD]?[0-9])|([A-Z]{{2,5}}) (?=\S)")
_NUMBER_FIRST = re.compile(rf"({_NUMBER})( ?(?![dD][0-9]|(?:st|nd|rd|th)\b)({_SHORT}))(?= \(|$)")
_PAIRS = re.compile(rf"(?:[^\W\d_]{{1,16}} {_NUMBER}(?: \([^()]*\))?(?: |$)){{2,}}")
_NUMBERS_FIRST = re.compile(rf"(?:{_NUMBER} ?[^\W\d_]{{2,16}}(?: |$)){{2,}}$")
_ORDINAL = re.compile(r"[0-9]+(?:st|nd|rd|th)\b")
_EARLY_NUMBER = re.compile(r"(?:[^\s\d]+ ){0,4}[^\s\d]*[0-9]")
_LONGEST_LINE = 600
_MOST_WORDS = 5  # for each piece of a line with no marked labels


def pieces_in(line: str) -> list[Piece]:
    """Return the line's labelled values, or nothing if it is prose."""
    if kind := _KIND.fullmatch(line):
        if not _COLON.match(kind[2]):
            return [Piece(PieceForm.KIND, "", kind[2], "*", "*")]
        line = kind[2]
    if "::" in line:
        line = _FIELD.sub(r"**\1** \2", line)
    for pattern in (_BOLD, _ITALIC, _COLON):
        if pattern.match(line):
            return _marked(line, pattern)
    return bare_pieces(line)


def is_label(words: str) -> bool:
    return bool(re.fullmatch(_LABEL, words)) and not re.fullmatch(r"\w[0-9%]+", words)


def bare_pieces(line: str) -> list[Piece]:
    """Return the pieces of a line such as `3hp, STR 12, DEX 8`. One with no label is TEXT."""
    if len(line) > _LONGEST_LINE or not _EARLY_NUMBER.match(line):
        return []
    pieces = [_bare(text, separator) for separator, text in _chunks(line.replace("**", ""))]
    labelled = [piece for piece in pieces if piece.form is PieceForm.BARE]
    terse = [piece for piece in labelled if piece.value.count(" ") < 3]
    if line.count(" ") > _MOST_WORDS * len(pieces):
        return []
    # One label is enough if it opens the line with a capital, as in `Armor Class 13`.
    opens = pieces[0] in labelled and pieces[0].label[0].isupper() and len(pieces) < 5
    return pieces if opens or (len(terse) > 1 and 2 * len(labelled) >= len(pieces)) else []


def _marked(line: str, pattern: re.Pattern[str]) -> list[Piece]:
    """Return a piece for each label. In a long line, a later one is more likely emphasis."""
    outer = _without_brackets(line)
    later = pattern.finditer(line, 1) if len(line) <= _LONGEST_LINE else ()
    first = pattern.match(line)
    assert first
    labels = [first]
    for label in later:
        above = line[labels[-1].end() : label.start()]
        is_parted = re.search(r"(?:[,;|·•/–—\d).] +|  )$", above) or ":" in label[0]
        if above.strip() and is_parted and outer[label.start()] != "\0":
            labels.append(label)
    pieces, separator = [], ""
    for label, end in zip(labels, [*(each.start() for each in labels[1:]), None], strict=True):
        value = line[label.end() : end]
        cut = _LAST_SEPARATOR.search(value)
        assert cut
        colon = ":" if re.search("(?<!:)[:：](?!:)", label[0]) else ""
        before = f"**{label['label']}{colon}** "
        pieces.append(
            Piece(PieceForm.MARKED, label["label"], value[: cut.start()], before, "", separator)
        )
        separator = cut[0] or " "
    return pieces if any(piece.value for piece in pieces) else []


def _chunks(line: str) -> list[tuple[str, str]]:
    """Return the stretches between separators, each after the separator that it follows."""
    cuts = list(_SEPARATOR.finditer(_without_brackets(line)))
    cuts = [cut for cut in cuts if cut[0][0] != "." or line[cut.start() - 1] in "0123456789)"]
    starts, ends = [0, *(cut.end() for cut in cuts)], [*(cut.start() for cut in cuts), len(line)]
    chunks: list[tuple[str, str]] = []
    for separator, start, end in zip(["", *(c[0] for c in cuts)], starts, ends, strict=True):
        text = line[start:end]
        if _PAIRS.match(text):
            parts = re.split(r"(?<=[0-9)]) (?=[^\W\d_]+ [-+−–]?[0-9])", text)
        else:
            parts = re.split(r" (?=[-+−–]?[0-9])", text) if _NUMBERS_FIRST.match(text) else [text]
        chunks += zip([separator, *" " * len(parts)], parts, strict=False)
    return chunks


def _bare(text: str, separator: str) -> Piece:
    if match := _NUMBER_FIRST.match(text):
        value = match[1] + text[match.end() :]  # `1 Armor (shell)` keeps its note
        return Piece(PieceForm.BARE, match[3], value, after=match[2], separator=separator)
    if match := _LABEL_FIRST.match(text):
        label, value = match[1] or match[2], text[match.end() :]
        # Not "At 3rd level", nor "you gain 2 uses".
        if not _ORDINAL.match(value) and not (label.islower() and re.search(r" \w", value)):
            return Piece(PieceForm.BARE, label, value, f"**{label}** ", separator=separator)
    return Piece(PieceForm.TEXT, "", text, separator=separator)


def _without_brackets(line: str) -> str:
    """Return the line with NUL in place of what is in brackets, where nothing is parted."""
    return _BRACKETED.sub(lambda inside: "\0" * len(inside[0]), line)

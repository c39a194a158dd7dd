"""Reads what the prose around a table says of how to roll it."""

import re
from dataclasses import dataclass
from functools import cached_property

from ...frontend.source.markdown import plain_text
from ...frontend.source.spellings import usual_dice
from .notation import (
    DICE,
    ROLL_WORDS,
    fits,
    has_spans,
    limits,
    usual_dice_for,
)

_SENTENCE_END = re.compile(r"(?<=[.!?;])\s+|[。！？]")
_ROLLS = re.compile(
    rf"{ROLL_WORDS.pattern}|\b(?:roll(?:ed|ing)|throw|w[üi]rf|lance|jete|tira|role|gooi|rzu|брос)"
    "|振|掷|擲",
    re.IGNORECASE,
)
_THROW = re.compile(
    rf"(?P<dice>{DICE.pattern})(?P<modifier> ?\+ ?[^\W\d]\w*)?(?! times)", re.IGNORECASE
)
_TOLD_TO_ROLL = re.compile(rf"\broll (?:an? |one |the )?({_THROW.pattern})", re.IGNORECASE)
# The dice of `d6 Rumours`, `Rumours (d6)` or `Rumours, d6:`.
_LABEL = re.compile(
    rf"^\W*{DICE.pattern}(?=[^.]{{0,60}}$)|[(\[]{DICE.pattern}[)\]](?=[^.]*$)"
    rf"|{DICE.pattern}(?: table)?:?$",
    re.IGNORECASE,
)
_ROLL_ON_IT = re.compile(
    r"\broll(?: or (?:choose|pick)| (?:on|from) (?:this|the following|the \w+ below))",
    re.IGNORECASE,
)
_STEPS = re.compile(
    r"\b(?:steps?|in (?:this |that )?order|sequence|procedure|phases"
    r"|(?:all of|do|does) the following)\b",
    re.IGNORECASE,
)
_ENDS_ON_DICE = re.compile(
    rf"(?:{DICE.pattern}|\b(?:table|list|results?)(?: below)?)\)?[.:]?$", re.IGNORECASE
)
_STEP = re.compile(
    r"\W*(?:roll(?! (?:on|twice|again))|choose|pick|select|decide|determine|declare|calculate|name"
    r"|record|write|note|assign|buy|compare|apply|resolve|first|then|next|finally|repeat)\b",
    re.IGNORECASE,
)
_OF_RESULTS = re.compile(r"\b(?:results?|table|list|consult|choose|pick|one of)\b", re.IGNORECASE)
_COUNTS = {"one": 1, "two": 2, "twice": 2, "three": 3, "thrice": 3, "four": 4, "five": 5}
_COUNT = re.compile(rf"\b(?:{'|'.join(_COUNTS)})\b", re.IGNORECASE)
_END = r"(?P<end>(?:low|high|small|larg|great)e(?:r|st)|be(?:tter|st)|wors[et])"
_CHOICE = re.compile(
    r"(?:\b(?P<verb>us|tak|keep|pick|choos|count|read|drop|discard|ignor|remov)(?:e|ing)?"
    r"(?: only)?(?: the| whichever is)? |\((?:the )?|\bthe (?=\w+ (?:of|die|roll|counts)\b))"
    rf"(?P<before>two |three |[23] )?{_END}\b(?P<after> two| three| [23]\b)?",
    re.IGNORECASE,
)
_CONDITION = re.compile(
    r"\b(?:if|when|unless|may|can|instead|otherwise|or)\b|^(?!to |roll)[^,(]+, roll", re.IGNORECASE
)
_ADJUSTED = re.compile(
    r"\b(?:add|subtract)(?:ing)?\b|\b(?:plus|minus|re-?roll|(?:dis)?advantage)\b(?! dup)"
    r"|d\d+ ?[-+−] ?(?!\d*d\d)\w",
    re.IGNORECASE,
)
_EACH_COLUMN = re.compile(
    r"\b(?:(?:for|on|in|per|from) (?:each|every|both)|per|rolls? (?:each|every))"
    r"(?: of the)?(?: \w+)? columns?\b|\bcolumns? (?:separately|individually|independently)"
    r"|\b(?:jede|pro) spalte|(?:chaque|par) colonne|(?:cada|por) colum?na|ogni colonna",
    re.IGNORECASE,
)
_DENIAL = re.compile(r"\b(?:not|never|rather than|instead of)\b|n['’]t\b", re.IGNORECASE)


@dataclass(frozen=True)
class Instructions:
    """The Markdown around a table, which is read only when a question needs it."""

    lead_in: str  # the paragraph above
    nearby: list[str]  # the other paragraphs of its section that may speak of it
    titles: list[str]  # its caption, and then the headings above it, nearest first
    letters: str  # those that the book uses in place of `d`

    @cached_property
    def lead(self) -> str:
        return self._read(self.lead_in)

    @cached_property
    def headings(self) -> list[str]:
        return list(map(self._read, self.titles))

    @cached_property
    def _others(self) -> list[str]:
        return list(map(self._read, self.nearby))

    @cached_property
    def named_dice(self) -> list[str]:
        """Return the dice that the lead-in says to roll, or else the nearest title that has any."""
        named = map(_dice_named_in, (self.lead, *self.headings))
        return next(filter(None, named), [])

    @property
    def only_dice(self) -> str:
        """Return the dice of a lead-in that plainly says to roll these and no others."""
        told = [match[1] for match in _TOLD_TO_ROLL.finditer(self.lead)]
        return told[0] if len(told) == 1 else ""

    def are_steps(self, items: list[str]) -> bool:
        """Return whether a list is of things to do in turn, whatever dice are named on the way."""
        *earlier, last = _SENTENCE_END.split(self.lead)
        if _ENDS_ON_DICE.search(last) and not _STEPS.search(last) and len(last.split()) < 6:
            return False
        if 2 * sum(bool(_STEP.match(item)) for item in items) >= len(items):
            return True
        has_own_subject = last.endswith(":") and not (_ROLLS.search(last) or DICE.search(last))
        if any(map(_dice_named_in, earlier)) and has_own_subject:
            return not _OF_RESULTS.search(last)
        return any(map(_STEPS.search, [last, *self.headings[:1]]))

    def dice_for(self, ranges: list[str]) -> str:
        """Return the named dice that fit the ranges, or the usual ones if it just says to roll."""
        for dice in self.named_dice:
            throw = _THROW.fullmatch(dice)
            is_modified = throw and throw["modifier"] and has_spans(ranges)
            if is_modified or fits(throw["dice"] if throw else dice, ranges):
                return dice
        near = [self.lead, *self.headings[:1]]
        says_roll = any(map((_ROLLS if has_spans(ranges) else _ROLL_ON_IT).search, near))
        return usual_dice_for(ranges) if says_roll and not self.named_dice else ""

    def kept_dice(self, dice: str, ranges: list[str], header: str) -> str:
        """Return dice such as `2d6kl1`, if the table is always to be rolled in that way."""
        for text in (header, self.lead, *self.headings[:1]):
            choices = list(_CHOICE.finditer(text))
            sentences = filter(_CHOICE.search, _SENTENCE_END.split(text))
            if len(choices) == 1 and not any(map(_CONDITION.search, sentences)):
                kept = _kept(text, choices[0], dice)
                if kept and _sides(kept) == _sides(dice) and fits(kept, ranges):
                    return kept
        return ""

    def changes_chances(self, dice: str, header: str) -> bool:
        """Return whether these dice may be chosen among or added to, in a way not worked out."""
        if re.search("[kd][hl]", dice):
            return False
        alike = (each for each in _dice_named_in(self.lead) if _sides(each) == _sides(dice))
        has_more = any((limits(each) or ()) > (limits(dice) or ()) for each in alike)
        if has_more and not self.is_for_each_column(header):  # in words that are not known here
            return True
        for text in (header, self.lead, *self._others, *self.headings[:1]):
            sides = {_sides(match[0]) for match in DICE.finditer(text)}
            if (sides and _sides(dice) not in sides) or not (sides or _ROLLS.search(text)):
                continue
            of_rolls = filter(_ROLLS.search, _SENTENCE_END.split(text) if text != header else ())
            is_adjusted = any(_ADJUSTED.search(each.replace(dice, "dice")) for each in of_rolls)
            if _CHOICE.search(text) or (is_adjusted and text is self.lead):
                return True
        return False

    def is_for_each_column(self, header: str) -> bool:
        texts = (header, self.lead, *self._others, *self.headings[:1])
        return any(
            (_ROLLS.search(sentence) or DICE.search(sentence))
            and not _DENIAL.search(sentence, 0, found.start())
            for text in texts
            for sentence in _SENTENCE_END.split(text)
            if (found := _EACH_COLUMN.search(sentence))
        )

    def _read(self, markdown: str) -> str:
        return usual_dice(plain_text(" ".join(markdown.split())), self.letters)


def _dice_named_in(text: str) -> list[str]:
    """Return the dice that a text says to roll, or that it is labelled with."""
    sentences = _SENTENCE_END.split(text)
    told = [each for each in sentences if _ROLLS.search(each)]
    labels = [label[0] for label in _LABEL.finditer(sentences[-1])]
    named = [throw[0] for each in (*told, *labels) for throw in _THROW.finditer(each)]
    choice = _CHOICE.search(text) if named else None
    return [*named, *filter(None, [_kept(text, choice, named[0]) if choice else ""])]


def _kept(text: str, choice: re.Match[str], table_dice: str) -> str:
    """Return the dice of "roll 2d6 and use the lowest", or nothing if they are not clear."""
    named = {match[0].lower() for match in DICE.finditer(text)} or {table_dice.lower()}
    throw = re.fullmatch(r"([0-9]*)(d[0-9]+)", named.pop())
    end = choice["end"].lower()
    if named or not throw or end.startswith(("be", "wor")):
        return ""
    count = int(throw[1] or 1)
    if times := _COUNT.search(text[: choice.start()] + text[choice.end() :]):
        if count > 1:  # whole throws are compared, which no notation says
            return ""
        count = _COUNTS[times[0].lower()]
    words = (choice["before"] or choice["after"] or "1").strip().lower()
    number = _COUNTS.get(words) or int(words)
    action = "d" if (choice["verb"] or "").lower() in ("drop", "discard", "ignor", "remov") else "k"
    kept = f"{count}{throw[2]}{action}{'l' if end.startswith(('low', 'small')) else 'h'}{number}"
    return kept if number < count and limits(kept) else ""


def _sides(dice: str) -> str:
    return "".join(re.findall(r"d([0-9]+|%)", dice.lower())[:1]).replace("%", "100")

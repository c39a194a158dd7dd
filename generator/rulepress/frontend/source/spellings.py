"""Dice and ranges as other languages spell them. The words are model-translated."""

import re

DIE_LETTERS = "wtknzкд"  # German, Nordic, Polish and Czech, Finnish, Turkish, Russian

_NARROW = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}
_THROW = re.compile(
    rf"(?<![a-zà-žа-я0-9_])([0-9]*)([{DIE_LETTERS}])(?=(100|66|[123]0|12|[23468]|%)(?![0-9]))",
    re.IGNORECASE,
)

_NUMBER = r"([-+−]?[0-9]+)"
_FROM = "from|von|de|del|da|dal|van|od|från|fra|от|від|с|з|从|從"
_TO = "bis|à|a|al|até|ate|tot|t/m|do|až|till|til|through|thru|до|по|至|到|から|[~〜ー…]|[.]{3}"
_OR = "or|and|oder|und|ou|et|o|y|e|of|en|lub|albo|i|nebo|a|eller|och|og|tai|vagy|или|и|або|і|та|&"
_LESS = (
    "less|lower|under|below|weniger|niedriger|darunter|kleiner|moins|inférieur|menos|menor|inferior"
    "|meno|inferiore|minder|lager|mniej|méně|mindre|lägre|lavere|vähemmän|kevesebb"
    "|меньше|менее|ниже|менше|нижче"
)
_MORE = (
    "more|higher|over|above|up|mehr|höher|darüber|größer|plus|supérieur|más|mas|mayor|superior|mais"
    "|maior|più|piu|superiore|oltre|meer|hoger|więcej|více|mer|mere|högre|høyere|højere|enemmän"
    "|több|больше|более|выше|більше|вище"
)
_AT_MOST = "up to|at most|bis|bis zu|höchstens|jusqu['’]à|hasta|até|fino a|do|högst|до|не более"
_AT_LEAST = "at least|ab|mindestens|au moins|à partir de|desde|almeno|vanaf|od|minst|от|не менее"
# Each form, with its usual spelling.
_RANGES = {
    rf"(?:(?:{_FROM}) ?)?{_NUMBER} ?(?:{_TO}) ?{_NUMBER}(?:まで)?": r"\1–\2",
    rf"{_NUMBER} ?(?:(?:{_OR}) (?:{_LESS})|[或及]?以下|或更[少低]|이하|まで)": r"≤\1",
    rf"{_NUMBER} ?(?:(?:{_OR}) (?:{_MORE}|\+)|[或及]?以上|或更[多高]|이상|[~〜])": r"\1+",
    rf"(?:{_AT_MOST}|[~〜≦⩽]) ?{_NUMBER}": r"≤\1",
    rf"(?:{_AT_LEAST}|[≧⩾]) ?{_NUMBER}": r"\1+",
    rf"{_NUMBER} ?(?:未満|미만)": r"<\1",
    rf"{_NUMBER} (?:{_OR}) {_NUMBER}": r"\1, \2",
}


def narrowed(text: str) -> str:
    """Return the text with ASCII in place of its full-width digits, letters and signs."""
    return text.translate(_NARROW)


def usual_dice(text: str, letters: str = DIE_LETTERS) -> str:
    """Return the text with `d` in place of each of these letters that stands for a die."""
    text = re.sub(r"(?<=[0-9])( ?)х(?= ?[0-9])", r"\1×", narrowed(text))
    return _THROW.sub(lambda m: f"{m[1]}d" if m[2].lower() in letters else m[0], text)


def die_letters(text: str) -> str:
    """Return the letters that surely stand for a die in this text.

    A lone `T4` may be a code, and `6k4` may keep four dice of six, but `2W6` is a throw.
    """
    throws = (m for m in _THROW.finditer(text) if m[1] and m[3] != "%")
    return "".join({"к", "д", *(m[2].lower() for m in throws if float(m[1]) < int(m[3]))})


def usual_ranges(text: str) -> str:
    """Return a row's key with signs in place of its words: `6 bis 8` is `6–8`."""
    if re.fullmatch("[-–+0-9]*", text):
        return text
    return ",".join(map(_usual_range, re.split("[,、]", narrowed(text))))


def _usual_range(part: str) -> str:
    words = " ".join(part.lower().split())
    for form, usual in _RANGES.items():
        if match := re.fullmatch(form, words):
            return match.expand(usual)
    return part

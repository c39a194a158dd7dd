"""The check that each footnote is both cited and written."""

import re

from ....diagnostics import Code, Report, Text, did_you_mean
from .blocks import Scanner

_FOOTNOTE = re.compile(
    r"""^[ \t>]*+\[\^(?P<written>[^\s\[\]]++)\]:
      | (?<!\[)\[\^(?P<cited>[^\s\[\]][^\n\[\]]*+)\](?!\([^()\s]*\))""",
    re.VERBOSE | re.MULTILINE,
)


def warn_of_dead_footnotes(texts: list[Text], report: Report) -> None:
    """Report each footnote that lacks its note or its mark, in texts that are shown as one."""
    if not any("[^" in text for text in texts):
        return
    written: list[Text] = []
    cited: list[Text] = []
    for text in texts:
        for match in Scanner(text).matches(_FOOTNOTE):
            role = "written" if match["written"] else "cited"
            (written if match["written"] else cited).append(text.part(*match.span(role)))
    firsts = {label: label for label in reversed(written)}
    unused = firsts.keys() - cited
    for label in (each for each in cited if each not in firsts):
        message = f"there is no footnote `{label}`, so this is printed as it is typed"
        hint = f"add a line that starts with `[^{label}]:` to the same page or text"
        if " " in label:
            hint = "a footnote's name has no spaces: join its words with `-`, here and in the note"
        near = [did_you_mean(label, sorted(unused))] if 0 < len(unused) < 10 else []
        report.warning(Code.DEAD_FOOTNOTE, label.span, message, *near, hint)
    for label in written:
        if label in unused:
            message = f"nothing cites the footnote `{label}`, so it is not shown"
            hint = f"put `[^{label}]` where it belongs, or remove the note"
            report.warning(Code.DEAD_FOOTNOTE, label.span, message, hint)
        elif firsts[label] is not label:
            message = f"there are two footnotes `{label}`, and only one is shown"
            report.warning(Code.DEAD_FOOTNOTE, label.span, message, "rename one of them")

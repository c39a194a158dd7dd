"""Refuses embeds of prose that would never end, or that would show too much."""

from collections.abc import Iterator
from contextlib import contextmanager

from ....diagnostics import Code, Refusal, Span
from ....model import Prose
from ...source.markdown.blocks import MAX_CHARACTERS

MAX_LEVELS = 20
MAX_EXCERPTS = 2_000

_LINK_INSTEAD = "link to some of it instead"


class Nesting:
    """Follows the embeds of one text after another, from the outermost inwards."""

    def __init__(self) -> None:
        self._open: dict[tuple[Span | None, str], bool] = {}  # whether each shows prose
        self._levels = 0
        self._excerpts = 0
        self._characters = 0
        self._told: set[object] = set()

    def start_text(self) -> None:
        self._excerpts = self._characters = 0

    @contextmanager
    def inside(self, name: str, span: Span | None, *, is_prose: bool = True) -> Iterator[None]:
        """Follow the embed at `span`, which shows the page, snippet or definition of this name."""
        if (span, name) in self._open:
            raise self._cycle(name, span)
        self._open[span, name] = is_prose
        self._levels += is_prose
        try:
            self._excerpts += bool(self._levels)
            self._check()
            yield
        finally:
            self._levels -= self._open.pop((span, name))

    def count(self, shown: Prose | int) -> None:
        """Count prose, or so many characters, if it is shown inside an embed of prose."""
        if isinstance(shown, Prose):
            shown = sum(len(part) if isinstance(part, str) else 1 for part in shown.parts)
        self._characters += shown if self._levels else 0
        self._check()

    def _check(self) -> None:
        if not self._levels:
            return
        if self._levels > MAX_LEVELS:
            message = f"embeds of prose may nest at most {MAX_LEVELS} deep"
        elif self._excerpts > MAX_EXCERPTS:
            message = f"a page may embed at most {MAX_EXCERPTS:,} passages, with those inside them"
        elif self._characters > MAX_CHARACTERS:
            message = f"a page may embed at most {MAX_CHARACTERS:,} characters of prose"
        elif Code.LIMIT not in self._told:
            return
        else:
            raise Refusal  # many pages may share the fault, and each would take as long to find it
        outermost = next(span for (span, _), is_prose in self._open.items() if is_prose)
        raise self._once(Code.LIMIT, Refusal.of(Code.LIMIT, outermost, message, _LINK_INSTEAD))

    def _cycle(self, name: str, span: Span | None) -> Refusal:
        embeds = list(self._open)
        cycle = embeds[embeds.index((span, name)) :]
        names = [each for _, each in (cycle[-1], *cycle)]  # the last is where the first stands
        steps = " → ".join(f"`{each}`" for each in names)
        message = f"`{names[0]}` would be embedded inside itself: {steps}"
        refusal = Refusal.of(Code.CYCLE, span, message, f"link to it: `[[{name}]]`")
        return self._once(frozenset(place for place, _ in cycle), refusal)

    def _once(self, fault: object, refusal: Refusal) -> Refusal:
        """Return the refusal, or a silent one if this fault was met from another page."""
        is_new = fault not in self._told
        self._told.add(fault)
        return refusal if is_new else Refusal()

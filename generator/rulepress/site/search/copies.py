"""What only the whole book can tell of a passage: whether it is a copy, and what names it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from .passages import TRAIL_STEP, Passage, Rank

_FEWEST_USES = 3  # of a heading, over different texts, for it to be a stock heading
_SHORTEST_SURE_COPY = 40  # characters, which two texts do not end in by chance


def stock_headings(passages: Iterable[Passage]) -> frozenset[str]:
    """Return the headings, such as "Actions", that stand over too much to name any of it."""
    uses = defaultdict[str, set[str]](set)
    for each in passages:
        if each.rank >= Rank.SECTION:
            uses[each.title].add(each.text or each.trail)
    return frozenset(title for title, texts in uses.items() if len(texts) >= _FEWEST_USES)


def owners_in(trail: str, stock: frozenset[str]) -> list[str]:
    """Return the end of a trail, from its last title that is no stock heading."""
    steps = trail.split(TRAIL_STEP)[1:]
    at = next((at for at in range(len(steps) - 1, 0, -1) if steps[at] not in stock), 0)
    return steps[at:]


def without_copies(passages: Sequence[Passage], stock: frozenset[str]) -> list[Passage]:
    """Return the passages in order, with one of each that the book prints several times.

    Every page is kept, as is whatever has aliases, and otherwise the copy that stands under the
    fewest headings. A row, and a section with a stock heading, copy another only if both belong to
    something of the same name.
    """
    pages = [each for each in passages if each.rank >= Rank.PAGE and each.text]
    by_title = {each.short_title: each for each in pages} | {each.title: each for each in pages}
    # The section "Imp" may copy the page "Imp (Devil)", with or without the card at its top.
    copied = {
        each: page
        for each in passages
        if (page := by_title.get(each.title)) and _copies_end_of(each, page)
    }
    fuller = {section.title: page.title for section, page in copied.items()}
    originals: dict[tuple[str, ...], Passage] = {}
    for each in passages:
        key: tuple[str, ...] = (each.title, each.text)
        if each.rank >= Rank.PAGE or (each.aliases and each.rank):
            key = (each.address,)
        elif each.title in fuller and each in copied:
            continue
        elif each.kind and each.kind not in stock:
            key += (each.kind,)
        elif not each.text or each.is_row or each.title in stock:
            key += tuple(fuller.get(step, step) for step in owners_in(each.trail, stock))
        rival = originals.setdefault(key, each)
        if rival is not each and _precedence(each) > _precedence(rival):
            originals[key] = each
    kept = {id(each) for each in originals.values()}
    return [each for each in passages if id(each) in kept]


def _copies_end_of(section: Passage, page: Passage) -> bool:
    is_most = 3 * len(section.text) >= len(page.text) or len(section.text) >= _SHORTEST_SURE_COPY
    return section.rank == Rank.SECTION and is_most and page.text.endswith(section.text)


def _precedence(passage: Passage) -> tuple[int, int]:
    """Return what decides which of two copies is kept. The one with the higher value is."""
    return passage.rank, -passage.trail.count(TRAIL_STEP)

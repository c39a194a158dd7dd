"""Gathers the sections that repeat one shape, and finds each one's stat block."""

import posixpath
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from ...diagnostics import Span
from ...model.display import folded
from ...util.grouping import grouped
from ..imported_page import ImportedPage
from .pieces import KIND, TABLE_FORMS, Piece, PieceForm, bare_pieces
from .sections import EntrySection, SectionLine

FEWEST = 4  # entries that make a shape
_CORE = 0.7  # the share of entries that have a label of the shape itself
_KNOWN = 0.2  # the share that makes a label worth taking at either end of a stat block
_LONGEST_GAP = 6  # lines of prose between two labels of one stat block
_MOST_SEEDS = 200


@dataclass(eq=False)
class StatBlock:
    """One entry as it was written. `named` is the section whose heading names it."""

    section: EntrySection
    named: EntrySection
    lines: list[SectionLine]
    pieces: list[Piece]
    respelt: list[tuple[str, str]] = field(default_factory=list)  # labels, as typed and as usual

    @property
    def name(self) -> str:
        return self.named.words

    @property
    def page(self) -> ImportedPage:
        return self.section.page

    def place_of(self, words: str) -> Span:
        """Return where the original has these words of the stat block."""
        line = next((each for each in self.lines if words in each.text), None)
        return self.page.place(line.start, words) if line else self.page.file.top

    def extent(self) -> tuple[int, int, str]:
        """Return where its text starts and ends, and the margin of what is to stand there.

        A box or a quotation that holds nothing else goes with it, and so does a name in bold.
        """
        heading, lines = self.section.heading, self.section.lines
        if not self.lines:
            return (heading.end, heading.end, "") if heading else (0, 0, "")
        first, last = self.lines[0], self.lines[-1]
        above = next((each for each in lines[::-1] if each.end <= first.start), heading)
        below = next((each for each in lines if each.start >= last.end), None)
        if above and above is heading and not self.section.has_heading:
            return above.start, last.end, above.margin
        outer = above.margin if above else ""
        if len(outer) >= len(first.margin) or (below and len(below.margin) > len(outer)):
            return first.start, last.end, first.margin
        if not (above and above.opens_box):
            return first.start, last.end, outer
        title = above.text.partition('"')[2]
        if folded(title) in ("", '"', folded(self.name)):
            return above.start, last.end, outer
        return first.start, last.end, first.margin


def groups_in(sections: Iterable[EntrySection]) -> Iterator[list[StatBlock]]:
    """Yield the stat blocks of each shape. A shape never spans two of the book's top folders."""
    top_folders = ((posixpath.dirname(s.page.name).partition("/")[0], s) for s in sections)
    for inside in grouped(top_folders).values():
        yield from map(_stat_blocks, filter(None, _alike(inside)))


def _alike(sections: list[EntrySection]) -> Iterator[list[EntrySection]]:
    """Yield each group of sections that share most of their labels.

    The commonest and largest sets of labels are tried first, each as the seed of a group.
    """
    counts = Counter(key for section in sections for key in section.keys)
    common = {key for key, count in counts.items() if count >= FEWEST}
    left = {section: keys for section in sections if (keys := section.keys & common)}
    seeds = Counter(left.values())
    for seed in sorted(seeds, key=lambda keys: -seeds[keys] * len(keys) ** 2)[:_MOST_SEEDS]:
        core = _shared([keys for keys in left.values() if _has_most(keys, seed)], _CORE)
        members = [keys for keys in left.values() if _has_most(keys, core)]
        if len(members) < FEWEST or len(core) < 2:
            continue
        # A book may leave out every value that is the usual one, but never its main label.
        main, known = _shared(members, 0.9) - {KIND}, _shared(members, _KNOWN)
        found = [
            s
            for s, keys in left.items()
            if _has_most(keys, core) or (keys <= known and keys & main and s.has_values)
        ]
        yield found
        for section in found:
            del left[section]
    yield [section for section in left if section.opens_with_kind]


def _shared(key_sets: list[frozenset[str]], share: float) -> frozenset[str]:
    """Return the keys that at least this share of the sets have."""
    counts = Counter(key for keys in key_sets for key in keys)
    return frozenset(key for key, n in counts.items() if n >= max(2, share * len(key_sets)))


def _has_most(keys: frozenset[str], wanted: frozenset[str]) -> bool:
    return 2 * len(keys & wanted) > len(wanted)


def _stat_blocks(members: list[EntrySection]) -> list[StatBlock]:
    """Return each section's stat block. Of two with one name, the second stays as it is."""
    counts = Counter(key for section in members for key in section.keys)
    core, known = (_shared([each.keys for each in members], share) for share in (0.5, _KNOWN))
    headings = Counter(folded(section.words) for section in members)
    blocks: dict[str, StatBlock] = {}
    for section in members:
        # A heading that every entry has, such as "Statistics", names none of them.
        is_shared = 2 * headings[folded(section.words)] > len(members)
        named = section.parent if is_shared and section.parent else section
        lines = _block_lines(section.lines, core, known)
        block = StatBlock(section, named, lines, _pieces(section, lines, core, counts))
        keys = frozenset(piece.key for piece in block.pieces)
        if block.name and _has_most(keys, section.keys & core):
            blocks.setdefault(folded(block.name), block)
    return _with_usual_plurals(_with_inner_labels(list(blocks.values())))


def _block_lines(
    lines: list[SectionLine], core: frozenset[str], known: frozenset[str]
) -> list[SectionLine]:
    """Return the longest stretch of the shape's labels, with the lines that belong at its ends."""
    runs: list[list[int]] = []
    seen: set[str] = set()
    for at, line in enumerate(lines):
        if keys := {piece.key for piece in line.pieces} & core - seen:
            if not runs or not _fits_in_cells(lines[runs[-1][-1] + 1 : at], known):
                runs.append([])
            runs[-1].append(at)
            seen |= keys
    if not runs:
        return []
    run = max(runs, key=len)
    first, last = run[0], run[-1]
    while first and _belongs_to_block(lines[first - 1], lines[first].is_joined, known):
        first -= 1
    while last + 1 < len(lines) and _belongs_to_block(
        lines[last + 1], lines[last + 1].is_joined, known
    ):
        last += 1
    return lines[first : last + 1]


def _fits_in_cells(gap: list[SectionLine], known: frozenset[str]) -> bool:
    """Return whether the lines between two labels can go into cells, as no other table can."""
    firsts = [line.pieces[0] for line in gap if line.pieces]
    has_table = any(piece.form in TABLE_FORMS and piece.key not in known for piece in firsts)
    is_short = len(gap) - len(firsts) <= _LONGEST_GAP
    return is_short and not has_table and all(line.can_move for line in gap)


def _belongs_to_block(line: SectionLine, is_joined: bool, known: frozenset[str]) -> bool:
    if any(piece.key in known for piece in line.pieces) or line.is_rule:
        return True
    is_table = any(piece.form in TABLE_FORMS for piece in line.pieces)
    return is_joined and line.can_move and not (line.is_item or is_table)


def _pieces(
    section: EntrySection, lines: list[SectionLine], core: frozenset[str], counts: Counter[str]
) -> list[Piece]:
    """Return an entry's pieces, each with a key of its own. Prose is keyed by what follows it."""
    pieces: dict[str, Piece] = {}
    prose: list[str] = []
    for line in lines:
        labelled = _common_pieces(line.pieces, counts)
        is_own = len(labelled) == 1 and counts[labelled[0].key] == 1  # no other entry has it
        if not labelled or is_own or all(piece.key in pieces for piece in labelled):
            if not line.is_rule:
                prose.append(f"- {line.text}" if line.is_item else line.text)
            continue
        if prose and labelled[0].key in core:
            above = Piece(PieceForm.TEXT, "", "\n\n".join(prose), suffix=f"<{labelled[0].key}")
            labelled, prose = [above, *labelled], []
        for piece in labelled:
            while piece.key in pieces:
                piece = replace(piece, suffix=f"{piece.suffix}+")
            pieces[piece.key] = piece
    ending = [Piece(PieceForm.TEXT, "", "\n\n".join(prose), suffix="<")] if prose else []
    settings = [each for each in section.settings if each.key not in pieces]
    return [*settings, *pieces.values(), *ending]


def _common_pieces(pieces: list[Piece], counts: Counter[str]) -> list[Piece]:
    """Return a line's pieces, with each that is no repeated label joined to the text before it."""
    kept: list[Piece] = []
    others: list[Piece] = []
    for piece in pieces:
        if piece.form is not PieceForm.TEXT and (
            piece.form is not PieceForm.BARE or counts[piece.key] > 2
        ):
            kept.append(piece)
        elif kept and kept[-1].before and " " in kept[-1].value and not others:
            words = kept[-1].value + piece.separator + piece.text.replace("**", "")
            kept[-1] = replace(kept[-1], value=words)
        else:
            others.append(piece)
    if not kept or not others:
        return kept
    words = ", ".join(piece.text.replace("**", "") for piece in others)
    rest = Piece(PieceForm.TEXT, "", words, separator=others[0].separator or ", ", suffix=",")
    return [replace(kept[0], separator=""), *kept[1:], rest]


def _with_usual_plurals(blocks: list[StatBlock]) -> list[StatBlock]:
    """Give a rare `Component` the label `Components` that other entries have, and the reverse."""
    counts = Counter(piece.key for block in blocks for piece in block.pieces)
    usual = {piece.key: piece for block in blocks for piece in block.pieces}
    for block in blocks:
        keys = {piece.key for piece in block.pieces}
        for at, piece in enumerate(block.pieces):
            other = piece.key[:-1] if piece.key.endswith("s") else f"{piece.key}s"
            if counts[other] > counts[piece.key] and other not in keys:
                block.pieces[at] = replace(usual[other], value=piece.value)
                block.respelt.append((piece.label, usual[other].label))
    return blocks


def _with_inner_labels(blocks: list[StatBlock]) -> list[StatBlock]:
    """Take a value such as `STR 12, DEX 8` apart, if its label always has the same ones in it."""
    marked = (piece for block in blocks for piece in block.pieces if piece.form is PieceForm.MARKED)
    inner = grouped((piece.key, bare_pieces(piece.value)) for piece in marked)
    counts = {key: Counter(p.key for line in lines for p in line) for key, lines in inner.items()}
    steady = {
        key
        for key, labels in counts.items()
        if sum(n >= max(FEWEST, 0.9 * len(inner[key])) for name, n in labels.items() if name) > 2
    }
    for block in blocks:
        block.pieces = [
            each
            for piece in block.pieces
            for each in (_inside(piece, counts[piece.key]) if piece.key in steady else [piece])
        ]
    return blocks


def _inside(piece: Piece, counts: Counter[str]) -> list[Piece]:
    parts = _common_pieces(bare_pieces(piece.value), counts)
    if not parts or len({each.key for each in parts}) < len(parts):
        return [piece]
    first = replace(parts[0], before=piece.before + parts[0].before, separator=piece.separator)
    return [replace(each, suffix=f"{each.suffix}>{piece.key}") for each in (first, *parts[1:])]


def common_folder(blocks: list[StatBlock]) -> str:
    """Return the deepest folder that holds the page of every entry."""
    return posixpath.commonpath([posixpath.dirname(each.page.name) for each in blocks])

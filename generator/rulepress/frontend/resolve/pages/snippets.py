"""Finds and drafts snippets, which are Markdown files that are shown only where embedded."""

import posixpath
from bisect import bisect_left
from dataclasses import dataclass, field, replace
from functools import partial

from ....diagnostics import Code, Form, Refusal, Text, did_you_mean
from ....model import Anchor, Book, Excerpt, Prose
from ....model.display import folded
from ...source.files import folder_of
from ...source.folder import is_private
from ...source.front_matter import FrontMatter
from ..draft_marks import DraftHeading
from ..locals import Locals
from ..prose import draft
from .dead_links import ambiguous_link
from .drafts import heading_words
from .link_uses import record_name
from .outline import Asset, Outline
from .sections import Section, Sections


def find_snippets(outline: Outline, target: Text) -> list[Asset]:
    """Return the files that `![[_name]]` may mean. One beside the embed's own file comes first."""
    name = target.partition("#")[0].strip()
    if not any(part.startswith("_") for part in name.split("/")):
        return []
    file = name if name.lower().endswith(".md") else f"{name}.md"
    beside = outline.assets.get(posixpath.normpath(posixpath.join(folder_of(target.span), file)))
    found = [beside] if beside else outline.find_assets(file.lstrip("/"))
    return [each for each in found if is_private(each.name)]


def snippet_name(asset: Asset) -> str:
    return asset.name[: -len(".md")]


def with_repeats_marked(outline: Outline, book: Book) -> Book:
    """Return the book with each showing of a snippet but its first marked as a repeat."""
    seen: set[str] = set()

    def marked(prose: Prose) -> Prose:
        if not prose.has(Excerpt):
            return prose
        parts = list(prose.parts)
        for at, part in enumerate(parts):
            if isinstance(part, Excerpt) and not part.source:
                said = [e for e in part.prose.walk() if not isinstance(e, Anchor | Excerpt)]
                shown = repr(said)
                parts[at] = replace(part, prose=marked(part.prose), is_repeat=shown in seen)
                seen.add(shown)
        return Prose(tuple(parts))

    if not outline.snippet_files:
        return book
    return replace(book, pages=tuple(replace(p, prose=marked(p.prose)) for p in book.pages))


@dataclass
class Snippets:
    outline: Outline
    _files: dict[Asset, tuple[Text, FrontMatter]] = field(default_factory=dict)
    _drafts: dict[tuple[Asset, str], Sections] = field(default_factory=dict)
    _by_name: dict[Sections, dict[str, Section]] = field(default_factory=dict)

    def draft(self, found: list[Asset], target: Text, locals: Locals, above: str) -> Prose:
        """Return the snippet or its section, less a heading that repeats the one `above`."""
        if len(found) > 1:
            names = list(map(snippet_name, found))
            raise ambiguous_link(target, names, target.span, "give more of its path")
        record_name(self.outline.report, self.outline.symbol_of(found[0]), target, Form.LINK)
        sections, wanted = self._sections(found[0], target, locals), target.partition("#")[2]
        embedded = self.outline.snippet_sections.setdefault(found[0], set())
        if wanted.strip():
            section = self._section(sections, wanted.strip(), target)
            embedded.add(bisect_left(sections.all, section.start, key=lambda each: each.start))
            return sections.cut(section, with_heading=folded(self._words(section)) != folded(above))
        embedded.add(None)
        for first in sections.all[:1]:
            if above and folded(self._words(first)) == folded(above):
                return sections.without_heading(first)
        return sections.prose

    def _sections(self, asset: Asset, target: Text, locals: Locals) -> Sections:
        context, key = self.outline.context, (asset, repr(locals))
        if key not in self._drafts:
            if asset not in self._files:  # read once, so that a fault is not reported for each row
                self._files[asset] = context.markdown(asset.path)
            text, front = self._files[asset]
            if context.is_hidden(front):
                message = f"`{snippet_name(asset)}` is hidden, so it cannot be embedded"
                raise Refusal.of(Code.BAD_EMBED, target.span, message, "remove its `hidden: true`")
            self.outline.snippet_files.add(text.span.file)
            drafted = partial(draft, context, text, locals)
            self._drafts[key] = Sections(context.recall(("snippet", *key), (text, locals), drafted))
        return self._drafts[key]

    def _section(self, sections: Sections, wanted: str, target: Text) -> Section:
        if sections not in self._by_name:
            names = ((name, each) for each in reversed(sections.all) for name in self._names(each))
            self._by_name[sections] = {folded(name): each for name, each in names}
        # Obsidian names a heading by those above it too: `Camp#Food`.
        for name in (wanted, wanted.rpartition("#")[2]):
            if section := self._by_name[sections].get(folded(name)):
                return section
        message = f"there is no heading `{wanted}` in `{target.partition('#')[0]}`"
        hint = did_you_mean(wanted, map(self._words, sections.all), "it has {}")
        raise Refusal.of(Code.DEAD_ANCHOR, target.span, message, hint)

    def _names(self, section: Section) -> list[str]:
        own = section.mark.own_anchor if isinstance(section.mark, DraftHeading) else ""
        return [name for name in (self._words(section), own) if name]

    def _words(self, section: Section) -> str:
        mark = section.mark
        return heading_words(self.outline.context, mark) if isinstance(mark, DraftHeading) else ""

"""Traces a change back to the edit that it follows from."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from ..language import tree, types
from ..model import Constant, Definition, Record, RowRef, Rule, Table
from .dependencies import ANY_ROW, MEMBERS, Dependency, Tracer, formulas_in_play, reached_from
from .model import Change, ChangeKind, Subject
from .pairing import Pairing
from .words import printed

# The parts and facets that can change a result, as opposed to how it is worded.
_RESULT_PARTS = {"cell", "let", "gives", "outcome", "roll", "across", "input", "fact"}
_RESULT_FACETS = {"value", "result", "formula", "default", "range", "again", "max_depth"}


def affects_results(change: Change) -> bool:
    """Return whether the change can alter what a formula gives."""
    if change.field is None:
        return change.kind is not ChangeKind.RENAMED and change.subject.row is not None
    if change.kind is ChangeKind.RENAMED or any(step.facet for step in change.field.within):
        return False
    facet = change.field.facet
    is_main = not facet and change.field.part in _RESULT_PARTS
    return is_main or facet in _RESULT_FACETS or facet == "outcome_order"


class Causes:
    """An index of edits. A hidden one is traced through, but never given as a cause."""

    def __init__(
        self, pairing: Pairing, changes: Sequence[Change], is_public: Callable[[Change], bool]
    ) -> None:
        self._is_public = is_public
        self._tracer = Tracer(pairing.new)
        self._by_dependency: dict[Dependency, Change] = {}
        self._direct_causes: dict[int, Change | None] = {}
        self._pairing = pairing
        self._book = pairing.new
        self._by_id: dict[str, list[Change]] = {}
        self._by_row: dict[RowRef, list[Change]] = {}
        self._by_texts: dict[tuple[str, str], Change] = {}
        for change in changes:
            subject = change.subject
            if affects_results(change) and subject.sort in ("constant", "table", "rule", "record"):
                self._by_id.setdefault(subject.id, []).append(change)
            for read in self._dependencies_on(change):
                self._by_dependency.setdefault(read, change)
            if subject.row is not None:
                self._by_row.setdefault(RowRef(subject.id, subject.row), []).append(change)
            if change.old and change.new and not change.old.inserts:
                self._by_texts.setdefault((change.old.text, change.new.text), change)

    def traced(self, change: Change) -> Change:
        """Return the change with its first cause, unless that is an edit to its own subject."""
        root, step, seen = change, change, {id(change)}
        while (cause := self._direct_cause(step)) and id(cause) not in seen:
            step, root = cause, cause if self._is_public(cause) else root
            seen.add(id(cause))
        is_own = cause is not None or root.subject == change.subject
        return change if is_own else replace(change, cause=root.subject)

    def behind(self, definition: Definition) -> list[Subject | None]:
        """Return the edited subjects that a rule or a roll table reads. None is a hidden one."""
        given = types.innermost(definition.type) if isinstance(definition, Rule) else None
        is_record = isinstance(given, types.RecordType) and not given.is_result
        gives_rows = is_record or isinstance(given, types.RowType)
        changes = self._read_by(formulas_in_play(definition), whole_rows=gives_rows)
        causes = (
            self.traced(change).cause or (change.subject if self._is_public(change) else None)
            for change in changes
        )
        return [each for each in dict.fromkeys(causes) if not each or each.id != definition.id]

    def rows_taken(self, rule: Rule) -> Iterator[tuple[Subject, str, RowRef]]:
        """Yield each changed row that the rule may be given, with its cause and that input."""
        for input in rule.inputs:
            if isinstance(type := types.required(input.type), types.RowType):
                changes = self._read_by(formulas_in_play(rule), [type.table], whole_rows=False)
                for change in filter(self._is_public, changes):
                    subject = change.subject
                    if subject.id == type.table and subject.row is not None and change.field:
                        cause = self.traced(change).cause or subject
                        yield cause, input.name, RowRef(subject.id, subject.row)

    def _direct_cause(self, change: Change) -> Change | None:
        if id(change) not in self._direct_causes:
            others = (each for each in self._direct(change) if each is not change)
            self._direct_causes[id(change)] = next(others, None)
        return self._direct_causes[id(change)]

    def _direct(self, change: Change) -> Iterator[Change]:
        subject = change.subject
        yield from self._of_inserts(change)
        yield from self._of_record_field(change)
        if subject.sort not in ("constant", "table") or subject.id not in self._pairing.old_ids:
            return
        definition = self._book.definitions[subject.id]
        if isinstance(definition, Constant):
            if definition.formula and change.field and change.field.facet == "value":
                yield from self._among(self._tracer.of_formula(definition.formula))
        elif isinstance(definition, Table) and subject.row is not None:
            if change.field is None:
                yield from self._of_whole_row(definition, change)
            elif change.field.part == "cell":
                row = definition.by_key[subject.row]
                yield from self._among(self._tracer.of_cell(definition, row, change.field.name))

    def _of_inserts(self, change: Change) -> Iterator[Change]:
        """Yield the changes that prose follows, if only a `{{ }}` or a link's title differs."""
        old, new = change.old, change.new
        if old and new and old.frame == new.frame:
            for before, after in zip(old.inserts, new.inserts, strict=False):
                if (pair := (printed(before), printed(after))) in self._by_texts:
                    yield self._by_texts[pair]
                elif pair[0] != pair[1]:
                    yield from self._read_by([], after.uses, whole_rows=True)

    def _of_record_field(self, change: Change) -> Iterator[Change]:
        """Yield the changes to a record's definition that one field of a value follows."""
        for step in change.field.within[-1:] if change.field else ():
            record = self._book.definitions.get(step.record)
            if not isinstance(record, Record) or not change.new:
                return
            path = f"field.{step.name}"
            parts = [] if change.old else [Dependency(record.id, None, path)]
            if record.defaults.get(step.name, ...) == change.new.value:
                parts.append(Dependency(record.id, None, f"{path}.default"))
            for each in record.computed:
                if each.name == step.name and each.formula:
                    parts.append(Dependency(record.id, None, f"{path}.formula"))
                    parts += self._tracer.of_formula(each.formula)
            yield from self._among(parts)

    def _of_whole_row(self, table: Table, change: Change) -> Iterator[Change]:
        """Yield the changes to the rows that a derived row is made from."""
        key = str(change.subject.row)
        if change.subject.is_gone:
            was = self._pairing.old.table(self._pairing.old_ids[table.id])
            sources = self._pairing.renamed(was.sources_of(was.by_key[key]))
        else:
            sources = table.sources_of(table.by_key[key])
        found = [each for source in sources for each in self._by_row.get(source, [])]
        yield from sorted(found, key=lambda each: each.kind is not change.kind)

    def _among(self, parts: Iterable[Dependency]) -> Iterator[Change]:
        """Yield the changes to those parts. A member that came or went elsewhere is the last."""
        last = []
        for part in filter(self._by_dependency.__contains__, parts):
            if part.path == MEMBERS:
                last.append(self._by_dependency[part])
            else:
                yield self._by_dependency[part]
        yield from last

    def _dependencies_on(self, change: Change) -> Iterator[Dependency]:
        """Yield each way in which a formula can read what the change altered."""
        subject, field = change.subject, change.field
        id, row = subject.id, subject.row
        if row is None:
            is_new_field = field and field.part == "field" and change.kind is ChangeKind.ADDED
            if field and (affects_results(change) or is_new_field or field.facet == "row_order"):
                yield Dependency(id, None, field.path)
                is_gone = change.kind is ChangeKind.REMOVED and field.part != "column"
                if is_gone or field.facet.endswith("_order") or field.part in ("roll", "across"):
                    yield Dependency(id, None, MEMBERS)
            return
        if change.kind is ChangeKind.RENAMED:
            path = self._book.table(id).columns[0].name
        else:
            path = field.path if field and field.part == "cell" else ""
        if not subject.is_gone:
            yield Dependency(id, row, path)
        yield Dependency(id, ANY_ROW, path)
        if field is None and not path:
            yield Dependency(id, None, MEMBERS)

    def _read_by(
        self, formulas: list[tree.Expr], ids: Iterable[str] = (), *, whole_rows: bool
    ) -> Iterator[Change]:
        """Yield the changes to what the formulas name, and to what that names in turn."""
        reached = reached_from(self._book, [*tree.named_ids(formulas), *ids])
        formulas = [*formulas, *(formula for each in reached for formula in formulas_in_play(each))]
        nodes = [node for formula in formulas for node in tree.walk(formula)]
        fields = {node.name for node in nodes if isinstance(node, tree.Field)}
        for named in (each for each in reached if each.id in self._by_id):
            keys = _keys_read(named, nodes)
            columns = named.columns[1:] if isinstance(named, Table) and not whole_rows else ()
            unread = {each.name for each in columns} - fields
            for change in self._by_id[named.id]:
                field, row = change.field, change.subject.row
                if field and field.part in ("cell", "column") and field.name in unread:
                    continue
                inner = (step.name for step in (field.within if field else ()) if step.record)
                if not whole_rows and not fields.issuperset(inner):
                    continue
                if not keys or row is None or row in keys:
                    yield change
        yield from self._of_computed_fields(nodes, {each.id for each in reached})

    def _of_computed_fields(self, nodes: list[tree.Expr], named: set[str]) -> Iterator[Change]:
        """Yield the changes to the formulas of the fields read from records made elsewhere."""
        for node in (each for each in nodes if isinstance(each, tree.Field)):
            type = types.record_in(node.owner.type)
            if type and not type.is_result and type.id not in named:
                yield from self._among([Dependency(type.id, None, f"field.{node.name}.formula")])


def _keys_read(table: Definition, nodes: list[tree.Expr]) -> set[str]:
    """Return the rows that the nodes name outright, or nothing if they may read any."""
    keys = set()
    for node in nodes if isinstance(table, Table) and not table.by_range else ():
        match node:
            case tree.Lookup(_, table.id, tree.Literal(_, str(key))):
                keys.add(key)
            case tree.Lookup(_, table.id) | tree.AllRows(_, table.id):
                return set()
    return keys

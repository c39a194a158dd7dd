"""The keys that each part of a book may have. What their values mean is checked in `resolve`."""

from typing import Annotated, ClassVar, TypeAlias

from pydantic import Field, PlainValidator

from .nodes import Node, Scalar
from .validation import Shape

_AS_WRITTEN = PlainValidator(lambda value: value)
Key: TypeAlias = Annotated[Scalar, _AS_WRITTEN]
Written: TypeAlias = Annotated[Node, _AS_WRITTEN]


class TypedShape(Shape):
    """The long form of a type. The type alone is the short form."""

    short_form: ClassVar[str | None] = "type"

    type: Written | None = None
    title: Written | None = None
    unit: Written | None = None
    plural: Written | None = None
    signed: Written | None = None
    fractions: Written | None = None


class InputShape(TypedShape):
    noun = "an input"

    type: Written
    formerly: Written | None = None
    default: Written | None = None


class ColumnShape(TypedShape):
    noun = "a column"

    default: Written | None = None
    formula: Written | None = None
    footnote: Written | None = None
    average: Written | None = None
    roll: Written | None = None
    field: Written | None = None
    formerly: Written | None = None
    hidden: Written | None = None


class TableColumnShape(ColumnShape):
    group: Written | None = None


class FieldShape(ColumnShape):
    noun = "a field"


class FactShape(TypedShape):
    noun = "a fact"
    short_form = "value"

    value: Written


class DefinitionShape(Shape):
    title: Written | None = None
    text: Written | None = None
    aliases: Written | None = None
    formerly: Written | None = None
    hidden: Written | None = None


class ConstantShape(TypedShape, DefinitionShape):
    noun = "a constant"
    short_form = "value"

    value: Written | None = None
    formula: Written | None = None


class TermShape(DefinitionShape):
    noun = "a term"
    short_form = "text"

    autolink: Written | None = None


class RecordShape(DefinitionShape):
    noun = "a record"

    fields: dict[Key, FieldShape]


class AcrossShape(Shape):
    noun = "`across`"

    title: Written | None = None
    by: Written
    bands: list[Written]


class AgainShape(Shape):
    noun = "a row under `again`"
    short_form = "repeats"

    times: Written | None = None
    repeats: Written


class AmendShape(Shape):
    noun = "`amend`"

    add: Written | None = None
    change: dict[Key, Written] = {}
    remove: Written | None = None


class TableShape(DefinitionShape):
    noun = "a table"

    roll: Written | None = None
    inputs: dict[Key, InputShape] = {}
    columns: dict[Key, TableColumnShape] = {}
    rows: Written | None = None
    source: Written | None = None
    sheet: Written | None = None
    within: Written | None = None
    encoding: Written | None = None
    decimal: Written | None = None
    unused: Written | None = None
    without: Written | None = None
    derived_from: dict[Key, Written] = Field({}, alias="from")
    where: Written | None = None
    overrides: dict[Key, dict[Key, Written]] = {}
    page: Written | None = None
    card: Written | None = None
    layout: Written | None = None
    footnotes: Written | None = None
    across: AcrossShape | None = None
    weights: Written | None = None
    again: dict[Key, AgainShape] = {}
    lookup_only: Written | None = None
    chances: Written | None = None
    autolink: Written | None = None
    always: Written | None = None
    each_column: Written | None = None
    deck: Written | None = None
    filters: Written | None = None
    amend: AmendShape | None = None


class OutcomeShape(Shape):
    noun = "an outcome"
    short_form = "text"

    title: Written | None = None
    when: Written | None = None
    range: Written | None = None
    text: Written | None = None
    choose: Written | None = None
    formerly: Written | None = None
    gives: dict[Key, Written] = {}


class RequirementShape(Shape):
    noun = "a requirement"
    short_form = "that"

    that: Written
    text: Written


class ExampleShape(Shape):
    noun = "an example"

    text: Written | None = None
    given: dict[Key, Written] = {}
    rolls: Written | None = None
    expect: Written | None = None
    odds: dict[Key, Written] = {}


class ChartShape(Shape):
    noun = "a chart"
    short_form = "over"

    title: Written | None = None
    over: Written
    values: Written | None = None
    given: dict[Key, Written] = {}
    of: Written | None = None


class RuleShape(DefinitionShape):
    noun = "a rule"

    facts: dict[Key, FactShape] = {}
    inputs: dict[Key, InputShape] = {}
    requires: Written | None = None
    let: dict[Key, Written] = {}
    by: Written | None = None
    options: Written | None = None
    result: Written | None = None
    gives: dict[Key, Written] = {}
    outcomes: dict[Key, OutcomeShape] = {}
    max_depth: Written | None = None
    examples: list[Written] = []
    always: Written | None = None
    chart: Written | None = None
    card: Written | None = None


class PatternShape(Shape):
    noun = "a pattern"

    title: Written | None = None
    match: Written
    inputs: dict[Key, InputShape] = {}
    roll: Written | None = None
    always: Written | None = None


class DataFileShape(DefinitionShape):
    """A YAML file. Each definition is validated alone, so that a faulty one spoils no other."""

    noun = "a YAML file"

    draft_only: Written | None = None
    constants: dict[Key, Written] = {}
    records: dict[Key, Written] = {}
    tables: dict[Key, Written] = {}
    rules: dict[Key, Written] = {}
    terms: dict[Key, Written] = {}
    patterns: dict[Key, Written] = {}
    units: dict[Key, Written] = {}


class ColorsShape(Shape):
    noun = "`colors`"
    short_form = "primary"

    primary: Written | None = None
    accent: Written | None = None


class FontsShape(Shape):
    noun = "`fonts`"
    short_form = "text"

    text: Written | None = None
    headings: Written | None = None
    fallback: Written | None = None


class BookShape(Shape):
    noun = "book.yaml"

    title: Written
    description: Written | None = None
    language: Written | None = None
    labels: dict[Key, Written] = {}
    colors: ColorsShape | None = None
    logo: Written | None = None
    cover: Written | None = None
    fonts: FontsShape | None = None
    license: Written | None = None
    credit: Written | None = None
    nav: list[Written] = []
    not_in_nav: list[Written] = []
    accept: dict[Key, Written] = {}
    markdown: Written | None = None
    extends: Written | None = None
    uses: Written | None = None
    without: Written | None = None


SECTIONS: dict[str, type[DefinitionShape]] = {
    "constants": ConstantShape,
    "records": RecordShape,
    "tables": TableShape,
    "rules": RuleShape,
    "terms": TermShape,
}

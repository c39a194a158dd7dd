"""What an editor shows about each key. A shape also has the descriptions of its bases."""

from ...frontend.source import shapes
from ...frontend.source.validation import Shape

DESCRIPTIONS: dict[type[Shape], dict[str, str]] = {
    shapes.BookShape: {
        "title": "The book's name.",
        "description": "A line for the shelf of books and the contents page.",
        "language": "A language code, such as `de` or `pt-BR`.",
        "labels": "The site's own words, in the book's language.",
        "colors": "The book's colours on the site.",
        "fonts": "The fonts of the printed book.",
        "logo": "An image for the site's header.",
        "cover": "An image that stands for the book on the shelf.",
        "license": "The licence, for the foot of every page.",
        "credit": "Who made the book, for the foot of every page.",
        "nav": "Pages, folders and sections, in the order of the menu.",
    },
    shapes.FontsShape: {
        "text": "The font families of the text, in order of preference.",
        "headings": "The font families of headings.",
        "fallback": "Families for the characters that the others lack.",
    },
    shapes.ColorsShape: {
        "primary": "The main colour.",
        "accent": "The colour of highlights.",
    },
    shapes.DefinitionShape: {
        "title": "The heading that readers see.",
        "text": "Prose under the heading: Markdown, with `[[links]]` and `{{ formulas }}`.",
        "aliases": "Other names that links may use.",
        "formerly": "One old name or several, so that a change of name counts as a rename.",
        "hidden": "`true` keeps it off the site, except where it is embedded.",
    },
    shapes.DataFileShape: {
        "constants": "Named values, by id.",
        "records": "Types made of named fields, such as an attack, by id.",
        "tables": "Roll tables, look-ups and lists of things, by id.",
        "rules": "Inputs, dice and a result, by id.",
        "terms": "Named pieces of prose to link to or embed, by id.",
    },
    shapes.TypedShape: {
        "type": "Such as `int`, `text`, `2..10`, `[a, b]`, `optional dice`, a table or a record.",
        "title": "The label that readers see.",
        "unit": "Printed after the value.",
        "plural": "The unit's plural, or its forms by CLDR category: `{few: …, many: …}`.",
        "signed": "`true` prints 2 as +2.",
    },
    shapes.InputShape: {"default": "The value when none is given."},
    shapes.ColumnShape: {
        "default": "The value of a cell that is left out.",
        "formula": "Computes the cell from the row's others.",
        "footnote": "A note on the column's heading.",
        "average": "`true` prints the mean beside each cell's dice.",
        "field": "Where an entry or a JSON object holds the cell. `$body` is an entry's prose.",
        "hidden": "`true` keeps the column off the page.",
    },
    shapes.FieldShape: {
        "default": "The value of a field that is left out.",
        "formula": "Computes the field from the record's others.",
        "footnote": "A note on the field, printed where the record is shown.",
        "average": "`true` prints the mean beside the field's dice.",
        "hidden": "`true` keeps the field off the site.",
    },
    shapes.RecordShape: {"fields": "Each field's name and type. A value prints as the first."},
    shapes.FactShape: {"value": "The fact's value."},
    shapes.ConstantShape: {
        "value": "The value. With no `type`, it is typed by its look.",
        "formula": "Computes the value, in place of `value`.",
    },
    shapes.TableShape: {
        "roll": "The dice that pick a row, such as `2d6`; or several rolls, by name.",
        "inputs": "Names that the roll may use, with their types.",
        "columns": "Each column's name and type. The first is the row's key.",
        "rows": "A list of rows, or rows by range, such as `3-5`.",
        "source": "A CSV, TSV or XLSX file that holds the rows, or a folder of pages.",
        "sheet": "The workbook's sheet; otherwise its first.",
        "encoding": "The code page of a `source` that is not Unicode, such as `windows-1251`.",
        "unused": "A sheet's headers, or the keys of entries, that are left out on purpose.",
        "decimal": "The spreadsheet's decimal mark, where its cells leave that open.",
        "from": "Other tables by local name. Each combination of their rows makes a row.",
        "where": "A condition that keeps only some of the combinations.",
        "overrides": "Cells to change, by the row's computed key.",
        "page": "A Markdown file that makes a page for each row.",
        "card": "A Markdown file that lays out one row, which it knows as `row`.",
        "layout": "`cards` shows the table as cards, and not as a `grid`.",
        "footnotes": "Notes printed under the table.",
        "across": "A second axis, which picks the column.",
        "weights": "The column that holds each row's weight.",
        "again": "The rows that stand for more rolls, by range or first cell.",
        "lookup_only": "Ranges that the roll is not meant to reach.",
        "chances": "`false` leaves out each row's chance.",
        "filters": "The columns by which readers can narrow the table down.",
    },
    shapes.AcrossShape: {
        "title": "The label of the second axis.",
        "by": "The formula that picks the column.",
        "bands": "The range of each column.",
    },
    shapes.AgainShape: {
        "times": "How many more rolls; 2 if left out.",
        "repeats": "When a row comes up twice: `reroll`, `keep` or `ignore`.",
    },
    shapes.RuleShape: {
        "facts": "Fixed values, printed above the text and seen by the formulas.",
        "inputs": "What the rule needs to know, with the type of each.",
        "let": "Named steps, each worked out once, in order.",
        "result": "The formula for the answer.",
        "gives": "The result's fields, each with its default formula.",
        "outcomes": "Named cases. The first whose `when` holds applies.",
        "max_depth": "Lets the rule call itself, this many levels deep.",
        "examples": "Worked examples, which also run as tests.",
        "always": "Conditions that must hold for every input and every roll.",
        "chart": "One chart of the odds, or several.",
    },
    shapes.OutcomeShape: {
        "title": "The outcome's name for readers.",
        "when": "Its condition. Only the last outcome has none.",
        "text": "What happens.",
        "gives": "Formulas that replace the defaults under the rule's `gives`.",
    },
    shapes.ExampleShape: {
        "text": "A sentence for readers.",
        "given": "The inputs.",
        "rolls": "What each die shows, in order.",
        "expect": "The result, an outcome's name, or some fields.",
        "odds": "The exact chance of some outcomes or values, in place of `rolls` and `expect`.",
    },
    shapes.ChartShape: {
        "title": "The caption.",
        "over": "The input that gets a bar for each value.",
        "values": "Which of its values, as `0..10` or a list.",
        "given": "The other inputs.",
        "of": "A formula over `result`, to chart in its place.",
    },
}


def description_of(shape: type[Shape], key: str) -> str:
    own = (DESCRIPTIONS.get(base, {}).get(key) for base in shape.__mro__)
    return next(filter(None, own), "")

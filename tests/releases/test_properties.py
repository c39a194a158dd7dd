"""Whatever the book: it is read as it was written, and no single edit escapes the diff."""

from pathlib import Path
from string import Formatter
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulepress.errata import Pairing, compare
from rulepress.project.driver import Project
from rulepress.project.run import Run
from rulepress.releases import Edition, Version, write_release
from support.scratch import Scratch

# A project raises the recursion limit, which Hypothesis remarks on.
pytestmark = pytest.mark.filterwarnings("ignore:The recursion limit")

# Each blank is filled by the strategy that its name starts with.
FILES = {
    "book.yaml": "title: {word_book}\ndescription: {word_blurb}\ncredit: {word_credit}\n",
    "camp.md": (
        "# {word_heading}\n\n{mark_page}Rest{mark_page} for {word_page}.\n\n"
        "See [[{link_page}|this]].\n\n![{word_alt}](map.svg)\n\n![[gear where cost > {cut_embed}]]"
    ),
    "map.svg": "<svg><title>{word_image}</title></svg>",
    "_row.md": "{{{{ row }}}} is {word_template}.",
    "data.yaml": """
constants:
  reach: {{value: {number_value}, unit: {word_unit}, title: {word_constant}}}
  twice: {{formula: reach * 2 + {int_formula}}}
  burn: {dice_constant}
terms:
  prone: {{title: {word_term}, text: You are {word_text}.}}
tables:
  gear:
    page: _row.md
    footnotes: [{word_note}]
    columns:
      name: text
      cost: {{type: int, title: {word_column}, footnote: {word_footnote}, signed: {bool_signed}}}
      die: {{type: dice, average: {bool_average}}}
      tags: {{type: list of text, hidden: {bool_hidden}}}
      heavy: bool
    rows:
      - [Rope, 1, {dice_cell}, [{word_tag}], {bool_cell}]
      - [Pole, 2, d4, [], no]
      - [Extra {word_key}, 3, d4, [], no]
  kits:
    from: {{item: gear}}
    columns:
      name: {{formula: item.name + " kit"}}
      price: {{formula: item.cost + {int_derived}}}
    overrides: {{Pole kit: {{price: {int_override}}}}}
  sky:
    roll: d20 + {int_roll}
    rows:
      {range_sky} or less: Some {word_result}
      {range_sky_rest}+: "{{{{ {dice_rolled} }}}} days of sun"
rules:
  hit:
    text: Swing {word_rule}.
    facts: {{speed: {int_fact}}}
    inputs:
      skill: {{type: 0..{top_input}, default: {int_default}, title: {word_input}}}
    let: {{die: d20 + skill + {int_let}}}
    gives: {{damage: {int_gives}}}
    outcomes:
      success: {{when: die > {top_when}, text: {word_outcome}, gives: {{damage: {dice_gives}}}}}
      failure: {{title: {word_failure}}}
    always: [result.damage > -{top_always}]
  rest:
    result: {dice_result}
    examples: [{{text: {word_example}, rolls: [{int_example}], expect: 1}}]
""",
}
STRATEGIES = {
    "word": st.text("abzÉß森", min_size=1, max_size=5),
    "int": st.integers(0, 4),
    "top": st.integers(10, 19),
    "cut": st.integers(0, 2),
    "range": st.integers(6, 15),
    "number": st.sampled_from(["0", "1", "-3", "0.25", "1/3", "1000"]),
    "dice": st.sampled_from(["d4", "2d6", "d8+1", "4d6kh3", "d6!", "2dF", "d%"]),
    "bool": st.sampled_from(["true", "false"]),
    "mark": st.sampled_from(["", "*", "**", "`"]),
    "link": st.sampled_from(["gear", "gear#Rope", "gear#Pole", "hit", "data"]),
}
BLANKS = {
    name: STRATEGIES[name.partition("_")[0]]
    for text in FILES.values()
    for _, name, _, _ in Formatter().parse(text)
    if name and name != "range_sky_rest"
}
books = st.fixed_dictionaries(BLANKS)


def written(folder, blanks):
    rest = blanks["range_sky"] + 1
    files = {name: text.format(**blanks, range_sky_rest=rest) for name, text in FILES.items()}
    return Scratch(Path(folder)).write(files)


@settings(max_examples=15, deadline=None, derandomize=True)
@given(books)
def test_writing_and_reading_gives_the_same_book(blanks):
    with TemporaryDirectory() as folder:
        root = written(folder, blanks).root
        draft = Project(root, Run()).edition("demo")
        write_release(Edition(draft.book, draft.files, Version.read("1")), root / "rules_src/demo")
        reopened = Project(root, Run()).edition("demo", "1").book
    assert reopened == draft.book
    assert compare(Pairing(reopened, draft.book)) == []


@pytest.mark.parametrize("name", BLANKS)
@settings(max_examples=2, deadline=None, derandomize=True)
@given(books, st.data())
def test_any_single_edit_appears_in_the_diff(name, blanks, data):
    other = data.draw(BLANKS[name].filter(lambda value: value != blanks[name]))
    with TemporaryDirectory() as folder:
        old, new = (written(folder, each).book() for each in (blanks, {**blanks, name: other}))
    assert compare(Pairing(old, new))

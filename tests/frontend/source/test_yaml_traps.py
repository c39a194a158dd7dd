"""What YAML would misread gets one error, and a hint that says what to type."""

import pytest

from support.marked import assert_faults

TEXTS_THAT_NEED_QUOTES = [
    "On a hit: push",
    "It ends with:",
    "*Bold* words",
    "**Bold**: words",
    "&c. and more",
    "!Danger now",
    "![[prone]]",
    "@Missing file",
    "`code` here",
    "% of it",
    "> quoted",
    "-",
    "- a",
    "[[prone]]",
    "[[prone]] and more",
    "[see](data.md)",
    "{{ 1 }}",
    "{{ 1 }} days",
]


@pytest.mark.parametrize("text", TEXTS_THAT_NEED_QUOTES)
def test_text_that_needs_quotes(project, text):
    assert_faults(
        project, f'terms:\n  prone:\n    text: «needs-quotes: "{text}"»{text}\n    title: Prone\n'
    )


@pytest.mark.parametrize(
    "row",
    [
        '«needs-quotes: "b: c"»b: c',
        '«needs-quotes: "[[omens]]"»[[omens]]',
        '«needs-quotes: "see [[omens]]"»see [[omens]]',
        '«needs-quotes: "{{ d6 }} days"»{{ d6 }} days',
        '«needs-quotes: "*b*"»*b*',
        '«split-by-comma: "1,000 gp"»1,000 gp',
        '«split-by-comma: "max(0, x)"»max(0, x)',
        "«split-by-comma»“Run, fools”",
        "table «cut-by-comment: quotes»#3",
        '«yaml-syntax: never closed»"b',
        "«yaml-syntax: empty cell»",
    ],
)
def test_a_trap_inside_brackets(project, row):
    assert_faults(project, f"tables:\n  omens:\n    roll: d3\n    rows: [a, {row}, c]\n")


@pytest.mark.parametrize(
    "rows",
    [
        '{1-2: «split-by-comma: "Crows, black"»Crows, black, 3-4: Fog}',
        '{«split-by-comma: "1, 4"»1, 4: Crows, 2-3: Fog}',
        "{«yaml-syntax: `1-2: Crows`»1-2:Crows, 3-4: Fog}",
        "{1-2: «needs-quotes»Crows 3-4: Fog}",
    ],
)
def test_a_trap_inside_braces(project, rows):
    assert_faults(project, f"tables:\n  omens:\n    roll: d4\n    rows: {rows}\n")


@pytest.mark.parametrize(
    "yaml",
    [
        """text: «needs-quotes: '"Hi" he said'»"Hi" he said""",
        """text: «needs-quotes: "it's"»'it's'""",
        r"""text: «needs-quotes: 'a\d'»"a\d" """,
        "text: «yaml-syntax: never closed»'Tis the season\ntitle: Winter",
        'title: «yaml-syntax: never closed»"Camp\naliases: [rest]\ntext: "Sleep."',
        'title: «yaml-syntax: never closed»"Camp\naliases: [rest]\ntext: a " " b',
        "text: «cut-by-comment»#1 fan",
        "text: One line\n  and on a hit«needs-quotes: `|`»: push",
        'rules:\n  first:\n    result: «needs-quotes: "[1, 2][0]"»[1, 2][0]',
        "rules:\n  hit:\n    inputs: {«yaml-syntax: `skill: int`»skill:int}\n    result: skill",
        "rules:\n  hit:\n    inputs: {a: «needs-quotes»int b: int}\n    result: a + b",
        "title: Camp\n---\n«yaml-syntax: second document»text: Sleep.",
        "title: Ca«yaml-syntax: invisible»\x0cmp",
        "«yaml-syntax: merge»<<<<<<< HEAD\ntitle: a\n=======\ntitle: b\n>>>>>>> other",
        "«yaml-syntax: Markdown»```yaml\ntitle: Camp\n```",
    ],
)
def test_other_traps(project, yaml):
    assert_faults(project, yaml)


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("Hit # a comment", "Hit"),
        ("Hit  #3", "Hit"),
        ('"Table #3"', "Table #3"),
        ("At 1:30, or C#", "At 1:30, or C#"),
        ("Pasted\u2028from Word", "Pasted from Word"),
        ("Hit\n\t# a comment after a tab", "Hit"),
    ],
)
def test_what_only_looks_like_a_trap(project, written, read):
    assert project.data(f"title: {written}\n").book().pages[0].title == read


def test_aliases_and_merges_work(project):
    project.data("""
        constants:
          torch: &light {value: 1, unit: hour}
          candle: {<<: *light, value: 4}
    """)
    candle = project.book().definitions["candle"]
    assert (candle.value, candle.format.unit) == (4, "hour")


@pytest.mark.parametrize(
    "text",
    [
        '"😀 \\"a\\" \\u00e9 [[«dead-link»nowhere]]"',
        "'It''s [[«dead-link»nowhere]]'",
        "One\n  two [[«dead-link»nowhere]]",
        ">  # folded\n  One\n\n  two [[«dead-link»nowhere]]",
        "|-\n  One\n    two [[«dead-link»nowhere]]",
    ],
)
def test_a_place_inside_a_scalar_is_exact(project, text):
    assert_faults(project, f"text: {text}\n")


def test_a_quoted_text_of_several_lines_is_not_blamed_for_faults_below_it(project):
    yaml = """
        terms:
          a:
            text:
              "One: two
              three: four"
          b: «needs-quotes»"Run," he said
          c: «needs-quotes»Note: x
          d:
            text: "x
              y"
          e: «needs-quotes»"Hide," she said
        """
    assert_faults(project, yaml)

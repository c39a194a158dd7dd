"""What a table may list under `filters`."""

import pytest

TABLE = """
    tables:
      beasts:
        columns:
          name: text
          cr: {type: number, title: Challenge}
          kind: [beast, undead]
          secret: {type: text, hidden: true}
          lore: text
        rows:
          - [Wolf, 1/4, beast, shy, LORE]
          - [Ghoul, 1, undead, lonely, LORE]
        filters: FILTERS
""".replace("LORE", "It is told of in every inn from the marshes to the sea. " * 2)


def with_filters(project, filters):
    return project.data(TABLE.replace("FILTERS", filters))


@pytest.mark.parametrize(("written", "names"), [("[kind, cr]", ("kind", "cr")), ("cr", ("cr",))])
def test_filters_keep_their_written_order(project, written, names):
    assert with_filters(project, written).book().table("beasts").filters == names


@pytest.mark.parametrize(
    ("written", "code", "words"),
    [
        ("[cr, knid]", "unknown-name", "did you mean `kind`?"),
        ("[Challenge]", "unknown-name", "did you mean `cr`?"),
        ("cr, kind", "unknown-name", "`filters: [cr, kind]`"),
        ("[secret]", "conflicting-keys", "hidden column"),
        ("[lore]", "wrong-type", "whole sentences"),
        ("[cr, cr]", "repeated-key", "twice"),
        ("[[cr, kind], cr]", "wrong-shape", "a column's name"),
    ],
)
def test_a_mistake_is_explained_once_at_its_line(project, written, code, words):
    (fault,) = with_filters(project, written).diagnostics()
    assert (fault.code, fault.span.line) == (code, 12)
    assert words in " ".join([fault.message, *fault.hints])


def test_a_table_with_two_axes_has_no_filters(project):
    project.data("""
        tables:
          weather:
            roll: d2
            across: {by: d2, bands: [1, 2]}
            rows: {1: [Rain, Snow], 2: [Sun, Fog]}
            filters: [result]
    """)
    (fault,) = project.diagnostics()
    assert (fault.code, fault.span.line) == ("conflicting-keys", 6)


def test_errata_tell_of_a_new_filter(project):
    with_filters(project, "[kind]").release("1.0.0")
    with_filters(project, "[kind, cr]")
    assert "Kind, Challenge" in project.run("diff", "1.0.0").output

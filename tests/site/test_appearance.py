"""A book's colours, logo and cover, and how its values and examples are set."""

import pytest

LOOK = 'title: Demo\ncolors: "#036"\nlogo: _art/my logo.svg\ncover: cover.png'


def test_a_release_keeps_its_colours_logo_and_cover(project):
    project.write({"book.yaml": LOOK, "_art/my logo.svg": "<svg/>", "cover.png": b"first"})
    project.release("1.0")
    project.write({"book.yaml": "title: Demo", "cover.png": b"second"})
    site = project.write({"book.yaml": "title: Other"}, book="other").build()
    page = site.page("demo/1.0")
    assert "--rp-primary: #003366" in page.one("head").one("style").text
    logo = "_art/my%20logo.svg"  # in the header, and in the menu of a phone
    assert [each["src"] for each in page.all("img")] == [logo, logo, "cover.png"]
    assert site.article("").one("img")["src"] == "demo/latest/cover.png"
    assert (site.folder / "demo/latest/cover.png").read_bytes() == b"first"
    assert site.page("demo/draft").all("img") == []
    assert site.faults() == []


@pytest.mark.parametrize(
    "setting",
    [
        "colors: {primary: 'red}body{display:none'}",
        "colors: #003366",
        "colours: '#036'",
        "logo: gone.png",
        "logo: ../../outside.png",
        "cover: https://example.org/a.png",
        "cover: book.yaml",
        "cover: [a.png]",
    ],
)
def test_a_bad_setting_is_one_error_at_its_line(project, setting):
    (error,) = project.write({"book.yaml": f"title: Demo\n{setting}\n"}).diagnostics()
    assert (error.span.file.name, error.span.line) == ("rules_src/demo/book.yaml", 2)
    assert error.hints


def test_examples_name_their_dice_and_a_chart_keeps_the_classic_colours(project):
    project.data("""
        rules:
          hurt:
            result: 2d8 + d4
            examples: [{rolls: [3, 4, 2], expect: 9}]
          act:
            inputs: {skill: 0..1}
            let: {total: d6 + skill}
            outcomes:
              failure: {when: total < 3}
              success: {when: total > 4}
              partial: At a cost.
            chart: skill
        """)
    article = project.build().article("demo/draft/data")
    assert article.one(".rp-examples").texts(".rp-pair") == ["2d8 3 4", "d4 2", "Result 9"]
    assert [(each.text, each["class"]) for each in article.one(".rp-legend").all("span")] == [
        ("Failure", "rp-series--bad"),
        ("Success", "rp-series--good"),
        ("Partial", "rp-series--1"),
    ]


def test_a_sign_is_passed_on_only_to_what_is_still_a_bonus(project):
    project.data("""
        constants:
          base: 10
        tables:
          armour:
            columns:
              name: text
              bonus: {type: int, signed: true}
              magic: {formula: bonus + 1}
              score: {formula: base + bonus}
              stated: {type: int, formula: bonus + 1}
            rows: [[Mail, 2]]
        """)
    assert project.build().article("demo/draft/data").texts("td") == ["+2", "+3", "12", "3"]


def test_a_number_is_kept_with_its_unit_except_where_only_text_may_stand(project):
    page = "{{ reach }} ![{{ reach }}](a.png)"
    project.data("constants: {reach: {value: 5, unit: ft}}").write({"a.md": page, "a.png": b""})
    article = project.build().article("demo/draft/a")
    assert article.texts(".rp-amount") == [article.one("img")["alt"]] == ["5 ft"]

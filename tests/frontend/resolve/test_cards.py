"""A book's own card: its loops and conditions, and their mistakes."""

import pytest

from rulepress.frontend.resolve.cards import MAX_NESTING, MAX_REPEATS
from rulepress.model.display import plain
from support.marked import assert_faults

TABLE = """
tables:
  beasts:
    card: _beast.md
    layout: cards
    columns:
      name: text
      hp: int
      reach: {type: list of int, unit: ft}
      lair: optional text
      tricks: optional list of text
    rows:
      - [Wolf, 7, [5, 10], ~, [howl, track]]
      - [Ghoul, 22, [], "{% if %} <script>barrows"]
""".replace("~", '""')


def cards(project, card):
    project.data(TABLE.replace("<script>", "")).write({"_beast.md": card.encode()})
    return [plain(row.card).strip() for row in project.book().table("beasts").rows]


@pytest.mark.parametrize(
    ("card", "wolf", "ghoul"),
    [
        ("{% for r in row.reach %}({{ r }}){% endfor %}", "(5 ft)(10 ft)", ""),
        ("{% for t in row.tricks %}{{ t }}!{% endfor %}", "howl!track!", ""),
        ("{% if row.hp > 20 %}a{% elif row.hp > 5 %}b{% else %}c{% endif %}", "b", "a"),
        ("{%if row.lair is none%}-{%else%}{{ row.lair + '!' }}{%endif%}", "-", "{% if %} barrows!"),
        (
            "{% for a in row.reach %}{% for b in row.reach %}{% if a < b %}{{ b - a }}"
            "{% endif %}{% endfor %}{% endfor %}",
            "5 ft",
            "",
        ),
        ("{% for b in beasts %}{% if b != row %}{{ b }}{% endif %}{% endfor %}", "Ghoul", "Wolf"),
        ("# {{ row.name }}\n\n{{ row.hp }}", "7", "22"),
        ("`{% if x %}` <!-- {% if %} -->", "`{% if x %}`", "`{% if x %}`"),
    ],
)
def test_blocks_repeat_and_choose(project, card, wolf, ghoul):
    assert cards(project, card) == [wolf, ghoul]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "  \n"])
def test_a_line_of_tags_vanishes_so_that_a_table_stays_whole(project, line_end):
    lines = ["{% for r in row.reach %}", "      {% if r > 0 %}", "| {{ r }} |"]
    card = "| Reach |\n|---|\n" + line_end.join([*lines, "\t{% endif %} {% endfor %}", "| end |"])
    project.data(TABLE).write({"_beast.md": card.encode()})
    article = project.build().article("demo/draft/data")
    assert [each.texts("td") for each in article.all(".rp-card")] == [
        ["5 ft", "10 ft", "end"],
        ["end"],
    ]


def test_text_in_a_card_stays_text(project):
    project.data(TABLE).write({"_beast.md": "{{ row.lair }}"})
    ghoul = project.build().article("demo/draft/data").all(".rp-card")[1]
    assert ghoul.text == "Ghoul {% if %} <script>barrows"


@pytest.mark.parametrize(
    "card",
    [
        "«bad-block: {% endif %}»{% if row.hp > 1 %}a",
        "a«bad-block: no `for` before it»{% endfor %}",
        "{% if true %}\n{% for r in row.reach %}\n«bad-block: on line 2»{% endif %}",
        "{% if true %}a«bad-block: `endif`»{% endiff %}",
        "«bad-block: one of»{% set x = 1 %}",
        "{% if true %}a«bad-block: `elif`»{% else if false %}b{% endif %}",
        "{% if true %}a{% else %}b«bad-block: last part»{% elif false %}c{% endif %}",
        "«bad-block: for attack in»{% for row.reach %}{% endfor %}",
        "«bad-block: no condition»{% if %}{% endif %}",
        "[[beasts|«bad-block: inside a link»{% if true %}a{% endif %}]]",
        "«unclosed-mark: %}»{% if true }a",
        "{% if «wrong-type: `row.lair is not none`»row.lair %}a{% endif %}",
        "{% if «wrong-type: `len(row.reach) > 0`»row.reach %}a{% endif %}",
        "{% for n in «wrong-type: a list»row.hp %}{{ n }}{% endfor %}",
        "{% for «repeated-id»row in row.reach %}{% endfor %}",
        "{% if «cannot-roll-here»d6 > 3 %}a{% endif %}",
        "{% if false %}\n{% if true %}\n{{ row.«unknown-name: `hp`»hpp }}\n{% endif %}{% endif %}",
        "{% for r in row.reach %}{% endfor %}{{ «unknown-name»r }}",
        "{{ «formula-failed: for Wolf»1 / (row.hp - 7) }}",
        "![[«bad-embed: only snippets»beasts]]",
        "![[«dead-link»_lost]]",
        "«foreign-mark: <!--»{# too strong? #}",
        "{{ «unknown-name: `row.hp`»hp }}",
        "[[«dead-link: text cell»{{ row.lair }}]]",
        "![](«dead-link: text cell»{{row.name}}.png)",
        "{% for r in row.reach %}«bad-block: `endfor`»{% end %}",
        "{% if true %}«bad-block: a plain»{%- endif %}",
        "{% if true %}" * MAX_NESTING + "«limit»{% if true %}",
        "{% for a in range(3) %}{% for b in «limit»range(1, "
        f"{MAX_REPEATS * 2 // 3}) %}}{{% endfor %}}{{% endfor %}}",
    ],
)
def test_a_mistake_is_explained_once_at_its_line(project, card):
    assert_faults(project, {"data.yaml": TABLE.replace("<script>", ""), "_beast.md": card})


def test_a_card_that_prints_an_entrys_prose_is_not_followed_by_it(project):
    project.data("""
        tables:
          spells:
            source: spells/
            card: _spell.md
            columns: {name: text, effect: {type: text, field: $body}}
        """)
    project.write({"_spell.md": "{{ row.effect }} Once a day.", "spells/light.md": "It glows."})
    article = project.build("--strict").article("demo/draft/spells/light")
    assert article.texts("p") == ["It glows. Once a day."]


def test_a_snippet_in_a_card_sees_the_row_and_the_loop(project):
    project.write({"_reach.md": "{{ row.name }} at {{ r }}![[_stop]]", "_stop.md": "."})
    card = "{% for r in row.reach %}![[_reach]]{% endfor %}"
    assert cards(project, card) == ["Wolf at 5 ft.Wolf at 10 ft.", ""]
    assert_faults(project, {"_stop.md": "![[«cycle»_stop]]"})

"""Hovers and the values beside formulas. The odds are counted by hand."""

import pytest
from lsprotocol import types

from support.editor import position_after


def hover(editor, place):
    answer = editor.ask(types.TEXT_DOCUMENT_HOVER, types.HoverParams(**place))
    return answer and " ".join(answer.contents.value.split())


@pytest.mark.parametrize(
    ("typed", "wanted"),
    [
        ('{{ weapons["Axe"].res‸ale }}', ['`weapons["Axe"].resale` = **5 gp**', "`price // 2`"]),
        ("{{ purse ‸+ 34 }}", ["`purse + 34` = **1,234 gp**"]),
        ("{{ pu‸rse + 34 }}", ["**Purse** (constant)", "**1,200 gp**"]),
        ('{{ weapons["Axe"].dam‸age }}', ["= **2d6**", "From 2 to 12", "7 16.7% 58.3%"]),
        ("{{ chance(2d‸6 >= 10) }}", ["`2d6 >= 10`", "True **16.7%** of the time"]),
        ("{{ cha‸nce(d4 == 1) }}", ["= **25%**", "the exact chance"]),
        ('{{ mean(str‸ike("Axe", "bold")) }}', ["From 3 to 13, and **8** on average"]),
        ("{{ mean(bi‸te) }}", ["**d4+1**", "From 2 to 5, and **3.5**", "4 25% 50%"]),
        ('{{ weapons["🗡 Da‸gger"].price }}', ["(row of Weapons)", "- Price: 3 gp"]),
        ("{{ [x‸ for x in [1, 2]] }}", ["`x`: a whole number"]),
        ("It deals 3d‸6 + 2 damage.", ["From 5 to 20, and **12.5** on average", "20 0.5% 0.5%"]),
        ("Roll d1‸00.", ["1 to 5 5% 100%", "96 to 100 5% 5%"]),
        ("Roll d‸6!.", ["From 1 up, and **4.2** on average", "7 2.8% 16.7%", "or more"]),
        ("{{ sorted(po‸ol(40d20)) }}", ["too long to work out here"]),
        ("[[mor‸ale]]", ["stands 58.3%", "flees 41.7%"]),
        ("[[weather#Su‸n]]", ["Rolled on 1-4: 66.7%"]),
        ("[[wea‸pons]]", ["3 rows", "- `size`: light or heavy"]),
        ("[[co‸ver]]", ["**Cover** (term) A wall or a tree."]),
        ("[[making c‸amp]]", ["**Making Camp** (page) Rest."]),
        ("[[making camp#Fo‸od]]", ["**Food** (section of Making Camp) Eat."]),
    ],
)
def test_prose_says_what_it_comes_to(editor, armoury, typed, wanted):
    said = hover(editor, editor.type(armoury / "index.md", f"# Rules\r\n\r\n🎲 {typed}\r\n"))
    assert [words for words in wanted if words not in said] == [], said


@pytest.mark.parametrize(
    ("file", "words", "wanted"),
    [
        ("gear.yaml", "Dagger, d‸4", "From 1 to 4, and **2.5** on average"),
        ("gear.yaml", "heavy, 1‸0]", "`price`, Price: a whole number"),
        ("gear.yaml", "if st‸ance", "`stance`, input of Strike: bold or wary"),
        ("gear.yaml", "st‸ance: {", "If left out, it is wary."),
        ("gear.yaml", "b‸y: 2d6", "roll"),
        ("gear.yaml", "by: 2d‸6", "From 2 to 12"),
        ("guards.csv", "Olaf,A‸xe", "**Axe** (row of Weapons) - Damage: 2d6"),
    ],
)
def test_data_says_what_it_is(editor, armoury, file, words, wanted):
    assert wanted in hover(editor, editor.point(armoury / file, words))


@pytest.mark.parametrize("typed", ["Plain wo‸rds", "{{ 1 +‸ }}", "{{ noth‸ing }}", "[[noth‸ing]]"])
def test_there_may_be_nothing_to_say(editor, armoury, typed):
    assert hover(editor, editor.type(armoury / "index.md", typed)) is None


def test_a_books_text_stays_text(editor, project, book):
    project.write({"a.yaml": "constants:\n  motto: '![x](http://example.org/x.png) <b>'\n"})
    said = hover(editor, editor.type(book / "index.md", "{{ mot‸to }}"))
    assert r"!\[x\](http://example.org/x.png) \<b\>" in said


def test_each_formula_has_its_value_beside_it(editor, armoury):
    path = armoury / "beasts/Wolf.md"
    before = editor.text_of(path) + "🐺 {{ row.hp * 10 }}"
    text = before + " `{{ purse }}` {{ 2d6 }} {{ slip }} {{ d6 > 3 }}\n\n{{ purse }}"
    document = editor.type(path, text)["text_document"]
    params = types.InlayHintParams(
        document, types.Range(types.Position(0, 0), position_after(text))
    )
    hints = editor.ask(types.TEXT_DOCUMENT_INLAY_HINT, params)
    assert [(each.position, each.label) for each in hints] == [
        (position_after(before), "= 70"),
        (position_after(text), "= 1,200 gp"),
    ]

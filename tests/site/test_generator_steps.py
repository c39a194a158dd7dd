"""A generator where no script runs: its steps in words, and its card to write on."""

import json

import pytest
from pypdf import PdfReader

from rulepress.model import Visibility
from rulepress.model.labels import ENGLISH
from rulepress.releases import Edition
from rulepress.site.render.standalone import Standalone
from support.scratch import Scratch
from support.translating import translate

DATA = """
constants:
  secret: {value: 3, hidden: true}
tables:
  kit: {columns: {name: text}, rows: [[rope], [lamp], [chalk]]}
  moods: {roll: d6, rows: {1-3: Grim, 4-5: Wry, 6: Merry}}
  omens: {deck: true, rows: {2x: Crow, 1x: Owl}}
rules:
  hero:
    card: _hero.md
    let: {might: 3d6, wits: 3d6}
    gives:
      load: might * 10
      gear: draw(kit, 2)
      tempers: draw(moods, 2 if wits > 9 else 1)
      fate: draw(omens, 2)
      friends: "[moods() for each in range(d4)]"
      scars: "[d8 for each in range(secret)]"
    examples:
      - {rolls: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1], expect: {load: 30}}
"""
CARD = """
Carries {{ result.load }} [[kit|things]].

{% for item in result.gear %}
- Item {{ item }}
{% endfor %}
"""


@pytest.fixture(scope="module")
def scratch(tmp_path_factory):
    return Scratch(tmp_path_factory.mktemp("steps")).data(DATA).write({"_hero.md": CARD})


@pytest.fixture(scope="module")
def site(scratch):
    return translate(scratch, {"Might": "Kraft", "Load": "Last"}).build()


def test_each_step_says_where_it_comes_from_and_gives_no_hidden_number(site):
    assert site.article("demo/draft/data").one(".rp-generator-steps").texts("li") == [
        "Might, Wits each from a roll of 3d6",
        "Load from Might",
        "Gear from 2 × a random pick from Kit without repeats",
        "Tempers from a roll on Moods without repeats, depending on Wits",
        "Fate from 2 × a card from Omens",
        "Friends from a roll of d4, a roll on Moods",
        "Scars from a roll of d8",
    ]


def test_a_translation_names_the_parts_in_its_language(site):
    steps = site.article("demo/de/draft/data").one(".rp-generator-steps")
    assert steps.texts("li")[1] == "Last aus Kraft"
    catalogue = (site.folder / "demo/de/draft/assets/play/catalogue.json").read_bytes()
    (card,) = (each["card"] for each in json.loads(catalogue) if "card" in each)
    assert card["parts"][0]["title"] == "Kraft"


def test_the_pdf_has_the_steps_and_a_card_to_write_on(scratch):
    scratch.run("export", "pdf", "--out", str(file := scratch.root / "book.pdf"))
    text = " ".join(" ".join(page.extract_text() for page in PdfReader(file).pages).split())
    assert "Load from Might" in text
    assert "Carries ________ things" in text
    assert (text.count("Item ________"), "result" in text) == (3, False)


def test_the_json_has_the_card_with_its_blanks(scratch):
    scratch.run("export", "json", "--out", str(file := scratch.root / "book.json"))
    (rule,) = json.loads(file.read_bytes())["rules"]
    assert rule["card"] == (
        "Carries {{ result.load }} [things](data/#kit).\n\n"
        "{% for item in result.gear %}- Item {{ item }}\n{% endfor %}"
    )


def test_the_book_is_searched_for_what_it_hides_only_once(project, monkeypatch):
    rules = (f"g{n}: {{card: _card.md, result: '[d6 for each in range(size)]'}}" for n in range(3))
    project.data(f"constants: {{size: 2}}\nrules: {{{', '.join(rules)}}}")
    book, searches, search = project.write({"_card.md": "Hi."}).book(), [], Visibility.__init__
    monkeypatch.setattr(Visibility, "__init__", lambda *given: searches.append(search(*given)))
    html = Standalone(Edition(book, {}), ENGLISH, lambda _: None).page(book.page_at["data"])
    assert (html.count("2 × a roll of d6"), len(searches)) == (3, 1)

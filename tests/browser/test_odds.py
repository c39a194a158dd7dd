"""The chances under a rule's form, on a phone. The exact odds in Python are the oracle."""

import json
import re
from fractions import Fraction

import pytest
from playwright.sync_api import expect

from rulepress.diagnostics import Report
from rulepress.model.display import percent
from rulepress.project.questions import Question, odds_of
from support.browsing import form_of, no_network, opened, save_offline, violations
from support.scratch import Scratch

EXACT = [
    "2d6 + 1",
    "4d6kh3",
    "2d20kl1 >= 11",
    "3d4r1",
    "d66 % 7",
    "4dF",
    "min(2d4!, 12)",
    "min(d4r1!, 9)",
    "min(d2!kh2, 4)",
    "count(f >= 8 for f in pool(7d10))",
    "(d3)d4",
    "die([1, 1, 5]) / 2",
    "mood().name",
    "pick([1, 2, 2, 9])",
    "sum(card.worth for card in draw(cards, 3))",
    "count(each.name == 'Calm' for each in draw(mood, 2))",
    "loot().name",
    "dying(1, 1)",
]
RULES = """
    tables:
      mood: {roll: 2d3, columns: {name: text}, rows: {2-3: Calm, 4: Wary, 5-6: Angry}}
      loot:
        roll: d100
        columns: {name: text}
        rows: {1-50: Dust, 51-70: "{{ d2 }} gems", 71-90: Map, 91-100: Twice}
        again: {Twice: reroll}
      cards:
        deck: true
        weights: copies
        columns: {name: text, worth: int, copies: int}
        rows: [[Ace, 11, 2], [King, 10, 3], [Two, 2, 4]]
      foes:
        columns: {code: {type: text, hidden: true}, name: text, armor: {type: int, hidden: true}}
        rows: [[zzz, Orc, 14], [yyy, Imp, 11]]
      omens: {hidden: true, roll: d2, columns: {name: text}, rows: {1: Plague, 2: Treason}}
    rules:
      attack:
        inputs: {bonus: {type: 0..30, default: 3}, armor: {type: int, default: 15}}
        requires: {that: armor > 0, text: Armor must be above 0.}
        let: {die: d20}
        gives: {damage: 0}
        outcomes:
          critical_success: {when: die == 20, gives: {damage: 2d6}}
          success: {when: die + bonus >= armor, gives: {damage: d6}}
          failure: Miss.
      duel:
        max_depth: 100
        inputs: {hero: {type: int, default: 12}, foe: {type: int, default: 10}}
        let: {foe_left: foe - d6 * (d2 - 1), hero_left: hero - d6 * (d2 - 1)}
        result: foe_left <= 0 or (hero_left > 0 and duel(hero_left, foe_left))
      dying:
        max_depth: 6
        inputs: {won: int, lost: int}
        let: {saved: 1 if d6 > 2 else 0}
        result: won == 3 or (lost < 3 and dying(won + saved, lost + 1 - saved))
      fireball: {result: 20d6}
      share: {result: 6 // (d4 - 1)}
      total: {inputs: {bonuses: list of int}, result: d2 + sum(bonuses)}
      foe: {result: pick(foes)}
      strike: {inputs: {foe: foes}, result: d20 >= foe.armor}
      omen: {result: omens().name}
      doom: {result: 'omen() == "Plague"'}
      double: {inputs: {n: int}, result: 2 * n}
"""
EXACT_RULES = {f"exact_{at}": {"result": each} for at, each in enumerate(EXACT)}
GERMAN = "rules: {probe: {inputs: {ziel: {type: int, default: 6}}, result: 2d6 > ziel}}"
LINES = """panel => [...panel.querySelectorAll("tbody tr")].map(
    (row) => [...row.cells].map((cell) => cell.textContent))"""
ASK_WORKER = """async ids => {
    const { ask } = await import(new URL("../assets/play/odds/asking.js", location));
    return Promise.all(ids.map((id) => ask({ id, given: {} }, () => true)));
}"""
# Types three values, each while the last is being worked out, and notes all that the panel shows.
TYPE_QUICKLY = """async form => {
    const [panel, box, seen] = [form.querySelector(".rp-odds"), form.elements.hero, []];
    new MutationObserver(() => seen.push(panel.textContent)).observe(panel, { childList: true });
    for (const value of [30, 29, 0]) {
        box.value = value;
        box.dispatchEvent(new Event("input", { bubbles: true }));
        await new Promise((done) => setTimeout(done, 140));
    }
    while (panel.ariaBusy) await new Promise((done) => setTimeout(done, 20));
    return seen;
}"""

pytestmark = pytest.mark.parametrize(
    "page", [{"viewport": {"width": 375, "height": 740}}], indirect=True
)


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    project = Scratch(tmp_path_factory.mktemp("odds")).data(RULES)
    project.write({"exact.yaml": json.dumps({"rules": EXACT_RULES})})
    project.write({"book.yaml": "{title: Spiel, language: de}"}, book="spiel")
    project.write({"data.yaml": GERMAN}, book="spiel")
    project.build()
    return project


@pytest.fixture(scope="module")
def url(project, serve):
    return serve(project.root / "site", cached=True) + "demo/draft/data/"


@pytest.fixture(scope="module")
def odds(project):
    book = project.book()
    return lambda formula: odds_of(Question.ask(formula, book, Report()))


def settled(widget):
    panel = widget.locator(".rp-odds:not([aria-busy])")
    panel.wait_for(state="attached")
    return panel


def lines(widget):
    return settled(widget).evaluate(LINES)


def as_shown(value):
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"{float(value):g}" if isinstance(value, Fraction) else str(value)


def test_the_chances_are_the_exact_ones(page, url, odds):
    page.goto(url)
    answers = page.evaluate(ASK_WORKER, [*EXACT_RULES])
    for formula, answer in zip(EXACT, answers, strict=True):
        summary, expected = answer["summary"], odds(formula).chances
        counted = {line["name"].replace("−", "-"): line["chance"] for line in summary["lines"]}
        expected = {as_shown(value): float(chance) for value, chance in expected.items()}
        assert (summary["samples"], counted) == (0, pytest.approx(expected, abs=1e-7)), formula


def test_they_follow_the_inputs_and_explain_those_that_are_refused(page, url):
    widget = opened(page, url, "attack")
    assert lines(widget) == [["Critical Success", "5%"], ["Success", "40%"], ["Failure", "55%"]]
    expect(settled(widget)).to_contain_text("Chances exact")
    expect(settled(widget)).to_contain_text("Damage, on average 1.75")  # 7 / 20 + 3.5 * 0.4
    widget.get_by_label("Bonus").fill("14")
    assert [chance for _, chance in lines(widget)] == ["5%", "95%", "0%"]
    for armor, words in (("0", "Armor must be above 0."), ("", "Fill in the form")):
        widget.get_by_label("Armor").fill(armor)
        expect(settled(widget)).to_contain_text(words)
        assert lines(widget) == []

    widget = form_of(page, "total")
    widget.get_by_role("button", name="Add").click()
    page.keyboard.type("5")
    assert [name for name, *_ in lines(widget)] == ["6", "7"]
    widget.get_by_role("button", name="Remove").click()
    assert [name for name, *_ in lines(widget)] == ["1", "2"]

    widget = form_of(page, "share")
    assert [line[:2] for line in lines(widget)] == [["2", "25%"], ["3", "25%"], ["6", "25%"]]
    expect(settled(widget)).to_contain_text("25% of rolls cannot be worked out: ")


def test_many_numbers_are_shown_in_bands_and_all_is_accessible(page, url, odds):
    widget, expected = opened(page, url, "fireball"), odds("20d6")
    expect(settled(widget)).to_contain_text("Average 70")
    widget.get_by_text("Each result").click()
    bands = lines(widget)
    assert 5 < len(bands) <= 20
    for name, chance, _ in bands:
        low, high = map(int, name.split(" to "))
        assert chance == percent(expected.at_least(low) - expected.at_least(high + 1))
    settled(form_of(page, "attack"))
    assert violations(page, ".rp-form") == []
    assert page.evaluate("document.documentElement.scrollWidth") == 375


def test_a_duel_is_sampled_and_says_so_and_no_stale_answer_shows(page, url, odds):
    widget = opened(page, url, "duel")
    (_, won), _ = lines(widget)
    rolls = re.search(r"estimated from ([\d,]+) rolls", settled(widget).inner_text())[1]
    margin = 0.5 + 200 / int(rolls.replace(",", "")) ** 0.5  # rounding, and four deviations
    assert abs(int(won.strip("≈%")) - 100 * odds("duel()").chances[True]) < margin
    *waits, last = widget.locator("form").evaluate(TYPE_QUICKLY)
    assert {*waits} == {"Working out the chances…"}
    assert "exactyes0%no100%" in last


def test_nothing_hidden_is_given_away(page, url):
    widget = opened(page, url, "foe")
    assert lines(widget) == [["Orc", "50%"], ["Imp", "50%"]]
    for id in ("strike", "omen", "doom", "double"):
        expect(form_of(page, id).locator("form")).to_be_visible()
    settled(form_of(page, "attack"))
    expect(page.locator(".rp-odds")).to_have_count(2)


def test_nothing_is_loaded_until_a_form_needs_it_and_a_saved_copy_has_it_all(page, serve, project):
    site, asked = project.root / "site", []
    url = serve(site) + "demo/draft/data/"
    page.on("request", lambda request: asked.append(request.url))
    expect(opened(page, url, "double").locator("form")).to_be_visible()
    assert [each for each in asked if "/odds/" in each] == []
    assert page.workers == []

    save_offline(page)
    with no_network(page, site):
        assert lines(opened(page, url, "attack"))[0] == ["Critical Success", "5%"]
        assert len(page.workers) == 1


def test_a_lost_worker_is_tried_again_and_all_is_said_in_the_books_language(page, url):
    page.context.route("**/worker.js", lambda route: route.abort(), times=1)
    widget = opened(page, url.replace("demo", "spiel"), "probe")
    expect(settled(widget)).to_contain_text("konnten nicht geladen werden")
    widget.get_by_label("Ziel").fill("7")
    assert lines(widget) == [["ja", "41,7\xa0%"], ["nein", "58,3\xa0%"]]
    expect(settled(widget)).to_contain_text("Chancen exakt")

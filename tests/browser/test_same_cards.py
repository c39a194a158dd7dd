"""A card is the same in the browser as in Python: its values, its Markdown and its layout."""

import re
from fractions import Fraction
from random import Random

import pytest

from rulepress.language.denominations import Denominations
from rulepress.model import ValueFormat
from rulepress.model.display import show
from rulepress.model.labels import Labels
from rulepress.site.render.commonmark import CommonMark
from support.scratch import Scratch

DATA = """
units:
  money: {kp: 1, sp: 10, gp: 1000}
records:
  blow: {fields: {bonus: {type: int, signed: true}, hurts: dice}}
tables:
  finds:
    roll: d6
    columns:
      name: text
      price: money
      weight: {type: number, unit: Stein, plural: Steine}
      blows: list of blow
      twin: optional finds
    rows:
      1: ["{{ d6 }} **gems**", 1234 gp 5 kp, 1, [], none]
      2: ["a | <your name> & 2d6*10", 0, 1/3, [[2, d6], [-1, 2d4+1]], 1]
      3: ["# [[finds|Not]] a heading", 7 sp, 1234.5, [[0, d8]], none]
      4: ["1. `<b>` _x_", -3 sp, 0.125, [], 3]
      5: ["- __proto__", 1 kp, 0, [], none]
      6: [Roll twice, 0, 0, [], none]
    again: {6: {repeats: keep}}
rules:
  toss: {outcomes: {heads: {when: d2 == 1}, tails: {}}}
  pair: {gives: {low: d2, high: d2 > 1}}
  hoard:
    card: _hoard.md
    gives:
      items: "[finds() for each in range(d4 - 1)]"
      tossed: toss()
      paired: pair()
      worth: sum(each.price for each in items)
"""
CARD = """
{{ result.tossed }}, {{ result.paired }}, {{ result.worth }}, {{ result.worth / 3 }}:
{{ result.items }}

{% for each in result.items %}
- {{ each.name }} ({{ each.price }}, {{ each.weight }}, {{ each.blows }}, {{ each.twin }})
{% for one in each.blows %}
  - {{ one.bonus }} for {{ one.hurts + 1 }}, {{ upper(each.name) }}
{% endfor %}
{% endfor %}

|{% for each in result.items %} {{ each }} |{% endfor %} [[finds|{{ len(result.items) }} finds]] |
|{% for each in result.items %}---|{% endfor %}---|
"""
ROLL_CARDS = """async ([edition, scripts]) => {
    const load = (name) => import(`${edition}assets/play/${name}.js`);
    const [{ State }, loading] = await Promise.all([load("generator/state"), load("loading")]);
    const { rt, ...rules } = await loading.loadRules();
    const catalogue = await loading.loadCatalogue();
    const playable = catalogue.get("hoard");
    const own = { rt, compiled: rules[playable.card.exported], playable, catalogue };
    const rolled = (faces) => State.following(own, { given: {}, script: { faces, rows: [] } });
    return scripts.map((faces) => rolled(faces).roll.card.markdown);
}"""
SHOW = """async ([edition, cases]) => {
    const load = (name) => import(`${edition}assets/play/${name}.js`);
    const [{ show }, { rt }] = await Promise.all([load("values"), load("runtime")]);
    const read = (top, bottom) => (bottom ? rt.ratio(BigInt(top), BigInt(bottom)) : rt.dice(top));
    return cases.map(([top, bottom, look]) => show(read(top, bottom), null, look));
}"""
RENDER = """async ([edition, texts]) => {
    const load = (name) => import(`${edition}assets/play/generator/markdown/${name}.js`);
    const [{ htmlOf }, { cleaned }] = await Promise.all([load("blocks"), load("cleaning")]);
    const catalogue = await (await fetch(`${edition}assets/play/catalogue.json`)).json();
    const { allowed } = catalogue.find(({ card }) => card).card;
    const asHtml = (html) => {
        const holder = document.implementation.createHTMLDocument().body;
        holder.append(...cleaned(html, allowed, []));
        return holder.innerHTML;
    };
    return texts.map(([markdown, built]) => [asHtml(htmlOf(markdown)), asHtml(built)]);
}"""
BLOCKS = [
    "Plain words\nover two lines",
    "**HP:** 3, *or* ***both***, _this_, __that__, ~~gone~~, `a * b`, snake_case_name",
    "**a *b* c** and *d **e** f*, 2d6*10 or 1d4*100, \\*kept\\*, 3 < 4 & 5 > 2, &amp; &mdash;",
    "Broken  \nhere\\\nand<br>here, <small>small</small>, <your name>",
    '[A **link**](https://example.org/a_(b) "Title") and <https://example.org/>',
    "# One",
    "### Three ###",
    "Underlined\n---",
    "***",
    "- a\n- b",
    "* a\n  - b\n  - c\n* d\nruns on",
    "- a\n\n- b",
    "+ a\n\n  more",
    "1. a\n1. b\n   1. c",
    "3) a\n4) b",
    "> Quoted\n> - list",
    "| a | b |\n|:-:|--:|\n| 1 \\| 2 | **3** |\n| short |",
    "a | b\n--- | ---",
    "```\n**code** <b>\n```",
    '!!! note "Mind"\n    Inside\n\n    - it',
    "Term\n: Meaning",
    '<div class="wide">\n\n*Inside*\n\n</div>',
]


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    project = Scratch(tmp_path_factory.mktemp("cards")).data(DATA)
    project.write({"book.yaml": "title: Demo\nlanguage: de", "_hoard.md": CARD}).build()
    return project


@pytest.fixture(scope="module")
def run(browser, project, serve):
    edition = serve(project.root / "site") + "demo/draft/"
    with browser.new_page() as page:
        page.goto(f"{edition}assets/words.js")  # any address of the site will do, and this is quick
        yield lambda script, cases: page.evaluate(script, [edition, cases])


def test_the_same_dice_give_the_same_markdown(run, project):
    many = ("roll", "hoard()", "--times=60", "--seed=1")
    cards = project.run(*many).stdout.strip().split("\n\n---\n\n")
    assert "(1.234 gp 5 kp, 1 Stein, —, —)" in "".join(cards)
    assert run(ROLL_CARDS, project.json(*many)["rolls"]) == cards


def test_every_style_of_number_is_spelt_alike(run):
    random, labels = Random(1), Labels.of("de", {})
    worths = (("gp", 1000), ("sp", 10), ("kp", 1))
    cases, spelt = [], []
    for _ in range(1500):
        top = random.choice([1, -1]) * random.randrange(10 ** random.choice([1, 1, 3, 5, 25]))
        number = Fraction(top, random.choice([1, 1, 2, 3, 8, 200, 1001, 10**4, 10**7, 128]))
        style = random.choice(["plain", "signed", "percent", "rounded", "fraction"])
        unit, plural, is_money = random.choice([("", "", 0), ("Tag", "Tage", 0), ("kp", "", 1)])
        format = ValueFormat(
            unit, plural, style, (), "de", Denominations("m", worths) if is_money else None
        )
        look = {"unit": unit, "plural": plural, "style": style}
        look |= {"worths": [[name, str(worth)] for name, worth in worths]} if is_money else {}
        cases.append([str(number.numerator), str(number.denominator), look])
        spelt.append(show(number, format, labels))
    assert run(SHOW, cases) == spelt
    money = {"unit": "kp", "worths": [[name, str(worth)] for name, worth in worths]}
    dice = [[each, None, money] for each in ("2d6*1000", "(d4+1)*50", "d6")]
    assert run(SHOW, dice) == ["2d6 gp", "(d4+1)*5 sp", "d6 kp"]


def test_its_markdown_is_laid_out_as_the_build_would(run):
    def spaceless(html):
        return re.sub(
            r"\s*(</?(?:p|li|[uo]l|d[ldt]|div|h.|t\w+|br|blockquote|pre)\b[^>]*>)\s*", r"\1", html
        ).strip()

    random = Random(1)
    pairs = ["\n\n".join(random.sample(BLOCKS, 3)) for _ in range(300)]
    # What a loop or a condition leaves follows the line before it with no gap.
    openings = ["Words", "- a", "# One", "| a |\n|---|\n| 1 |"]
    gapless = [
        f"{first}\n{then}" for first in openings for then in [*openings, "***", "1. a", "> a"]
    ]
    gapless.remove(f"- a\n{openings[-1]}")  # where only the browser is kind enough to see a table
    texts = [*BLOCKS, *pairs, *gapless]
    rendered = run(RENDER, [[text, CommonMark().block(text, 1)] for text in texts])
    for text, (in_browser, built) in zip(texts, rendered, strict=True):
        assert spaceless(in_browser) == spaceless(built), text


def test_nothing_in_a_card_can_run(run):
    hostile = (
        '<p onclick="go()" style="position:fixed" id="__x">a</p>\n\n'
        '[b](javascript:go()) <a href=" JAVA&#83;cript:go()">c</a> <script>go()</script>'
    )
    ((cleaned, _),) = run(RENDER, [[hostile, ""]])
    assert cleaned == "<p>a</p>\n<p><a>b</a> <a>c</a> &lt;script&gt;go()&lt;/script&gt;</p>"

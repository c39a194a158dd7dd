"""The sample books keep the figures of their games, and their site keeps its addresses and text.

After a change that is meant to show on the site, run `pytest --snapshot-update` and read the
difference.
"""

import json
import re
import shutil
from difflib import unified_diff
from pathlib import Path
from textwrap import wrap

import pytest

import rulepress
from support.built import Element
from support.scratch import Scratch

BOOKS = Path(__file__).parents[1] / "rules_src"
BLOCKS = {"h1", "h2", "h3", "h4", "h5", "h6", "p", "div", "li", "tr", "summary", "pre", "figure"}

# name: damage, durability, weight, difficulty, value, rarity
KNIVES = {
    "Rusty Iron Knife": ("d4-1", 6, 1, 6, 375, None),
    "Stone Embalming Knife": ("d4", 4, 1, 10, 450, "Uncommon"),
    "Rusty Knife": ("d4-1", 10, 0, 8, 600, None),
    "Tarnished Bronze Knife": ("d4-1", 8, 0, 7, 750, None),
    "Bone Knife": ("d4", 8, 0, 10, 1125, "Uncommon"),
    "Iron Knife": ("d4", 10, 1, 10, 1275, None),
    "Bronze Knife": ("d4", 12, 0, 10, 1350, "Uncommon"),
    "Steel Pocket Knife": ("d4", 14, 0, 15, 1500, None),
    "Stainless Steel Pocket Knife": ("d4", 16, 0, 17, 2250, None),
    "Ceramic-Blade Knife": ("d4+2", 4, 0, 22, 6000, "Uncommon"),
    "Obsidian Knife": ("d4+3", 2, 0, 25, 9000, "Rare"),
    "Nocturnum Knife": ("d4+4", 20, 5, 40, 90000, "Extremely Rare"),
}


@pytest.fixture(scope="module")
def armory():
    return rulepress.load(BOOKS / "armory")


@pytest.fixture(scope="module")
def knave():
    return rulepress.load(BOOKS / "knave")


def test_the_knives_come_in_the_published_order(armory):
    assert [row.name for row in armory.variants if row.weapon.name == "Knife"] == list(KNIVES)


@pytest.mark.parametrize("name", KNIVES)
def test_a_knife_has_its_published_figures(armory, name):
    row = armory.variants[name]
    figures = (row.durability, row.weight, row.difficulty, row.value, row.rarity)
    assert (str(row.one_handed), *figures) == KNIVES[name]
    assert row.two_handed is None


def test_knave_lights_burn_for_their_published_hours(knave):
    assert {row.name: row.burns for row in knave.lights} == {"Torch": 1, "Candle": 4, "Lamp oil": 4}


def test_knave_pays_xp_by_risk_and_levels_every_thousand(knave):
    assert [row.xp for row in knave.xp_awards] == [50, 100, 200]
    assert [knave.level_for_xp(xp) for xp in (0, 999, 1000, 4500)] == [1, 1, 2, 5]


def test_knave_reactions_run_from_hostile_to_helpful(knave):
    moods = [knave.reactions[roll].result for roll in range(2, 13)]
    assert moods == ["Hostile", *["Unfriendly"] * 3, *["Unsure"] * 3, *["Talkative"] * 3, "Helpful"]


@pytest.mark.parametrize(("rolls", "new_max"), [([1, 1], 9), ([4, 4], 8), ([8, 8], 16)])
def test_only_a_tie_gains_a_knave_no_hp(knave, rolls, new_max):
    assert knave.level_up(level=2, old_max=8, rng=knave.Rolls(rolls)) == new_max


def test_a_whole_knave_is_made_by_the_published_tables(project):
    abilities = [6, 2, 5, 3, 3, 4, 1, 4, 4, 6, 6, 6, 5, 4, 6, 2, 2, 1]
    hp, sword, brigandine, shield, gear = 7, 9, 15, 17, [6, 6, 18, 3]
    traits = [7, 9, 1, 20, 16, 4, 10, 9, 4, 12, 16]
    rolls = ",".join(map(str, [*abilities, hp, sword, brigandine, shield, *gear, *traits]))
    shutil.copytree(BOOKS / "knave", project.root / "rules_src/knave")
    card = project.run("roll", 'make_knave("Wick")', "--book=knave", "--rolls", rolls).stdout
    for words in [
        "# Wick, the Lanky Burglar",
        "on the side of Chaos",
        "**HP** 7, **armor** 14",
        "| Bonus | +2 | +3 | +1 | +6 | +4 | +1 |\n| Defense | 12 | 13 | 11 | 16 | 14 | 11 |",
        "fills 11 of your 11 item slots.\n\n- Sword (d8 damage)\n- Brigandine\n- Shield\n"
        "- Crowbar\n- Crowbar\n- Lockpicks\n- Lens\n- 2 rations",
        "**Face** Hawkish, **skin** Battle scars, **hair** Wispy",
        "**clothes** Patched, **speech** Cryptic",
        "Honest but greedy, and haunted",
    ]:
        assert words in card


def test_grim_knave_has_harder_saves(site):
    # With +3, a total over 15 takes 8 faces of 20, and one over 16 takes 7.
    assert "Success: 40% → 35%" in site.article("grim-knave/draft/differences").text
    assert "regain d6 HP" in site.article("grim-knave/draft/healing").text


def test_a_tap_keeps_the_rule_that_is_printed_beside_it(site):
    def taps(address):
        return {span.text: span for span in site.article(address).all("span") if span["data-roll"]}

    assert taps("armory/draft/weapons/knife")["d4-1"]["data-dice"] == "max(1, d4-1)"
    assert taps("knave/draft/characters")["3d6. The lowest die"]["data-rule"]
    catalogue = json.loads((site.folder / "knave/draft/assets/play/catalogue.json").read_bytes())
    rolled = {each["id"] for each in catalogue if "eachColumn" in each}
    assert rolled >= {"looks", "manner", "past"}


def test_the_german_chapter_is_whole_and_says_that_a_model_translated_it(site):
    page = site.page("knave/de/draft/saves")
    assert page.one("article").all(".rp-untranslated") == []
    assert "liegt über 15" in page.one("article").text
    assert "model-translated" in page.one("footer").text


def samples_in(folder):
    project = Scratch(folder)
    shutil.rmtree(folder / "rules_src")
    shutil.copytree(BOOKS, folder / "rules_src")
    shutil.copy(BOOKS.with_name("mkdocs.yml"), folder)
    return project


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return samples_in(tmp_path_factory.mktemp("samples")).build()


def addresses_in(site, edition=""):
    pages = (site.folder / edition).rglob("index.html")
    return sorted(page.parent.relative_to(site.folder / edition).as_posix() for page in pages)


def outline(element):
    """Return the element's text, with a line for each block and each anchor where it stands."""
    if not isinstance(element, Element):
        return element.replace("\n", " ")
    if element["class"] == "headerlink":
        return ""
    anchor = f"#{element['id']} " if element["id"] else ""
    start = "\n" if element.tag in BLOCKS else ""
    return start + anchor + "".join(map(outline, element.children))


def lines_of(article):
    lines = (" ".join(line.split()) for line in outline(article).split("\n"))
    return [piece for line in lines for piece in wrap(line, 160, break_on_hyphens=False)]


def test_the_site_keeps_its_addresses(site, snapshot):
    assert "\n".join(addresses_in(site)) == snapshot


@pytest.mark.parametrize("edition", ["armory/1.3.1", "knave/1.0.0"])
def test_a_release_keeps_its_text_and_anchors(site, edition, snapshot):
    for address in addresses_in(site, edition):
        text = "\n".join(lines_of(site.article(f"{edition}/{address}")))
        assert text == snapshot(name=address)


def test_an_old_history_keeps_the_anchor_of_a_newer_release_in_format_1(site):
    assert '<h2 id="v1.3.1">' in (site.folder / "armory/1.3.0/history/index.html").read_text()


def test_an_older_release_keeps_what_sets_it_apart(site, snapshot):
    differences = []
    for address in addresses_in(site, "armory/1.3.0"):
        old, new = (lines_of(site.article(f"armory/{v}/{address}")) for v in ("1.3.0", "1.3.1"))
        differences += unified_diff(new, old, address, address, n=0, lineterm="")
    assert "\n".join(differences) == snapshot


def test_copies_of_the_first_templates_show_the_same(site, tmp_path):
    def shown(site):
        for_sorting = re.compile(rb' data-(id|column|value)="[^"]*"|</?mark[^>]*>')
        blank_lines = re.compile(rb"\n\s*\n")
        pages = {at: for_sorting.sub(b"", b"".join(html)) for at, html in site.articles().items()}
        on_paper = re.compile(rb'<p class="[^"]*rp-on-paper">.*?</p>\n?', re.DOTALL)
        pages = {at: blank_lines.sub(b"\n", on_paper.sub(b"", html)) for at, html in pages.items()}
        del pages["armory/1.3.0/history/index.html"]  # with their selector, it lists newer versions
        # The first templates had no search on the shelf, filters, requirements, generators or
        # translations.
        for address in "", *(f"knave/draft/{at}/" for at in ("bestiary", "healing", "new_knave")):
            del pages[f"{address}index.html"]
        return {at: html for at, html in pages.items() if not at.startswith("knave/de/")}

    assert shown(samples_in(tmp_path).copy_first_templates().build()) == shown(site)


def test_zensical_builds_the_same_site(site, tmp_path):
    def as_read(site):
        pages = {address: site.page(address) for address in addresses_in(site)}
        return {
            address: [(e.text, e.links()) for e in page.all("article") + page.all(".rp-bar")]
            for address, page in pages.items()
        }

    project = samples_in(tmp_path)
    built = project.build("--engine", "zensical")
    assert "zensical" in project.page("armory/latest/weapons/knife")
    assert as_read(built) == as_read(site)
    assert built.faults() == []

"""What goes into an edition's search index, and that patching it gives what building it does."""

import json
from random import Random

import pytest

from rulepress.site.search import Passage, Rank, SearchIndex, weighted_words
from rulepress.site.search.abbreviations import abbreviations_in

WORDS = ["axe", "bow", "club", "dart", "épée", "flail"]


def weighted(pages):
    return {path: {each: weighted_words(each) for each in pages[path]} for path in pages}


def files_of(pages, language="en"):
    index = SearchIndex({path: [] for path in pages}, {})
    index.update(weighted(pages))
    return index.files(language)


def chunks(files, kind):
    return [item for name in files if name.startswith(kind) for item in json.loads(files[name])]


def test_a_patched_index_is_the_one_that_a_cold_build_makes():
    random, pages = Random(0), {path: [] for path in "abcd"}
    stored = [{path: [] for path in pages}, {}]

    def passage(path):  # there are so few words that copies come and go
        title, text, rank = random.choice(WORDS), random.choice(WORDS), random.choice([*Rank])
        return Passage(
            f"{path}/{title}{text}{rank}", title, f" › {path}", f"{text} {text}", "", rank
        )

    for _ in range(200):
        edited = {
            path: [passage(path) for _ in range(random.randrange(6))]
            for path in random.sample([*pages], 2)
        }
        pages |= edited
        index = SearchIndex(*stored)
        index.update(weighted(edited))
        assert index.files("en") == files_of(pages)
        stored = json.loads(json.dumps(stored))


def test_a_word_lists_the_passages_that_hold_it():
    texts = ["axe", "bow", "axe and épée", "bow", "dart", "Axe!"]
    files = files_of({"": [Passage("", f"n{at}", "", text) for at, text in enumerate(texts)]})
    holders = {word: steps for word, steps, *_ in chunks(files, "words")}
    assert (holders["axe"], holders["epee"]) == ([0, 2, 3], [2])  # each from the one before


def test_only_a_true_copy_is_left_out():
    bite = "It bites."
    pages = {
        "all": [
            Passage("all/#wolf", "Wolf", " › All", "It hunts."),
            Passage("all/#actions", "Actions", " › All › Wolf", bite),
        ],
        "wolf": [
            Passage("wolf/", "Wolf (Beast)", "", "HP 7 It hunts.", rank=Rank.PAGE),
            Passage("wolf/#actions", "Actions", " › Wolf (Beast)", bite),
        ],
        **{
            name: [Passage(f"{name}/#actions", "Actions", f" › {name}", text)]
            for name, text in {"Rat": bite, "Bee": "It stings.", "Ox": "It kicks."}.items()
        },
    }
    assert [title for title, *_ in chunks(files_of(pages), "passages")] == [
        "Wolf (Beast)",
        "Wolf (Beast) › Actions",
        "Rat › Actions",
        "Bee › Actions",
        "Ox › Actions",
    ]


@pytest.mark.parametrize(
    ("language", "text", "families"),
    [
        ("en-GB", "save saving savage", 2),
        ("de", "Haus Häuser Hase", 2),
        ("fr", "paralysé paralysées cheval chevaux", 2),
        ("ru", "топор топором красный красная", 2),
        ("tlh", "save saving savage", 3),
    ],
)
def test_words_are_stemmed_in_the_books_language(language, text, families):
    listings = chunks(files_of({"": [Passage("", "", "", text)]}, language), "words")
    stems = ((word, stem[0] if stem else word) for word, _, *stem in listings)
    assert len({word[:s] if isinstance(s, int) else s for word, s in stems}) == families


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Anyone with a shield has an Armor Class (AC) of 12.", {"ac": "armor class"}),
        ("Your AC (armor class) is 12.", {"ac": "armor class"}),
        ("You earn experience points (XP).", {"xp": "experience points"}),
        ("Play the nonplayer characters (NPCs).", {"npc": "nonplayer characters"}),
        ("Test your Strength (STR).", {"str": "strength"}),
        ("Die Lebenspunkte (LeP) sinken.", {"lep": "lebenspunkte"}),
        ("Sa classe d’armure (CA) baisse.", {"ca": "classe d'armure"}),
        ("Les points de vie (PV) baissent.", {"pv": "points de vie"}),
        ("Acolyte (NPC), Stealth (DEX), Wisdom (Insight), a club (d6)", {}),
    ],
)
def test_an_abbreviation_is_read_where_the_book_explains_it(text, found):
    assert abbreviations_in(text) == found


def test_aliases_find_what_they_name_in_a_release_and_in_the_draft(project):
    project.write(
        {
            "watch.md": "---\naliases: [night guard]\n---\nStay awake.",
            "plot.md": "---\nhidden: true\naliases: [butler]\n---\nHe did it.",
            "parry.yaml": "rules: {parry: {aliases: [block], result: d20}}",
        }
    ).data("""
        terms: {dazed: {aliases: [stunned], text: Lose a turn.}}
        constants:
          hours: {value: 4, aliases: [shift]}
          trap: {value: 1, aliases: [pit], hidden: true}
        """)
    project.release("1.0")
    project.edit("data.yaml", "[stunned], text: Lose a", "[reeling], text: Miss a")
    site = project.build().files()

    def found(edition):
        folder = f"demo/{edition}/search/"
        files = {name.removeprefix(folder): site[name] for name in site if name.startswith(folder)}
        titles = [title for title, *_ in chunks(files, "passages")]
        first = {word: titles[steps[0]] for word, steps, *_ in chunks(files, "words")}
        asked = ["#10nightguard", "guard", "block", "shift", "stunned", "reeling", "butler", "pit"]
        return {word: first[word] for word in asked if word in first}

    both = {"#10nightguard": "Watch", "guard": "Watch", "block": "Parry", "shift": "Hours"}
    assert found("1.0") == both | {"stunned": "Dazed"}
    assert found("draft") == both | {"reeling": "Dazed"}

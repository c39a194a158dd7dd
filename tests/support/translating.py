"""Fills in PO files as a translator would, through Babel's reader, which Rulepress does not use."""

import re
from functools import cache

from babel.messages.pofile import read_po, write_po

from rulepress.project.driver import Project
from rulepress.project.run import Run
from support.scratch import Scratch

_KEPT = re.compile(
    r"\{\{.*?\}\}|\{%.*?%\}|\{\w+\}|\[\[[^\]|]*[\]|]|\]\([^)]*\)|\]\[[^\]]*\]|\[\^\w+\]|<[^<>]*>"
    r"|&#?\w+;|\b\d*[dD]\d+\w*|([A-Za-z]+)"
)
_GREEK = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "αβψδεφγηιξκλμνοπϙρστθωςχυζΑΒΨΔΕΦΓΗΙΞΚΛΜΝΟΠϘΡΣΤΘΩϚΧΥΖ",
)


def pseudo(text):
    """Return the text in Greek letters, but for its values, link targets and dice."""
    return _KEPT.sub(lambda found: found[0].translate(_GREEK) if found[1] else found[0], text)


def po_path(project, language="de", book="demo"):
    return project.root / "rules_src" / book / "_translations" / f"{language}.po"


def messages(project, language="de", book="demo"):
    """Renew the file, and return its messages by their originals."""
    result = project.run("translate", language, "--book", book)
    assert result.exit_code == 0, result.output
    with po_path(project, language, book).open("rb") as file:
        return {each.id: each for each in read_po(file) if each.id}


def translate(project, words=pseudo, language="de", book="demo"):
    """Renew the file and fill it in, from a mapping whose every key it must have, or a function."""
    found, path = messages(project, language, book), po_path(project, language, book)
    with path.open("rb") as file:
        catalog = read_po(file)
    assert callable(words) or words.keys() <= found.keys(), [*found]
    for message in (each for each in catalog if each.id):
        if not callable(words):
            message.string = words.get(message.id, message.string)
        elif message.pluralizable:
            message.string = tuple(words(message.id[at > 0]) for at in range(catalog.num_plurals))
        else:
            message.string = words(message.id)
        message.flags -= {"fuzzy"} if callable(words) or message.id in words else set()
    with path.open("wb") as file:
        write_po(file, catalog, include_previous=True)
    return project


def translated_book(project, language="de", book="demo"):
    opened = Project(project.root, Run())
    return opened.with_translations(opened.edition(book)).in_language(language).book


# A book with words in every place that can hold them. Whatever says `secret` is hidden.
WORDY = {
    "book.yaml": "title: Delve\ndescription: Small caves\ncredit: Written by *nobody*\n",
    "index.md": """
        # Welcome

        Beat {{ target }} with [[test]], or [flee](camp.md#running-away). <!-- secret note -->

        !!! warning
            Mind the `gap`.

        | Light | Burns |
        |---|---|
        | Candle | {{ reach }} |

        - Bring [[gear#Rope]]
        - Greet {{ motto }}

        ![[_aside]]
        """,
    "_aside.md": "> Caves are cold.",
    "camp.md": "# Camp\n\nRest by the fires.\n\n## Running away\n\nDrop it all.\n\n![[gear#Rope]]",
    "plot.md": "---\nhidden: true\n---\n# Secret plot\n\nA secret door.",
    "beasts/wolf.md": "---\nhaunts: [woods, hills]\nbites: [[Fang, d6]]\n---\n# Wolf\n\nIt howls.",
    "_hero.md": """
        # {{ result.mood }} hero

        {{ result.title }}, who carries {{ result.packed }}.

        {% for item in result.kit %}
        - {{ item }} weighs {{ item.weight }}
        {% endfor %}

        {% if result.luck > 3 %}Lucky{% else %}Cursed{% endif %} and {{ upper(result.side) }}.
        """,
    "data.yaml": """
        units: {money: {penny: 1, crown: 10}}
        constants:
          target: 15
          reach: {value: 2, unit: hour, plural: hours, text: How long it lasts.}
          motto: Onward
        records:
          bite: {fields: {name: text, damage: dice}}
        terms:
          winded: You cannot run.
        tables:
          gear:
            filters: [kind]
            columns:
              name: text
              kind: [tool, light]
              weight: {type: int, unit: stone, plural: stones, footnote: When dry.}
              price: money
              twist: {type: text, hidden: true}
            rows:
              - [Rope, tool, 1, 5 penny, secret knot]
              - [Lamp, light, 2, 2 crown, secret flame]
              - [Chalk, tool, 5, 1 penny, secret sign]
          moods: {roll: d6, rows: {1-3: Grim, 4-5: "*Wry*", 6: Merry}}
          finds: {roll: d2, rows: {1: "{{ d4 }} rats and {{ d6 }} bats", 2: "A {{ moods() }} elf"}}
          omens: {deck: true, rows: {2x: Raven, 1x: Comet}}
          beasts:
            source: beasts/
            columns: {name: text, haunts: list of text, bites: list of bite}
        rules:
          test:
            inputs: {stance: {type: [bold, very_wary], default: bold}}
            requires: [{that: target > 0, text: Have a goal.}]
            facts: {takes: one turn}
            let: {natural: d20}
            gives: {margin: natural - target}
            outcomes:
              clean_hit: {when: natural > target and stance == "bold", text: You *do* it.}
              miss: You fail.
            examples:
              - {given: {stance: bold}, rolls: [16], expect: {outcome: clean_hit, margin: 1}}
            chart: {over: stance}
          hero:
            card: _hero.md
            gives:
              mood: moods()
              title: '"Child of the " + pick(["Moon", "Sun"])'
              kit: draw(gear, 2)
              packed: join([each.name for each in gear if each.kind == "tool"], ", ", " and ")
              luck: d6
              side: '"left" if d2 == 1 else "right"'
        """,
}
GERMAN = {
    "Camp": "Lager",
    "Rest by the fires.": "Raste an den Feuern. <!-- secret doubt -->",
    "Rope": "Seil",
    "Chalk": "Zeichenkreide",
    "Lamp": "Öllampe",
}


@cache
def published_in_three_languages(temporary):
    """Release 1.0.0 is in Greek letters throughout. The draft has an erratum, and some German."""
    project = Scratch(temporary / "translated").write(WORDY)
    project.put({"mkdocs.yml": "site_url: https://example.org/"})
    translate(project, language="el").release("1.0.0")
    project.edit("data.yaml", "[Rope, tool, 1,", "[Rope, tool, 1200,")
    translate(project, GERMAN).build()
    return project

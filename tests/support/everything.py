"""Two books that use names in every way there is. `«name»` stands before each use of some."""

import re

from support.scratch import Scratch

MARKED = re.compile("«([^»]*)»")

GEAR = """\
units: {money: {cp: 1, gp: 100}}
constants:
  reach: 5  # in feet
  best: {type: «weapons»weapons, value: «weapons#Axe»Axe}
  far: {formula: «reach»reach * 2 + «money»money("1 gp") // 100}
records:
  attack:
    fields: {name: text, bonus: {type: int, roll: d20 + «attack.bonus»bonus}}
tables:
  weapons:
    source: arms.csv
    columns:
      name: text
      damage: dice
      cost: «money»money
      notes: optional text
      usual: {formula: floor(mean(row.«weapons.damage»damage))}
    filters: [«weapons.cost»cost]
    always: [«weapons.cost»cost > 0]
    overrides: {«weapons#Axe»Axe: {«weapons.cost»cost: 3 gp}}
  gilded:
    from: {base: «weapons»weapons}
    where: «gilded.base»base.name != «weapons#Club»"Club"
    columns:
      name: {formula: '"Gilded " + «gilded.base»base.name'}
      price: {formula: «gilded.base»base.«weapons.cost»cost * 2}
  loot:
    weights: «loot.odds»odds
    columns: {find: text, odds: int}
    rows:
      - {find: Coins, «loot.odds»odds: 2}
      - ['A {{ «weapons»weapons[«weapons#Club»"Club"].name }}', 1]
      - [Twice, 1]
    again: {«loot#Twice»Twice: keep}
  weather:
    inputs: {season: 0..1}
    roll: d2 + «weather.season»season
    rows: {1-2: Rain, 3: "Snow for {{ d4 + «weather.season»season }} days"}
  spells:
    source: spells.json
    columns: {name: text, level: int, school: {type: text, field: kind.name}}
rules:
  strike:
    inputs:
      weapon: «weapons»weapons
      edge: {type: 0..2, default: 0}
    let: {roll: d6 + «strike.edge»edge}
    gives: {harm: 0, twice: «strike.harm»harm * 2}
    outcomes:
      hit:
        when: «strike.roll»roll > 3
        gives: {«strike.harm»harm: «strike.weapon»weapon.«weapons.damage»damage}
      miss: Nothing, this time.
    always: ['outcome != «strike.miss»"miss" or «strike.harm»harm == 0']
    chart: {over: «strike.edge»edge, given: {«strike.weapon»weapon: «weapons#Axe»Axe}}
    examples:
      - given: {«strike.weapon»weapon: «weapons#Club»Club}
        rolls: [1]
        expect: {outcome: «strike.miss»miss, «strike.harm»harm: 0}
      - given: {«strike.weapon»weapon: «weapons#Axe»Axe}
        odds: {«strike.hit»hit: 1/2, «strike.miss»miss: 1/2}
  lands:
    result: «strike»strike(«weapons#Axe»"Axe", «strike.edge»edge=1).outcome in [«strike.hit»"hit"]
terms:
  parry: |
    Raise your [[«weapons»weapons#«weapons#Club»Club]].

    Then [[«fight»fight]].
patterns:
  to_hit: {match: "{«to_hit.plus»plus} to hit", inputs: {plus: int}, roll: d20 + «to_hit.plus»plus}
"""

BOOKS = {
    "demo": {
        "book.yaml": "title: Demo\nnav: [«fight»fight, Shop: «gear/shop»gear/shop.md]\n",
        "gear/shop.yaml": GEAR,
        "gear/shop.md": "# Shop\n\n![A map](../map.svg) Back to the [fray](«fight»../fight.md).\n",
        "map.svg": '<svg xmlns="http://www.w3.org/2000/svg"/>',
        "gear/arms.csv": (
            "Name,«weapons.damage»Damage,«weapons.cost»Cost,Notes\n"
            'Axe,d8,2 gp,"Beats ""sticks"" at {{ «reach»reach }} feet"\n'
            'Club,d4,5 cp,"See [[«fight»fight]]"\n'
        ),
        "gear/spells.json": '[{"name": "Light", "level": «spells.level»0, "kind": {"name": "Io"}}]',
        "fight.md": (
            "# Fight\n\n"
            "🎲 [[«weapons»weapons]] have damage; `[[weapons]]` is code. <!-- [[weapons]] -->\n\n"
            '{{ «weapons»weapons[«weapons#Axe»"Axe"][«weapons.damage»"damage"] }} or '
            '{{ gilded["Gilded Axe"].price }} at {{ spells["Light"].«spells.level»level }}.\n\n'
            "![[«weapons»weapons where «weapons.cost»cost > «reach»reach]]\n\n"
            "![[«monsters»monsters#«monsters#Wolf»Wolf]]\n\n"
            "| Who | What |\n|---|---|\n| [[«monsters/wolf»wolf]] | [[«strike»strike]] |\n\n"
            "[An axe](«gear/shop»gear/shop.md#«weapons»weapons--«weapons#Axe»axe), "
            "[[«gear/shop»shop#«weapons#Club»Club]] and [[«gear/shop»shop#«reach»reach]].\n"
        ),
        "beasts.yaml": (
            "tables:\n  monsters:\n    source: monsters/\n    card: _monster.md\n"
            "    without: [«monsters/about»about]\n"
            "    columns:\n      name: text\n      hit_points: int\n"
            "      attacks: list of «attack»attack\n      prey: optional «monsters»monsters\n"
        ),
        "_monster.md": (
            "# {{ row.«monsters.name»name }}\n\n{{ row.«monsters.hit_points»hit_points }} HP\n"
            "{% for a in row.attacks %}\n- {{ a.«attack.bonus»bonus }}\n{% endfor %}\n"
            "{% if false %}\nSee [[«fight»fight]].\n{% endif %}\n"
        ),
        "monsters/about.md": "# About\n",
        "monsters/wolf.md": (
            "---\n«monsters.hit_points»Hit Points: 7\n"
            "attacks: [{name: Bite, «attack.bonus»bonus: 2}]\n---\n"
            "# Wolf\n\nWorth {{ row.«monsters.hit_points»hit_points * 10 }} XP.\n"
        ),
        "monsters/bear.md": (
            "---\n«monsters.hit_points»hit_points: 20\nattacks: []\n"
            "prey: «monsters#Wolf»Wolf\n---\n# Bear\n"
        ),
        "monsters/dragon.md": (
            "---\nhidden: true\n«monsters.hit_points»hit_points: 99\n"
            'prey: "[[«monsters#Wolf»Wolf]]"\n---\n'
            "# Dragon\n\nSoon: {{ «reach»reach }} feet, in a [[«fight»fight]].\n"
        ),
        "_unused.md": "Mind your {{ «reach»reach }}.\n",
    },
    "other": {
        "book.yaml": "title: Other\n",
        "index.md": "# Other\n\n[[demo:«weapons»weapons]] and [this](«fight»../demo/fight.md).\n",
    },
}


def write_books(root):
    project = Scratch(root)
    for book, files in BOOKS.items():
        project.write({name: MARKED.sub("", text).encode() for name, text in files.items()}, book)
    return project

"""A small book of records, and seeded random formulas over it."""

from random import Random

BESTIARY = """
    records:
      save:
        fields: {ability: [Str, Con], dc: {type: 5..30, title: DC}, margin: {formula: dc - 10}}
      attack:
        fields:
          name: text
          bonus: {type: int, signed: true}
          damage: dice
          reach: {type: int, unit: ft, default: 5}
          save: optional save
          effect: optional text
          usual: {formula: floor(mean(damage))}
      ally:
        fields: {beast: beasts, count: {type: dice, default: d2}, class: optional list of save}
    terms:
      prone: You lie flat.
    tables:
      beasts:
        columns: {name: text, ac: int, attacks: list of attack, calls: optional ally}
        rows:
          - name: Wolf
            ac: 13
            attacks:
              - {name: Bite, bonus: 4, damage: 2d4+2, save: [Str, 11], effect: "Falls [[prone]]."}
            calls: [Wolf, d4]
          - [Bear, 11, [[Claw, 5, 2d6+4, 10], [Bite, 5, d8+4]], [Wolf]]
    constants:
      grip: {type: save, value: [Str, 14]}
      sting: {formula: 'attack("Sting", 1, d4)'}
      small: {formula: size(3)}
    rules:
      size:
        inputs: {hp: int}
        gives: {reach: hp // 2}
        outcomes: {large: {when: hp > 5}, small: It fits through doors.}
      strike:
        inputs: {blow: attack, armor: {type: 10..20, default: 13}}
        gives: {harm: 0, save: blow.save}
        outcomes:
          hit: {when: d20 + blow.bonus >= armor, gives: {harm: blow.damage}}
          miss: Nothing happens.
      shove:
        inputs: {body: size, need: {type: save, default: [Con, 9]}}
        result: body.reach + need.margin
      harden:
        inputs: {need: save}
        result: save(need.ability, need.dc + d2)
      muster:
        inputs: {allies: list of ally}
        result: sum(each.count * each.beast.ac for each in allies)
"""

# The ways to write a value of each kind. The first needs no other.
_WAYS = {
    "int": [
        "d3",
        "{int} + {int}",
        "{save}.dc",
        "{save}.margin",
        "{attack}.usual",
        "{attack}.reach",
        "{ally}.count",
        "{ally}.beast.ac",
        "{size}.reach",
        "shove({size})",
        "shove({size}, {save})",
        "muster([{ally}, {ally}])",
        "sum(each.dc for each in {saves})",
    ],
    "bool": [
        "d2 == 1",
        "{save} == {save}",
        "{save} in {saves}",
        "{ally} != {ally}",
        "{attack} == {attack}",
        "{size} == {size}",
        "{attack}.save is none",
    ],
    "text": ["text(grip)", "text({save})", "text({ally})", "text({saves})", "{size}.outcome"],
    "save": [
        "grip",
        'save("Con", 10 + d3)',
        'save(dc=4 + {int}, ability="Str")',
        "harden({save})",
        "({save} if {bool} else {save})",
        "{saves}[d2 - 1]",
    ],
    "saves": ["[grip, grip]", "[{save}, {save}]", "[harden(each) for each in {saves}]"],
    "attack": ["sting", 'beasts["Wolf"].attacks[0]', 'beasts["Bear"].attacks[d2 - 1]'],
    "ally": [
        'ally("Wolf")',
        'ally("Wolf" if {bool} else "Bear", d4)',
        'ally("Bear", class={saves})',
        "[b.calls for b in beasts if b.calls is not none][d2 - 1]",
    ],
    "size": ["small", "size({int})", "size(4 + d3)"],
}


def random_record_formula(seed):
    random = Random(seed)

    def written(kind, depth):
        pieces = random.choice(_WAYS[kind][1:] if depth > 1 else _WAYS[kind][: 3 * depth + 1])
        first, *others = pieces.split("{")
        filled = (each.split("}") for each in others)
        return first + "".join(written(inner, depth - 1) + rest for inner, rest in filled)

    return written(random.choice([*_WAYS]), 3)

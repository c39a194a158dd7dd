constants:
  longest_knife: {title: Longest knife blade, value: 5, unit: inch, plural: inches, hidden: true}

tables:
  weapons:
    page: _weapon.md
    columns:
      name: {type: text, title: Weapon}
      one_handed: {type: dice, title: Damage, average: true}
      two_handed: {type: optional dice, hidden: true}
      durability: {type: int, signed: true, footnote: Added to the material's own figure.}
      value: {type: int, title: Base value, unit: CR}
      figures:
        type: text
        footnote: Only the Knife is NewEra's. This sample made up the other weapons' figures.
      description: {type: text, hidden: true}
    rows:
      - name: Knife
        one_handed: d4
        durability: 0
        value: 1500
        figures: NewEra
        description: >
          A melee weapon that spends most of its life cutting rope and bread. Its blade is no
          longer than {{ longest_knife }}, and folds into the handle or slips into a sheath until
          you need to defend yourself. Add length or a hilt and you have a
          [[weapons/dagger|Dagger]]; cut teeth into the edge and you have a
          [[weapons/combat-knife|Combat Knife]].
      - name: Dagger
        one_handed: d6
        durability: 0
        value: 2400
        figures: Sample's own
        description: >
          A melee weapon that nobody mistakes for cutlery. It has a hilt to guard your fingers, a
          blade longer than {{ longest_knife }}, or both.
          *The Dagger's figures are this sample's own.*
      - name: Combat Knife
        one_handed: d4+1
        durability: 2
        value: 3000
        figures: Sample's own
        description: >
          A melee weapon with a thick spine and a serrated edge. It hits about as hard as a
          [[weapons/dagger|Dagger]], more steadily, and stands up to worse treatment.
          *The Combat Knife's figures are this sample's own.*

rules:
  classify_blade:
    title: Classifying a blade
    text: Look at the edge first, then at the hilt and the length. The first line that fits decides.
    inputs:
      length: {type: number, unit: inch, plural: inches}
      hilt: {type: bool, default: false}
      serrated: {type: bool, default: false}
    outcomes:
      combat_knife:
        when: serrated
        text: The edge is serrated.
      dagger:
        when: hilt or length > longest_knife
        text: It has a hilt, or its blade is longer than {{ longest_knife }}.
      knife:
        text: It has a plain edge, no hilt, and a blade of up to {{ longest_knife }}.
    examples:
      - text: A blade right at the limit is still a knife.
        given: {length: 5}
        expect: {outcome: knife}
      - text: A little more steel makes it a dagger.
        given: {length: 5.25}
        expect: {outcome: dagger}
      - text: So does a hilt, however short the blade.
        given: {length: 3, hilt: true}
        expect: {outcome: dagger}
      - given: {length: 4, serrated: true}
        expect: {outcome: combat_knife}
      - text: Serration counts for more than length or a hilt.
        given: {length: 8, hilt: true, serrated: true}
        expect: {outcome: combat_knife}

"""Tables of every kind to pick and draw from, and formulas that do."""

DRAWN_FROM = """
    constants: {prices: {value: [3, 1, 2], type: list of int, unit: gp}}
    tables:
      names:
        columns: {name: text, size: int, hurt: dice}
        rows: [[Ash, 2, d2], [Elm, 1, d3], [Oak, 2, 1], [Yew, 3, 2]]
      moods: {roll: d6, rows: {1-3: Grim, 4-5: Wry, 6: Merry, never: Dead}}
      tracks: {rows: {3x: Deer, 2x: Boar, 1x: Bear}}
      lanes:
        roll: {day: d4, night: d6}
        rows: {1-3 / 1: Sun, 4 / 2-5: Wolf, "- / 6": Ghost}
      crowd:
        inputs: {row: 0..9}
        roll: d4
        across: {by: row, bands: [0-3, 4+]}
        rows: {1: [Calm, "{{ row + d2 }} riots"], 2+: [Wary, Tense]}
      loot: {roll: d4, rows: [Dust, "{{ d2 }} gems", Map, Twice], again: {Twice: keep}}
"""

DRAW_EDGES = """
    pick(names); pick(moods); pick([d2, d3]); pick(range(d2 - 1)); pick([[1], [2, 3]]); pick(loot)
    draw(names, 0); draw(names, 4); draw(names, d6 - 2); draw([1, 1, 2], 2); draw([], 0)
    draw(moods, 3); draw(moods, d4 - 2); draw(moods, 5); draw(tracks, 2); draw(lanes, 2)
    draw(lanes(roll="night"), 3); draw(crowd(d2 + 2), 2); draw(loot, 3); pick(names).hurt
    draw(names, 94906267 * 94906267); sorted(draw(prices, 2)); sorted([1 / 2, d2, 1 / 3])
    sorted(names, [n.size for n in names]); sorted([1, 2], [1])
    sorted([1, 2, 3], [true, false, true])
    sorted(["😀", "ｚ", "é", "a", "Z", "", "aa", "😁", "a😀"]); sorted([10, 9, 94906267 * 94906267])
    join(names, ", ", " and "); join([], "-"); join([1], "-", "+"); join([0.5, 2], "-", "")
    join([[1, 2], [3]], "|"); len(join(range(20000), "-")); len(join(range(18000), "😀"))
    upper("straße ŉ ﬁ 𐐨"); lower("İI ΟΔΟΣ Σ 𐐀 ẞ"); capitalize("ßa"); capitalize("𐐨𐐨 B")
    capitalize(""); capitalize("ﬁre"); capitalize("ანა"); capitalize("1st aB"); capitalize("ΐ")
"""

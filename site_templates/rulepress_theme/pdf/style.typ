// The book's data, and the measures, fonts and colours that the other files share.

#let book = json("/book.json")

#let directions = (ltr: ltr, rtl: rtl)
#let direction = directions.at(book.direction)
// A stroke or an inset for the side at which lines start.
#let at-start(value) = if direction == rtl { (right: value) } else { (left: value) }

#let sheet = (
  a4: (paper: "a4", size: 11pt, inside: 28mm, outside: 24mm, y: 26mm, tallest: 215mm),
  letter: (paper: "us-letter", size: 11pt, inside: 31mm, outside: 27mm, y: 25mm, tallest: 200mm),
  a5: (paper: "a5", size: 9.5pt, inside: 18mm, outside: 14mm, y: 19mm, tallest: 145mm),
).at(book.paper)

#let text-fonts = (..book.fonts.text, "Libertinus Serif", ..book.fonts.fallback)
#let heading-fonts = (..book.fonts.headings, ..text-fonts)

// A pale colour is darkened until it reads on white paper.
#let inked(hex) = {
  let (lightness, chroma, hue, ..) = oklch(rgb(hex)).components()
  rgb(oklch(calc.min(lightness, 50%), chroma, hue))
}
#let primary = inked(if book.colors.primary == none { "#6b2420" } else { book.colors.primary })
#let accent = if book.colors.accent == none { primary } else { inked(book.colors.accent) }
#let muted = luma(90)
#let tint = primary.lighten(93%)
#let hairline = 0.4pt + luma(170)

// By the class of an outcome or a callout.
#let signals = (
  rp-outcome--critical-success: rgb("#1f6b45"),
  rp-outcome--success: rgb("#3f7d55"),
  rp-outcome--failure: rgb("#9a5636"),
  rp-outcome--critical-failure: rgb("#a3302c"),
  tip: rgb("#1f6b45"),
  warning: rgb("#94600f"),
  danger: rgb("#a3302c"),
)

// Of a chart's series. Neighbours differ in lightness, so they also read in black and white.
#let series = (
  best: "#1f6b45", good: "#94cfa6", neither: "#e4ddd0", bad: "#f0cbb8", worst: "#a3302c",
  "1": "#2f5d8a", "2": "#f0c36b", "3": "#6d4a86", "4": "#a5d3cd",
  "5": "#96452b", "6": "#c9d79b", "7": "#55524d", "8": "#e8bfd3",
)

#let long-word(letters) = regex("[\p{Latin}\p{Greek}\p{Cyrillic}0-9_]{" + str(letters) + ",}")
#let broken(word) = word.text.clusters().map(box).join()

#let caps(body, fill: primary) = text(fill: fill, weight: "bold", tracking: 0.03em, smallcaps(body))

// A row as a stat block: the default card's figures and lines, or the prose of a book's own.

#import "style.typ": *
#import "blocks.typ": entries, inside
#import "places.typ": marks

#let tapered = block(above: 0.7em, below: 0.7em, sticky: true, {
  polygon(fill: primary, (0%, 0pt), (100%, 1.2pt), (0%, 2.4pt))
})

// Its headings are not the book's, so that the contents do not list every card's "Actions".
#let title(body, size) = text(font: heading-fonts, size: size, hyphenate: false, caps(body))
#let name(body) = block(below: 0.6em, sticky: true, title(body, 1.4em))
#let part-title(body) = block(
  width: 100%,
  above: 1em,
  below: 0.6em,
  inset: (bottom: 0.3em),
  stroke: (bottom: 0.5pt + primary),
  sticky: true,
  title(body, 1.12em),
)

#let figures(node, draw) = {
  let cells = entries(node, draw).map(each => {
    align(center, stack(spacing: 0.5em, caps(each.title), each.texts.join()))
  })
  let lines = calc.ceil(cells.len() / 8)
  grid(columns: calc.ceil(cells.len() / lines) * (1fr,), gutter: 0.8em, ..cells)
}

#let lines(node, draw) = block(for (title, texts, ..) in entries(node, draw) {
  block(spacing: 0.6em)[#text(fill: primary, strong(title)) #texts.join()]
})

#let part(node, draw) = if type(node) == str {
  node
} else if "rp-card__name" in node.classes {
  name(inside(node, draw))
} else if node.tag == "heading" {
  part-title(inside(node, draw))
} else if node.tag == "hr" {
  tapered
} else {
  draw(node)
}

#let card(node, draw) = block(
  width: 100%,
  spacing: 1.2em,
  inset: (x: 0.9em, y: 0.9em),
  fill: tint,
  stroke: (y: 2.5pt + primary),
  breakable: node.length > 2200,
  {
    set text(size: 0.92em)
    set par(justify: false, spacing: 0.85em)
    marks(node.places)
    let is-ruled = false
    for child in node.children {
      let classes = if type(child) == str { () } else { child.classes }
      let is-list = "rp-card__figures" in classes or "rp-card__lines" in classes
      if is-list and is-ruled { tapered }
      is-ruled = is-list or "rp-card__name" in classes
      part(child, draw)
    }
  },
)

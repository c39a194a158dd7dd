// Lists, callouts, images, and the parts of a rule: facts, outcomes, examples and charts.

#import "style.typ": *
#import "places.typ": marks

#let elements(node) = node.children.filter(child => type(child) != str)
#let inside(node, draw) = marks(node.places) + for child in node.children { draw(child) }

// Nodes whose first paragraph goes on in the line that is already begun.
#let run-in(nodes, draw) = for (at, node) in nodes.enumerate() {
  if at == 0 and type(node) != str and node.tag == "p" { inside(node, draw) } else { draw(node) }
}

#let signal-of(node) = {
  node.classes.filter(name => name in signals).map(name => signals.at(name)).at(0, default: primary)
}

#let items(node, draw) = node.children.map(draw)
#let is-tight(node) = elements(node).all(item => elements(item).all(part => part.tag != "p"))

#let bullets(node, draw) = list(tight: is-tight(node), ..items(node, draw))

#let numbered(node, draw) = {
  let kind = node.attributes.at("type", default: "1")
  enum(
    tight: is-tight(node),
    start: if node.start == none { auto } else { node.start },
    numbering: if kind in ("a", "A", "i", "I") { kind + "." } else { "1." },
    ..items(node, draw),
  )
}

#let panel(color, body) = block(
  width: 100%,
  spacing: 1.2em,
  inset: (x: 0.9em, y: 0.8em),
  fill: color.lighten(93%),
  stroke: at-start(2pt + color),
  body,
)

#let callout(node, draw) = panel(signal-of(node), for child in node.children {
  if type(child) != str and "admonition-title" in child.classes {
    block(sticky: true, below: 0.7em, caps(fill: signal-of(node), inside(child, draw)))
  } else {
    draw(child)
  }
})

#let quotation(body) = block(inset: (x: 1.1em, y: 0.3em), stroke: at-start(1pt + primary), body)

#let listing(code) = block(width: 100%, inset: 0.8em, fill: luma(245), {
  set par(justify: false)
  raw(code, block: true)
})

// At the size that is asked for or that it has on a screen, or smaller if the page or the cell is.
#let picture(node) = {
  let alt = node.attributes.at("alt", default: "")
  if node.image == none { return if alt != "" { emph[\[#alt\]] } }
  let (file, width, height) = node.image
  let own = if node.height == none { width } else { node.height * width / height }
  let asked = if node.width == none { (amount: own, unit: "px") } else { node.width }
  let shape = if node.height != none and asked.unit == "px" { asked.amount / node.height } else { width / height }
  box(layout(room => {
    let wanted = asked.amount * if asked.unit == "%" { room.width / 100 } else { 0.75pt }
    let shown = calc.min(wanted, room.width, sheet.tallest * shape)
    image(file, alt: alt, width: shown, height: shown / shape, fit: "stretch")
  }))
}

// Each entry of a list of definitions, with its title and its texts drawn.
#let entries(node, draw) = elements(node).map(entry => {
  let (title, ..texts) = elements(entry).map(part => inside(part, draw)) + (none,)
  (entry: entry, title: [#title] + marks(entry.places), texts: texts.filter(each => each != none))
})

#let outcomes(node, draw) = {
  let row((entry, title, texts)) = {
    let color = signal-of(entry)
    let cell = grid.cell.with(fill: color.lighten(93%), breakable: entry.length > 400)
    (cell(stroke: at-start(2pt + color), caps(fill: color, title)), cell(texts.join()))
  }
  set par(justify: false)
  let rows = entries(node, draw).map(row).flatten()
  let drawn = grid(columns: (9em, 1fr), inset: (x: 0.7em, y: 0.55em), row-gutter: 2pt, ..rows)
  block(breakable: node.length > 800, drawn)
}

#let facts(node, draw) = block(sticky: true, {
  set par(justify: false)
  for (title, texts, ..) in entries(node, draw) [#box(caps(title))~#texts.join()#h(1.2em, weak: true)]
})

#let constants(node, draw) = {
  set par(justify: false, spacing: 0.6em)
  let rows = entries(node, draw).map(each => (strong(each.title), each.texts.join(parbreak())))
  block(grid(columns: (2fr, 3fr), inset: 0.45em, stroke: (y: hairline), ..rows.flatten()))
}

#let examples(body) = {
  set list(marker: none, indent: 0pt, body-indent: 0pt, spacing: 0.9em)
  block(width: 100%, inset: at-start(0.9em) + (y: 0.2em), stroke: at-start(hairline), {
    set text(size: 0.9em)
    set par(justify: false)
    body
  })
}

#let table-notes(node, draw) = block(above: 0.7em, {
  set text(size: 0.82em)
  items(node, draw).join(linebreak())
})

#let series-color(node) = {
  let name = node.classes.at(-1, default: "").trim("rp-series--", at: start)
  rgb(series.at(name, default: series.neither))
}

// The site's chart gives each bar's parts as percentages of its width, each bar after its label.
#let bars(node, draw) = {
  let percent(part, name) = float(part.attributes.at(name).trim("%")) * 1%
  let piece(part) = if part.tag == "rect" {
    let fill = series-color(part)
    let shape = rect(width: percent(part, "width"), height: 100%, fill: fill, stroke: 0.5pt + white)
    place(left, dx: percent(part, "x"), shape)
  } else if "rp-chart__value" in part.classes {
    place(left + horizon, box(width: percent(part, "x"), align(right, strong(inside(part, draw)))))
  } else {
    let ink = if oklch(series-color(part)).components().first() < 60% { white } else { black }
    place(center + horizon, dx: percent(part, "x") - 50%, text(fill: ink, inside(part, draw)))
  }
  let lines = ()
  for part in elements(node) {
    if "rp-chart__value" in part.classes { lines.push([]) }
    lines.last() += piece(part)
  }
  set text(size: 0.9em)
  let drawn = lines.map(line => block(width: 100%, height: 1.35em, spacing: 0pt, breakable: false, line))
  block(spacing: 0.6em, breakable: lines.len() > 24, sticky: true, drawn.join())
}

#let legend(node, draw) = block(above: 0.6em, for key in elements(node) {
  box[#box(square(size: 0.7em, fill: series-color(key))) #inside(key, draw)]
  h(1em)
})

// Fits a table to the page. A narrow one is set in several stacks side by side. A wide one is set
// smaller, and then cut into parts that each repeat the first column.

#import "style.typ": *

#let padding = 0.5em
#let gap = 1.2em
#let scales = (1, 0.9, 0.8)
#let stack-rows = (least: 5, most: 20)

// How narrow each column can be, and how wide it would like to be.
#let measure-columns(node, wraps-headings: false) = node.columns.map(column => {
  let widest(texts) = calc.max(1em.to-absolute(), ..texts.map(each => measure(strong(each)).width))
  let edges = 2 * padding.to-absolute() + 1pt
  let least = widest(column.words) + edges
  let lines = column.lines + if wraps-headings { () } else { column.headings }
  let most = calc.max(least, widest(lines) + edges)
  // Sentences need room for more than one word on a line.
  (least: calc.max(least, calc.min(most / 4, 8em.to-absolute())), most: most)
})

#let total(columns, key) = columns.map(column => column.at(key)).sum()

// Each column's share of the room. What is to spare goes mostly to the widest.
#let widths(columns, room) = {
  let (least, most) = (total(columns, "least"), total(columns, "most"))
  if most <= room {
    let weights = columns.map(column => calc.pow(column.most.pt(), 1.5))
    let spare = (room - most) / weights.sum()
    columns.zip(weights).map(((column, weight)) => (column.most + spare * weight).pt() * 1fr)
  } else if least >= room {
    columns.map(column => column.least.pt() * 1fr)
  } else {
    // Short columns are served first, so that a name is not broken for the sake of a paragraph.
    let (left, given) = (room - least, columns.map(column => column.least))
    let wants = columns.map(column => column.most - column.least).enumerate()
    for (served, (at, want)) in wants.sorted(key: pair => pair.last()).enumerate() {
      let extra = calc.min(want, left / (columns.len() - served))
      given.at(at) += extra
      left -= extra
    }
    given.map(width => width.pt() * 1fr)
  }
}

// The columns of each part of a table, by number.
#let parts(columns, room) = {
  let found = ((0,),)
  for x in range(1, columns.len()) {
    let needed = total((..found.last(), x).map(at => columns.at(at)), "least")
    if needed > room and found.last().len() > 1 { found.push((0,)) }
    found.last().push(x)
  }
  found
}

#let is-group(cell) = "rp-column-group" in cell.classes

#let alignment-of(cell) = {
  let is-centred = "rp-range" in cell.classes or is-group(cell)
  let by-class = if "rp-number" in cell.classes { end } else if is-centred { center }
  let written = (left: left, center: center, right: right).at(cell.align, default: by-class)
  if written == none { start } else { written }
}

// The cells of some rows that lie in the columns `shown`, starting at the line `top`.
#let cells(rows, shown, top, draw) = {
  let has-spans = rows.flatten().any(cell => cell.rowspan > 1)
  let placed = ()
  for (y, row) in rows.enumerate(start: top) {
    let is-tall = has-spans or row.any(cell => cell.length > 400)
    for cell in row {
      let covered = range(cell.x, cell.x + cell.colspan).filter(x => x in shown)
      if covered == () { continue }
      placed.push(table.cell(
        x: shown.position(x => x == covered.first()),
        y: y,
        colspan: covered.len(),
        rowspan: cell.rowspan,
        align: alignment-of(cell),
        breakable: is-tall,
        if is-group(cell) {
          block(width: 100%, stroke: (bottom: 0.5pt + white), outset: (bottom: 0.35em), draw(cell))
        } else { draw(cell) },
      ))
    }
  }
  placed
}

#let one-table(node, rows, shown, widths, draw) = {
  let top = node.head.len()
  let head = cells(node.head, shown, 0, cell => text(fill: white, draw(cell)))
  block(stroke: (y: 0.7pt + primary), table(
    columns: widths,
    inset: (x: padding, y: 0.42em),
    stroke: if node.is_plain { none } else { hairline },
    fill: (_, y) => if y < top { primary } else if calc.odd(y - top) { tint },
    ..if head != () { (table.header(..head),) },
    ..cells(rows, shown, top, draw),
  ))
}

#let stacked(node, columns, count, room, draw) = {
  let shown = range(columns.len())
  let shares = widths(columns, room / count - gap.to-absolute())
  let tiers = calc.ceil(node.rows.len() / (count * stack-rows.most))
  for stacks in node.rows.chunks(calc.ceil(node.rows.len() / (count * tiers))).chunks(count) {
    let tables = stacks.map(rows => one-table(node, rows, shown, shares, draw))
    block(breakable: false, grid(columns: (1fr,) * count, column-gutter: gap, ..tables))
  }
}

#let fitted(node, room, draw) = {
  let columns = measure-columns(node)
  let beside = calc.floor((room + gap.to-absolute()) / (total(columns, "most") + gap.to-absolute()))
  let count = calc.min(beside, 4, calc.quo(node.rows.len(), stack-rows.least))
  if node.is_plain and count > 1 { return stacked(node, columns, count, room, draw) }

  if total(columns, "most") > room { columns = measure-columns(node, wraps-headings: true) }
  // Smaller type is worth it if no cell then wraps, or if the table only then fits.
  let fits(key) = scales.filter(scale => total(columns, key) * scale <= room)
  let scale = (..fits("most"), ..fits("least"), scales.last()).first()
  set text(size: scale * 1em)
  let is-short = node.rows.len() <= 10 and node.rows.flatten().map(c => c.length).sum(default: 0) < 600
  for shown in parts(columns, room / scale) {
    let own = shown.map(x => columns.at(x))
    // A small table is not stretched across the page, where the eye would lose its line.
    let width = if total(own, "most") < room / 2 { room / 2 } else { room }
    let drawn = one-table(node, node.rows, shown, widths(own, width / scale), draw)
    block(width: width, breakable: not is-short, drawn)
  }
}

#let draw-table(node, draw) = {
  node.children.map(draw).join()
  if node.columns == () { return }
  set par(justify: false, leading: 0.5em)
  set text(size: 0.9em, hyphenate: false)
  show long-word(25): broken
  block(above: 1.1em, below: 1.3em, layout(room => fitted(node, room.width, draw)))
}

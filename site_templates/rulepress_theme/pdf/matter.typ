// What surrounds the text: cover, credits, contents, running heads and index.

#import "style.typ": *
#import "nodes.typ": draw-all
#import "places.typ": find, marks, mention

#let edition = (book.version, book.date).filter(part => part != none).join(" · ")

#let cover() = page(margin: 9%, {
  set align(center)
  set par(justify: false)
  set text(hyphenate: false)
  let title-size = if book.title.clusters().len() > 40 { 2.4em } else { 3.8em }
  let titles = {
    if book.logo != none { block(image(book.logo.file, height: 5em, width: 50%, fit: "contain")) }
    block(below: 2em, text(font: heading-fonts, size: title-size, weight: "bold", fill: primary, {
      set par(leading: 0.35em)
      book.title
    }))
    line(length: 22%, stroke: 1pt + primary)
    block(above: 2em, width: 85%, text(size: 1.25em, style: "italic", book.description))
  }
  let art = if book.cover != none {
    image(book.cover.file, width: 100%, height: 100%, fit: "contain")
  }
  let rows = if art == none { (2fr, auto, 3fr, auto) } else { (0pt, auto, 1fr, auto) }
  block(width: 100%, height: 100%, stroke: 2pt + primary, inset: 4pt, {
    block(width: 100%, height: 100%, stroke: 0.5pt + primary, inset: 2.2em, {
      grid(columns: 1fr, rows: rows, row-gutter: 1.8em, none, titles, art, caps(edition))
    })
  })
})

#let credits() = page({
  set par(justify: false)
  set text(size: 0.92em)
  v(1fr)
  block(text(font: heading-fonts, size: 1.4em, weight: "bold", fill: primary, book.title))
  block(edition)
  for (name, nodes) in (credits: book.credit, license: book.license) {
    if nodes != () {
      block(above: 1.8em, below: 0.7em, sticky: true, caps(book.labels.at(name)))
      draw-all(nodes)
    }
  }
})

// A heading's words, without any footnote or page reference in it.
#let plain(body) = {
  if body.has("text") { body.text }
  else if body.has("children") { body.children.map(plain).join(default: "") }
  else if body.has("body") and body.func() != footnote { plain(body.body) }
  else { "" }
}

// One dotted line takes far less memory than a row of full stops.
#let leader = (paint: muted, thickness: 0.09em, cap: "round", dash: (0pt, 0.5em))

#let contents() = {
  heading(outlined: false, bookmarked: true, book.labels.contents)
  set par(justify: false)
  show outline.entry: it => link(it.element.location(), it.indented(none, {
    [#plain(it.body()) #box(width: 1fr, it.fill) #it.page()]
  }))
  set outline.entry(fill: line(length: 100%, stroke: leader))
  show outline.entry.where(level: 1): set block(above: 1.1em)
  show outline.entry.where(level: 1): set text(weight: "bold", fill: primary)
  show outline.entry.where(level: 1): set outline.entry(fill: none)
  context {
    let is-long = query(heading.where(level: 1).or(heading.where(level: 2))).len() > 36
    columns(if is-long { 2 } else { 1 }, gutter: 2em, outline(title: none, depth: 2, indent: 1em))
  }
}

#let running-title = [#smallcaps(book.title) · #book.version]

// The chapter and section are those at the page's first such heading, or else those that run on.
#let running-head() = context {
  let page = here().page()
  let headings = selector.or(heading.where(level: 1), heading.where(level: 2))
  let next = query(headings.after(here())).at(0, default: none)
  let is-here = next != none and next.location().page() == page
  let spot = if is-here { next.location() } else { here() }
  let latest(kind) = query(kind.before(spot)).at(-1, default: none)
  let titles = (latest(selector(heading.where(level: 1))), latest(headings))
  let titles = titles.filter(each => each != none).map(each => plain(each.body)).dedup()
  set text(size: 0.85em, fill: muted)
  set par(justify: false)
  grid(
    columns: (auto, 1fr),
    column-gutter: 2em,
    align: (start + bottom, end + bottom),
    running-title,
    smallcaps(titles.join(" · ", default: "")),
  )
}

#let folio() = context align(
  if calc.odd(here().page()) { end } else { start },
  text(fill: primary, weight: "bold", str(here().page())),
)

// The pages that set a thing out are bold, and those that link to it are not.
#let index-entry(entry) = context {
  let homes = entry.places.map(find).filter(spot => spot != none)
  let mentions = entry.places.map(name => query(label(mention(name)))).flatten()
  let by-page = (:)
  for spot in mentions.map(each => each.location()) + homes { by-page.insert(str(spot.page()), spot) }
  let numbers = by-page.pairs().sorted(key: pair => int(pair.first())).map(((page, spot)) => {
    link(spot, text(weight: if spot in homes { "bold" } else { "regular" }, page))
  })
  par(hanging-indent: 1em, (entry.title, ..numbers).join(", "))
}

#let index() = if book.index != () {
  pagebreak(weak: true)
  heading(book.labels.index)
  marks(("glossary#",)) // which the index stands in for
  set text(size: 0.9em)
  set par(justify: false, spacing: 0.5em, leading: 0.45em)
  columns(if book.paper == "a5" { 2 } else { 3 }, gutter: 1.5em, for group in book.index {
    block(above: 1.2em, below: 0.6em, sticky: true, caps(text(size: 1.2em, group.initial)))
    group.entries.map(index-entry).join()
  })
}

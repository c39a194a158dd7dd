// The layout starts here: the look of text and headings, then the parts of the book in order.

#import "style.typ": *
#import "matter.typ": contents, cover, credits, folio, index, running-head
#import "nodes.typ": draw-all

#set document(title: book.title, description: book.description, date: none)
#set page(paper: sheet.paper, margin: (inside: sheet.inside, outside: sheet.outside, y: sheet.y))
#set text(font: text-fonts, size: sheet.size, lang: book.language, region: book.region)
#set text(dir: direction)
#set par(justify: true, leading: 0.6em, spacing: 0.95em)
#set list(indent: 0.4em, marker: ([•], [–]).map(text.with(fill: primary)))
#set enum(indent: 0.4em)
#set footnote.entry(separator: line(length: 25%, stroke: hairline))
#show footnote.entry: set par(justify: false)
#show raw: set text(font: ("DejaVu Sans Mono", ..text-fonts))

// A word too long for its line may break anywhere.
#show long-word(40): broken
// Among Arabic letters, `3d6` would come out as `d63`.
#show: body => if direction == ltr { body } else {
  show regex("[0-9]+[dD][0-9%F]+[a-z0-9]*( ?[-+−] ?[0-9]+)?"): set text(dir: ltr)
  body
}

#show heading: set par(justify: false)
#show heading: set text(font: heading-fonts, fill: primary, size: sheet.size, hyphenate: false)
#show heading: set block(above: 1.5em, below: 0.75em)
#show heading.where(level: 2): set text(size: sheet.size * 1.45)
#show heading.where(level: 3): set text(size: sheet.size * 1.18)
#show heading.where(level: 5): set text(fill: black, style: "italic")
#show heading.where(level: 1): set text(size: sheet.size * 2.2)
#show heading.where(level: 1): it => block(
  width: 100%,
  above: 1.6em,
  below: 0.7em,
  inset: (bottom: 0.35em),
  stroke: (bottom: 1pt + primary),
  sticky: true,
  it.body,
)

#cover()
#credits()
#set page(header: running-head(), footer: folio())
#contents()
#pagebreak(weak: true)

// A chapter starts a page, unless it or the one before is so short that the page would look empty.
#let short-chapter = 1500
#let lengths = book.sections.fold((), (lengths, section) => {
  if section.level == 1 { lengths.push(0) }
  lengths.last() += section.length
  lengths
})
#let chapter = -1
#for section in book.sections {
  if section.level == 1 {
    chapter += 1
    if calc.min(lengths.at(chapter), lengths.at(chapter - 1)) > short-chapter {
      pagebreak(weak: true)
    }
  }
  draw-all(section.children)
  parbreak()
}

#index()

// Places in the book, and references to them.

#import "style.typ": accent, book

#let marks(places) = for name in places [#metadata(none)#label(name)]

// Where a place is, or none if it is not printed. It needs a context.
#let find(name) = query(label(name)).map(mark => mark.location()).at(0, default: none)

// The label that every link to a place bears, for the index.
#let mention(name) = "to " + name

// Typst hashes all that a `context` names, each time, so one that is made often never names `book`.
#let page-wording = book.labels.page_reference

#let page-reference(node, body) = {
  marks((mention(node.to),))
  body
  context {
    let found = (node.to, node.page).map(find).find(spot => spot != none)
    if found != none {
      let words = page-wording.replace("{page}", str(found.page()))
      link(found, text(fill: accent, weight: "regular", [ (#words.replace(" ", "\u{a0}"))]))
    }
  }
}

// Paper cannot be clicked, so the address is printed too.
#let web-link(node, body) = {
  link(node.url, text(fill: accent, body))
  if node.shown != none { footnote(link(node.url, node.shown)) }
}

// A note that is cited again comes without its text, and takes the number that it had.
#let note(node, body) = if node.children != () {
  footnote(body)
  marks((node.note,))
} else {
  context {
    let first = find(node.note)
    if first != none { link(first, super(str(counter(footnote).at(first).first()))) }
  }
}

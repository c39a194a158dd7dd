// Draws the book's nodes. Each is text, or has a tag and classes as on the site.

#import "style.typ": *
#import "blocks.typ"
#import "cards.typ"
#import "places.typ": marks, note, page-reference, web-link
#import "tables.typ": draw-table

#let paragraph(body) = parbreak() + body + parbreak()
#let small(body) = text(size: 0.85em, body)

// These need only what is inside the element.
#let by-class = (
  rp-label: body => block(sticky: true, below: 0.6em, caps(body)),
  rp-pair: body => box(body) + h(0.5em),
  rp-die: body => box(stroke: hairline, radius: 2pt, inset: (x: 0.25em), outset: (y: 0.25em), body),
  rp-amount: box,
  rp-example__result: body => [#book.arrow #body],
  rp-example__text: body => emph(body) + linebreak(),
  rp-examples: blocks.examples,
  rp-chart: body => block(above: 1.3em, below: 1.3em, text(size: 0.9em, body)),
)
#let by-tag = (
  b: strong, strong: strong, th: strong,
  i: emph, em: emph, cite: emph, dfn: emph, var: emph,
  s: strike, del: strike, strike: strike,
  u: underline, ins: underline,
  sub: sub, sup: super, small: small, mark: highlight, q: quote,
  kbd: by-class.rp-die,
  rt: body => small[(#body)],
  rp: _ => none,
  br: _ => linebreak(),
  wbr: _ => h(0pt),
  hr: _ => align(center, block(spacing: 1.4em, line(length: 30%, stroke: hairline))),
  p: paragraph, div: paragraph, section: paragraph, details: paragraph, figure: paragraph,
  center: body => align(center, body),
  summary: body => block(sticky: true, strong(body)),
  caption: body => block(sticky: true, below: 0.6em, strong(body)),
  figcaption: body => block(sticky: true, spacing: 0.7em, body),
  dt: body => block(sticky: true, below: 0.6em, strong(body)),
  dd: body => block(above: 0.6em, inset: (x: 1.2em), body),
  blockquote: blocks.quotation,
  aside: body => blocks.panel(primary, body),
)

// These need the node too.
#let with-node = (
  link: page-reference,
  web-link: web-link,
  code: (node, _) => raw(node.text),
  pre: (node, _) => blocks.listing(node.text),
  img: (node, _) => blocks.picture(node),
)

// These take the node apart, and are given the function that draws its parts.
#let composed = (
  ".rp-card": cards.card,
  ".rp-card__figures": cards.figures,
  ".rp-card__lines": cards.lines,
  ".rp-outcomes": blocks.outcomes,
  ".rp-facts": blocks.facts,
  ".rp-constants": blocks.constants,
  ".rp-notes": blocks.table-notes,
  ".rp-legend": blocks.legend,
  ".admonition": blocks.callout,
  svg: blocks.bars,
  ul: blocks.bullets,
  ol: blocks.numbered,
  table: draw-table,
  footnote: (node, draw) => note(node, blocks.run-in(node.children, draw)),
)

#let alignments = (left: left, center: center, right: right)

// What a translation leaves in the original is hyphenated, and runs, as that language does.
#let in-own-language(attributes, body) = {
  let lang = lower(attributes.at("lang", default: "")).match(regex("^[a-z]{2,3}\b"))
  let dir = attributes.at("dir", default: "")
  if lang != none { body = text(lang: lang.text, region: none, body) }
  if dir in directions { text(dir: directions.at(dir), body) } else { body }
}

#let draw(node) = {
  if type(node) == str { return [#node] }
  let class = node.classes.find(name => name in by-class)
  let whole = (..node.classes.map(name => "." + name), node.tag).find(name => name in composed)
  if whole != none { return marks(node.places) + composed.at(whole)(node, draw) }

  let body = []
  for child in node.children { body += draw(child) }
  if node.tag == "span" { body = in-own-language(node.attributes, body) }
  // A heading may move to the next page, so its places follow it.
  if node.tag == "heading" {
    if node.children != () { body = heading(level: node.level, body) }
    return body + marks(node.places)
  }
  if class != none {
    body = by-class.at(class)(body)
  } else if node.tag in with-node {
    body = with-node.at(node.tag)(node, body)
  } else if node.tag in by-tag {
    body = by-tag.at(node.tag)(body)
  }
  if node.align in alignments and node.tag in ("p", "div") {
    body = align(alignments.at(node.align), body)
  }
  marks(node.places) + body
}

#let draw-all(nodes) = for node in nodes { draw(node) }

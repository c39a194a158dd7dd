// What Rulepress asks Typst before it lays out the book. This file is no part of the layout.

#let image-size(file) = {
  let size = measure(image(file))
  (size.width, size.height).map(side => calc.max(side.pt() / 0.75, 1))
}

// A character that no font has measures the same as one that Unicode will never assign.
#let missing(subject) = {
  let extent(character) = measure(text(
    font: (..subject.fonts, "Libertinus Serif"),
    top-edge: "bounds",
    bottom-edge: "bounds",
    character,
  ))
  let blank = extent("\u{10fffe}")
  subject.characters.filter(character => extent(character) == blank)
}

#let question = json("/question.json")
#let answer = (image-size: image-size, missing: missing).at(question.name)
#context [#metadata(answer(question.subject)) <answer>]

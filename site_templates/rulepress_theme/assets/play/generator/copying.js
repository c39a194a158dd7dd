/** A card as plain text, and the clipboard. */

const BLOCKS =
  "p, h1, h2, h3, h4, h5, h6, div, blockquote, pre, dl, section, aside, figure, details";
const LONGEST_NAME = 60;

/** Return the card with its lists marked and its tables' columns lined up. @param {Element} card */
export function plainText(card) {
  return textOf(card)
    .replace(/ *\n/g, "\n")
    .replace(/\n{3,}/g, "\n\n")
    .trim();
}

/** Return a few words to know a card by: the first line in which something was rolled. @param {Element} card */
export function nameOfCard(card) {
  const lines = [...card.querySelectorAll(".rp-blank")].map((blank) =>
    blank.closest(`${BLOCKS}, li, tr, dd`),
  );
  const [first = card, ...others] = new Set(lines);
  const words = [first, ...(first.matches("h1, h2, h3, h4, h5, h6") ? [] : others)].map((line) =>
    (line.matches("tr") ? [...line.cells].map(textOf).join(" ") : textOf(line))
      .replace(/\s+/g, " ")
      .trim(),
  );
  const letters = [...words.join(" · ")];
  return letters.slice(0, LONGEST_NAME).join("") + (letters.length > LONGEST_NAME ? "…" : "");
}

/** Return whether the words reached the clipboard, which a browser may refuse. @param {string} words */
export async function copy(words) {
  try {
    await navigator.clipboard.writeText(words);
    return true;
  } catch {
    return false;
  }
}

/** @param {Node} node @returns {string} */
function textOf(node) {
  if (node instanceof Text) return node.data.replace(/\s+/g, " ");
  if (node.matches("br")) return "\n";
  if (node.matches("hr")) return "\n\n";
  if (node.matches("img")) return node.alt;
  if (node.matches("pre")) return `\n\n${node.textContent}\n\n`;
  if (node.matches("table"))
    return `\n\n${lined([...node.rows].map((row) => [...row.cells].map(inside)))}\n\n`;
  if (node.matches("ul, ol")) {
    const items = [...node.children].map((item, at) => {
      const mark = node.matches("ol") ? `${node.start + at}. ` : "- ";
      return mark + inside(item).replace(/\n+/g, `\n${" ".repeat(mark.length)}`);
    });
    return `\n\n${items.join("\n")}\n\n`;
  }
  if (node.matches("dt, dd")) return node.matches("dt") ? `${inside(node)}: ` : `${inside(node)}\n`;
  return node.matches(BLOCKS)
    ? `\n\n${inside(node)}\n\n`
    : [...node.childNodes].map(textOf).join("");
}

/** @param {Element} block */
function inside(block) {
  const add = (soFar, words) => soFar + (soFar.endsWith("\n") ? words.replace(/^ /, "") : words);
  return [...block.childNodes].map(textOf).reduce(add, "").trim();
}

/** @param {string[][]} rows */
function lined(rows) {
  const widthAt = (at) => Math.max(...rows.map((cells) => cells[at]?.length ?? 0));
  const widths = rows[0]?.map((_, at) => widthAt(at));
  return rows
    .map((cells) => cells.map((cell, at) => cell.padEnd(widths[at])).join("  "))
    .join("\n");
}

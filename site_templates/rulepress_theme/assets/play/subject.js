/** Works out what a tap in the text is for: its entry, and the attack or other part of that. */

import { columnHeadings, withGroup } from "../reader/elements.js";

const HEADINGS = "h1, h2, h3, h4, h5, h6";
const LONGEST_NAME = 60;
const SENTENCE_END = /[.!?;。]\s/;

/**
 * Return the names that lead to what was tapped, such as `Wolf` and `Bite`.
 * @param {HTMLElement} tapped
 */
export function namesFor(tapped) {
  const cell = tapped.closest("tbody :is(td, th)");
  const entry = tapped.dataset.entry ?? entryOf(tapped);
  const row = !tapped.dataset.entry && cell ? rowName(cell) : "";
  const part = tapped.dataset.part ?? (runInName(tapped) || (cell ? columnName(cell) : ""));
  const names = [entry, row, part].filter((name) => name && name.length <= LONGEST_NAME);
  return [...new Set(names)];
}

/**
 * Return the rest of its sentence or, if it ends one, the next.
 * @param {HTMLElement} tapped
 */
export function wordsAfter(tapped) {
  const block = tapped.closest("p, li, td, th, dd") ?? tapped.parentElement;
  const rest = new Range();
  rest.setStartAfter(tapped);
  rest.setEnd(block, block.childNodes.length);
  const following = block.matches("p") ? block.nextElementSibling?.textContent : "";
  const sentences = `${rest}. ${following ?? ""}`.split(SENTENCE_END);
  return sentences.find((each) => /\p{L}/u.test(each)) ?? "";
}

/**
 * Return an element's words, without its permalink, its errata and the punctuation after them.
 * @param {Element | null | undefined} holder
 */
export function nameIn(holder) {
  const copy = holder?.cloneNode(true);
  for (const each of copy?.querySelectorAll(".headerlink, [data-unsearched]") ?? []) each.remove();
  return copy?.textContent.trim().replace(/\s*[.:(*†‡§]+$/, "") ?? "";
}

/** Return the name of the card, the preview or the section in which it stands. */
function entryOf(tapped) {
  const result = tapped.closest(".rp-result__card")?.querySelector(".rp-result__for");
  if (result) return result.firstChild.textContent;
  const card = tapped.closest(".rp-card");
  if (card) return card.dataset.row;
  const frame = tapped.closest(".rp-preview, article");
  const above = [...frame.querySelectorAll(HEADINGS)].filter(
    (each) => each.compareDocumentPosition(tapped) & Node.DOCUMENT_POSITION_FOLLOWING,
  );
  const title = frame.querySelector(".rp-preview__head b");
  return nameIn(sectionHeading(above, frame) ?? title);
}

/**
 * Return the nearest heading that names an entry. One such as `Actions` does not: it stands in
 * many entries of the page, or far below the level of the heading above it.
 * @param {HTMLElement[]} above
 * @param {HTMLElement} frame
 */
function sectionHeading(above, frame) {
  const levelOf = (heading) => Number(heading?.tagName[1] ?? 2);
  const chain = [];
  for (const heading of above.reverse()) {
    if (!chain.length || levelOf(heading) < levelOf(chain.at(-1))) chain.push(heading);
  }
  const all = [...frame.querySelectorAll(HEADINGS)].map((each) => each.textContent);
  const isRepeated = ({ textContent }) => all.indexOf(textContent) !== all.lastIndexOf(textContent);
  const isFarBelow = (heading, at) => levelOf(heading) - levelOf(chain[at + 1]) > 2;
  return chain.find(
    (each, at) => each.matches("h1") || !(isRepeated(each) || isFarBelow(each, at)),
  );
}

/** Return the bold words that open its paragraph, as `Bite` does in "**Bite.** +4 to hit". */
function runInName(tapped) {
  const block = tapped.closest("p, li, td, dd");
  const bold = block?.querySelector("strong, b");
  if (!bold || bold.contains(tapped) || tapped.contains(bold)) return "";
  return block.textContent.trim().startsWith(bold.textContent.trim()) ? nameIn(bold) : "";
}

/** @param {HTMLTableCellElement} cell */
function rowName(cell) {
  const first = cell.parentElement.cells[0];
  return first === cell || !/\p{L}/u.test(first.textContent) ? "" : nameIn(first);
}

/** @param {HTMLTableCellElement} cell */
function columnName(cell) {
  const isOneOfMany = cell.parentElement.cells.length > 2 && !cell.querySelector("[data-entry]");
  const heading = columnHeadings(cell.closest("table"))[cell.cellIndex];
  return isOneOfMany ? withGroup(heading, nameIn(heading)) : "";
}

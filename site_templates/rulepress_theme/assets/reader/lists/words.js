/** Finds the rows that hold the words a reader types. */

import { folded, rangesIn } from "./values.js";

export class WordFinder {
  #rows;
  /** The columns that a reader is shown, but that the rows do not yet hold. */
  #unwritten;
  /** @type {string[] | undefined} */
  #texts;
  /** @type {[number, number][][]} The numbers that each row is for, read when one is first typed. */
  #ranges = [];

  /** @param {import("./sources.js").Source} source */
  constructor({ rows, keys, isShortened }) {
    this.#rows = rows;
    this.#unwritten = isShortened ? keys : [];
  }

  /** Read the rows ahead of the first key, which a long list would otherwise be slow to answer. */
  prepare() {
    this.#texts ??= this.#rows.map((row, at) =>
      folded([textOf(row), ...this.#unwritten.map((column) => column.text(at))].join(" | ")),
    );
  }

  /**
   * Return a test of whether the row at a place holds every word. `285` is in the row `281-290`.
   * @param {string} typed
   * @param {(number | undefined)[]} headings The place of each row's group heading, whose words count too.
   * @returns {(at: number) => boolean}
   */
  testFor(typed, headings) {
    const words = folded(typed).split(/\s+/).filter(Boolean);
    if (!words.length) return () => true;
    this.prepare();
    const numbers = words.filter((word) => /^-?\d+$/.test(word));
    const holds = (at, word) =>
      this.#texts[at].includes(word) ||
      (at in headings && this.#texts[headings[at]]?.includes(word)) ||
      (numbers.includes(word) && this.#covers(at, Number(word)));
    return (at) => words.every((word) => holds(at, word));
  }

  /** @param {number} at @param {number} number */
  #covers(at, number) {
    if (!/\d\s*[-+—]|\d (to|or) |[≤≥=]/.test(this.#texts[at])) return false;
    this.#ranges[at] ??= [...(this.#rows[at].cells ?? [])].flatMap((cell) => rangesIn(cell.textContent));
    return this.#ranges[at].some(([low, high]) => low <= number && number <= high);
  }
}

/** @param {HTMLElement} row A table's row, or a card. */
function textOf(row) {
  let text = row.dataset.row ?? "";
  for (let part = row.firstElementChild; part; part = part.nextElementSibling) text += ` | ${part.textContent}`;
  return text;
}

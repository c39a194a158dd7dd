/** What a list's rows can be sorted by: a grid's cells, or the values that the build wrote out. */

import { isBlank, numberIn, ranksOf } from "./values.js";

/**
 * @typedef {object} ColumnData As site/render/lists.py writes it.
 * @property {string} name
 * @property {string} title
 * @property {"words" | "numbers" | "flags"} kind
 * @property {"choices" | "range" | ""} filter
 * @property {boolean} isKey Whether it is among the few that sum a row up.
 * @property {string} unit
 * @property {import("../amounts.js").Worths} [worths] If its numbers are amounts, such as `1 gp 5 sp`.
 * @property {string[]} values The different ones, as the address spells them.
 * @property {string[]} labels And as a reader sees them.
 * @property {(number | null)[]} numbers What each is sorted by, if that is not its label.
 * @property {(number | number[])[]} cells For each row, the places of its values.
 */

/** @typedef {{text: string, number?: number | null}} SortKey */

const alphabet = new Intl.Collator(document.documentElement.lang || undefined, { numeric: true });
const BLANK = 2 ** 30; // after every rank

export class Column {
  /** @type {HTMLTableCellElement | undefined} */
  heading;
  #keys;
  /** @type {number[] | undefined} */
  #ranks;

  /** @param {string} name @param {string} title @param {() => SortKey[]} keys One for each row. */
  constructor(name, title, keys) {
    this.name = name;
    this.title = title;
    this.#keys = keys;
  }

  /**
   * Return a comparison of two rows by their places. Empty cells come last in either direction.
   * @param {1 | -1} direction
   * @returns {(a: number, b: number) => number}
   */
  comparison(direction) {
    const ranks = this.ranks();
    return (a, b) => {
      if (ranks[a] === ranks[b]) return 0;
      return (ranks[a] < ranks[b] ? -1 : 1) * (ranks[a] === BLANK || ranks[b] === BLANK ? 1 : direction);
    };
  }

  /** @param {number} at */
  isBlank(at) {
    return this.ranks()[at] === BLANK;
  }

  /** Return each row's place in rising order. Equal cells share one. */
  ranks() {
    return (this.#ranks ??= ranked(this.#keys()));
  }
}

export class DataColumn extends Column {
  /** @type {number[] | undefined} */
  #rowRanks;

  /** @param {ColumnData} data */
  constructor(data) {
    super(data.name, data.title, () => data.labels.map((text, at) => ({ text, number: data.numbers[at] })));
    this.data = data;
    this.cells = data.cells.map((cell) => (Array.isArray(cell) ? cell : [cell]));
  }

  /** Return the places of the different values, in rising order. */
  order() {
    const ranks = super.ranks();
    return [...ranks.keys()].sort((a, b) => ranks[a] - ranks[b] || 0);
  }

  ranks() {
    const ranks = super.ranks();
    return (this.#rowRanks ??= this.cells.map((cell) => ranks[cell[0]] ?? BLANK));
  }

  /** Return the cell of the row at a place. @param {number} at */
  text(at) {
    return this.cells[at].map((value) => this.data.labels[value]).join(", ");
  }

  /**
   * Return a row's cell as words that need no heading: "Level 3", "undead", "Ritual".
   * @param {number} at
   */
  phrase(at) {
    const { kind, title, values } = this.data;
    if (kind === "flags") return this.cells[at].some((value) => values[value] === "true") ? title : "";
    const text = this.text(at);
    return text && kind === "numbers" ? `${title}\u00a0${text}` : text;
  }
}

/**
 * Return the place of each key in rising order. Numbers come before words.
 * @param {SortKey[]} keys
 */
function ranked(keys) {
  const scale = ranksOf(keys.map(({ text }) => text));
  const filled = keys.flatMap(({ text, number }, at) =>
    isBlank(text) ? [] : [{ at, text, number: number ?? scale?.[at] ?? numberIn(text) ?? Infinity }],
  );
  const compare = (a, b) => a.number - b.number || (a.number < Infinity ? 0 : alphabet.compare(a.text, b.text));
  const ranks = keys.map(() => BLANK);
  filled.sort(compare).forEach((key, rank) => {
    const before = filled[rank - 1];
    ranks[key.at] = before && !compare(before, key) ? ranks[before.at] : rank;
  });
  return ranks;
}

// Rows and records, and what formulas do with values of any kind.

import { Dice } from "./dice.js";
import { RuleError } from "./errors.js";
import { isNumber, numberText } from "./numbers.js";

/** @typedef {{name: string, firstColumn: string, formerColumns?: FormerNames}} Owner */
/** @typedef {Record<string, string>} FormerNames Each name of now, by each that it once had. */

/** One row. Its only properties are its cells, so that a column may have any name. */
export class Row {
  #table;
  #key;

  /** Later sets of cells replace earlier. @param {Owner} table @param {string} rowKey @param {...object} cells */
  constructor(table, rowKey, ...cells) {
    this.#table = table;
    this.#key = rowKey;
    // A cell that names a row is a getter, and must stay one: rows may name each other.
    const described = cells.flatMap((each) =>
      Object.entries(Object.getOwnPropertyDescriptors(each)),
    );
    const former = formerProperties(table.formerColumns);
    Object.freeze(Object.defineProperties(this, { ...Object.fromEntries(described), ...former }));
  }

  /** @param {Row} row */
  static keyOf(row) {
    return row.#key;
  }

  /** @param {Row} row */
  static tableOf(row) {
    return row.#table;
  }

  toString() {
    return text(this);
  }

  toJSON() {
    return flatCells(this);
  }
}

/** A record of the book. Its only properties are its fields, and it prints as the first. */
export class BookRecord {
  #make;

  /**
   * @param {Function & {formerFields?: FormerNames}} make The book's function of that name.
   * @param {object} fields
   */
  constructor(make, fields) {
    this.#make = make;
    const own = Object.getOwnPropertyDescriptors(fields);
    Object.freeze(Object.defineProperties(this, { ...own, ...formerProperties(make.formerFields) }));
  }

  /** @param {BookRecord} record */
  static makerOf(record) {
    return record.#make;
  }

  toString() {
    return text(this);
  }

  toJSON() {
    return flatCells(this);
  }
}

/** Earlier names can be read, but are not listed. @param {FormerNames} [names] */
function formerProperties(names = {}) {
  const described = Object.entries(names).map(([old, name]) => [
    old,
    {
      get() {
        return Reflect.get(this, name);
      },
    },
  ]);
  return Object.fromEntries(described);
}

/** @param {Function} make @param {object} fields */
export function record(make, fields) {
  return new BookRecord(make, fields);
}

/** What a row is found by: its first cell, or its range. */
export const key = Row.keyOf;

/** A value as a formula would spell it, without quotes. @param {any} value @returns {string} */
export function text(value) {
  if (value === null) return "none";
  if (isNumber(value)) return numberText(value);
  if (value instanceof Row) return text(Reflect.get(value, Row.tableOf(value).firstColumn));
  if (value instanceof BookRecord) return text(Reflect.get(value, Object.keys(value)[0]));
  return Array.isArray(value) ? value.map(text).join(", ") : String(value);
}

/** @param {any} left @param {any} right @returns {boolean} */
export function equal(left, right) {
  if (left === right) return true;
  if (!(left instanceof Object && right instanceof Object)) return false;
  if (left instanceof Dice) return String(left) === String(right);
  if (left instanceof Row && right instanceof Row) {
    return key(left) === key(right) && equal(flatCells(left), flatCells(right));
  }
  const names = Object.keys(left);
  const areAlike = names.length === Object.keys(right).length;
  return areAlike && names.every((name) => equal(left[name], right[name]));
}

/** @param {any} wanted @param {string | unknown[]} among */
export function isIn(wanted, among) {
  return Array.isArray(among) ? among.some((each) => equal(wanted, each)) : among.includes(wanted);
}

/** An optional value that the formula has already tested. @template T @param {T | null} value */
export function present(value) {
  if (value === null) throw new RuleError("a value that is needed is none");
  return value;
}

/**
 * Refuse inputs that a rule's `requires` does not allow, in the book's own words.
 * @param {string} words
 * @returns {never}
 */
export function refuse(words) {
  throw new RuleError(words);
}

/** Cells or fields, with keys in place of the rows that they name. @param {object} row */
function flatCells(row) {
  /** @type {(cell: unknown) => unknown} */
  const flat = (cell) =>
    Array.isArray(cell) ? cell.map(flat) : cell instanceof Row ? key(cell) : cell;
  return Object.fromEntries(Object.entries(row).map(([name, cell]) => [name, flat(cell)]));
}

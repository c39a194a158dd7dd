// Tables: rows found by key or by range, and rolled.

import { RuleError } from "./errors.js";
import { isInt } from "./numbers.js";
import { Row, key, text } from "./values.js";

/** @import { Rng, Roller } from "./rollers.js" */
/** @typedef {{times: number, repeats: "keep" | "reroll" | "ignore"}} Again */
/**
 * A row as it is written. It `covers` ranges of the roll, each perhaps with a range of a second
 * number: the table's other axis, or which of its dice were rolled.
 * @typedef {{key: string, cells: object, covers?: number[][], again?: Again,
 *   formerly?: string[]}} Entry
 */

const MOST_TRIES = 10_000;

export class Table {
  #entries;
  #byKey;
  #textColumns;

  /**
   * @param {{name: string, firstColumn: string, rows: Entry[], textColumns?: string[],
   *   roll?: (given?: object, rng?: Rng) => Row}} written
   */
  constructor({ name, firstColumn, rows, textColumns = [], roll: rollRow }) {
    this.name = name;
    this.firstColumn = firstColumn;
    this.rows = Object.freeze(rows.map((entry) => new Row(this, entry.key, entry.cells)));
    if (rollRow) this.roll = rollRow;
    this.#entries = new Map(rows.map((entry) => [entry.key, entry]));
    this.#byKey = new Map(this.rows.map((row) => [key(row), row]));
    this.#textColumns = textColumns;
    rows.forEach(({ formerly }, at) =>
      formerly?.forEach((old) => this.#byKey.set(old, this.rows[at])),
    );
  }

  /** The row with this key. A row of this table stands for itself. @param {unknown} wanted */
  get(wanted) {
    const row = this.#find(wanted);
    if (!row) throw new RuleError(`\`${this.name}\` has no row for \`${text(wanted)}\``);
    return row;
  }

  /** @param {unknown} wanted */
  has(wanted) {
    return this.#find(wanted) !== undefined;
  }

  [Symbol.iterator]() {
    return this.rows.values();
  }

  /**
   * Rolls a row, and then whatever that row says to roll.
   * @param {Roller} rng @param {() => unknown} rollKey
   * @param {Record<string, () => object>} rolledCells by the key of each row that has any
   */
  draw(rng, rollKey, rolledCells = {}) {
    const next = () => this.get(rollKey());
    /** @param {Row} row */
    const fill = (row) => {
      rng.note(this, row);
      if (!Object.hasOwn(rolledCells, key(row))) return row;
      return new Row(this, key(row), row, rolledCells[key(row)]());
    };
    const row = next();
    const again = this.#entries.get(key(row))?.again;
    if (!again) return fill(row);
    rng.note(this, row);
    return this.#joined(row, this.#drawAgain(again, next, fill));
  }

  /** @param {Again} again @param {() => Row} next @param {(row: Row) => Row} fill */
  #drawAgain({ times, repeats }, next, fill) {
    /** @type {Row[]} */
    const drawn = [];
    /** @param {Row} row */
    const isRepeat = (row) => drawn.map(key).includes(key(row));
    /** @param {Row} row */
    const isRerolled = (row) =>
      this.#entries.get(key(row))?.again || (repeats === "reroll" && isRepeat(row));
    for (let turn = 0; turn < times; turn++) {
      let row = next();
      for (let tries = 1; isRerolled(row); tries++, row = next()) {
        if (tries === MOST_TRIES) {
          throw new RuleError("it would roll again for ever: no other row can come up");
        }
      }
      if (!(repeats === "ignore" && isRepeat(row))) drawn.push(fill(row));
    }
    return drawn;
  }

  /** The "roll twice" row, with the text of the rows that came up. @param {Row} row @param {Row[]} drawn */
  #joined(row, drawn) {
    const texts = this.#textColumns.map((column) => {
      const gathered = drawn.map((each) => Reflect.get(each, column)).filter(Boolean);
      return [column, gathered.join("; ") || Reflect.get(row, column)];
    });
    const printed = drawn.map((each) => this.get(key(each)));
    return new Row(this, key(row), row, Object.fromEntries(texts), { drawn: printed });
  }

  /** @param {unknown} wanted */
  #find(wanted) {
    if (wanted instanceof Row) return Row.tableOf(wanted) === this ? wanted : undefined;
    if (wanted == null || (typeof wanted === "number" && !Number.isFinite(wanted)))
      return undefined;
    const isByRange = this.#entries.values().next().value?.covers;
    if (!isByRange) return this.#byKey.get(text(wanted));
    if (isInt(wanted)) return this.#covering(wanted, 0);
    if (Array.isArray(wanted) && wanted.length === 2 && wanted.every(isInt)) {
      return this.#covering(wanted[0], wanted[1]);
    }
    return this.#byKey.get(text(wanted)) ?? this.rows.find((row) => text(row) === wanted);
  }

  /** @param {number | bigint} first @param {number | bigint} second */
  #covering(first, second) {
    /** @param {number[]} ends */
    const holds = ([low, high, from = -Infinity, to = Infinity]) =>
      low <= first && first <= high && from <= second && second <= to;
    return this.rows.find((row) => this.#entries.get(key(row))?.covers?.some(holds));
  }
}

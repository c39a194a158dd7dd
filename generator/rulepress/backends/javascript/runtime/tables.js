// Tables: rows found by key or by range, and rolled.

import { Deck, checkDraw } from "./draws.js";
import { MAX_TRIES, RuleError, spelt } from "./errors.js";
import { isInt } from "./numbers.js";
import { roller } from "./rollers.js";
import { Row, key, text } from "./values.js";
import { spend } from "./work.js";

/** @import { Exact } from "./numbers.js" */
/** @import { Rng, Roller } from "./rollers.js" */
/** @typedef {(given?: object, rng?: Rng) => Row} Roll */
/**
 * A row as it is written. It `covers` ranges of the roll, each perhaps with a range of a second
 * number: the table's other axis, or which of its dice were rolled. On an axis of words, it has a `word`.
 * @typedef {{key: string, cells: object, covers?: number[][], word?: string, formerly?: string[]}} WrittenRow
 */

export class Table {
  #entries;
  #byKey;
  #rowInput;
  /** @type {Roll | undefined} */
  #lookup;
  /** @type {Roll | undefined} */
  #fill;

  /**
   * @param {{name: string, firstColumn: string, rows: WrittenRow[], joinedColumns?: string[],
   *   formerColumns?: Record<string, string>,
   *   copies?: number[], roll?: Roll, lookup?: Roll, fill?: Roll, rowInput?: string}} written
   *   Only a deck has `copies`. `fill` takes its row as the input that `rowInput` names
   */
  constructor({ name, firstColumn, rows, joinedColumns = [], copies, rowInput = "", ...functions }) {
    this.name = name;
    this.firstColumn = firstColumn;
    this.formerColumns = functions.formerColumns;
    this.rows = Object.freeze(rows.map((entry) => new Row(this, entry.key, entry.cells)));
    this.joinedColumns = joinedColumns;
    this.cards = copies?.flatMap((number, at) => Array(number).fill(this.rows[at]));
    Object.assign(this, functions);
    this.#rowInput = rowInput;
    this.#lookup = functions.lookup ?? functions.roll;
    this.#fill = functions.fill;
    this.#entries = new Map(rows.map((entry) => [entry.key, entry]));
    this.#byKey = new Map(this.rows.map((row) => [key(row), row]));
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

  /** A full deck of these cards, which knows nothing of any other. @param {Rng} [rng] */
  deck(rng) {
    if (!this.cards) throw new RuleError(`\`${this.name}\` is not a deck`);
    return new Deck(this.cards, rng, (card, source) => this.#filled(card, {}, source));
  }

  /**
   * So many cards, or different rows by the table's own dice, which are thrown again on a repeat.
   * @param {object} given @param {Exact} wanted @param {Rng} [rng]
   */
  draw(given, wanted, rng) {
    const source = roller(rng);
    if (this.cards) {
      spend(this.cards.length, source);
      return this.deck(source).draw(wanted);
    }
    const length = checkDraw(wanted, this.rows.length);
    /** @type {Set<string>} */
    const taken = new globalThis.Set();
    const next = () => this.#filled(this.#another(taken, given, source), given, source);
    return Array.from({ length }, next);
  }

  /** @param {Set<string>} taken @param {object} given @param {Roller} rng */
  #another(taken, given, rng) {
    const roll = (/** @type {Roller} */ source) => {
      source.avoid(this, taken);
      return /** @type {Roll} */ (this.#lookup)(given, source);
    };
    const row = rng.until(roll, (each) => !taken.has(key(each)));
    if (row) {
      taken.add(key(row));
      return row;
    }
    const tried = `no other came up in ${spelt(MAX_TRIES)} rolls`;
    throw new RuleError(`cannot draw more than ${taken.size} from \`${this.name}\`: ${tried}`);
  }

  /** @param {Row} row @param {object} given @param {Roller} rng */
  #filled(row, given, rng) {
    return this.#fill ? this.#fill({ [this.#rowInput]: row, ...given }, rng) : row;
  }

  /** @param {unknown} wanted */
  #find(wanted) {
    if (wanted instanceof Row) return Row.tableOf(wanted) === this ? wanted : undefined;
    if (wanted == null || (typeof wanted === "number" && !Number.isFinite(wanted)))
      return undefined;
    const isByRange = this.#entries.values().next().value?.covers;
    if (!isByRange) return this.#byKey.get(text(wanted));
    if (isInt(wanted)) return this.#covering(wanted, 0);
    if (Array.isArray(wanted) && wanted.length === 2 && isInt(wanted[0])) {
      if (isInt(wanted[1])) return this.#covering(wanted[0], wanted[1]);
      if (typeof wanted[1] === "string") return this.#covering(wanted[0], 0, wanted[1]);
    }
    return this.#byKey.get(text(wanted)) ?? this.rows.find((row) => text(row) === wanted);
  }

  /** @param {number | bigint} first @param {number | bigint} second @param {string} [word] */
  #covering(first, second, word) {
    /** @param {number[]} ends */
    const holds = ([low, high, from = -Infinity, to = Infinity]) =>
      low <= first && first <= high && from <= second && second <= to;
    return this.rows.find((row) => {
      const entry = this.#entries.get(key(row));
      return (word === undefined || word === entry?.word) && entry?.covers?.some(holds);
    });
  }
}

/** Returns the row, once the roller has heard that it came up. @param {Row} row @param {Roller} rng */
export function noted(row, rng) {
  const stands = rng.rowFor(row);
  rng.note(Row.tableOf(stands), stands);
  return stands;
}

/** Returns a copy of the row with these cells replaced. @param {Row} row @param {object} cells */
export function replace(row, cells) {
  return new Row(Row.tableOf(row), key(row), row, cells);
}

/**
 * Returns the first row of `roll` that `stands`.
 * @template T @param {(rng: Roller) => T} roll @param {(row: T) => boolean} stands @param {Roller} rng
 */
export function until(roll, stands, rng) {
  const row = rng.until(roll, stands);
  if (row) return row;
  throw new RuleError("it would roll again for ever: no other row can come up");
}

/** Returns a "roll twice" row with the text of the rows `drawn`. @param {Row} row @param {Row[]} drawn */
export function joined(row, drawn) {
  const table = /** @type {Table} */ (Row.tableOf(row));
  const texts = table.joinedColumns.map((column) => {
    const gathered = drawn.map((each) => Reflect.get(each, column)).filter(Boolean);
    return [column, gathered.join("; ") || Reflect.get(row, column)];
  });
  const printed = drawn.map((each) => table.get(key(each)));
  return replace(row, { ...Object.fromEntries(texts), drawn: printed });
}

// Picks and draws from a list.

import { Die, Term } from "./dice.js";
import { RuleError } from "./errors.js";
import { roller } from "./rollers.js";
import { Row } from "./values.js";

/** @import { Exact } from "./numbers.js" */
/** @import { Rng } from "./rollers.js" */

/** One item, by a die with a side for each. @template T @param {readonly T[]} items @param {Rng} [rng] */
export function pick(items, rng) {
  if (!items.length) throw new RuleError("cannot pick from an empty list");
  return items[placeAmong(items, rng)];
}

/**
 * So many of the items, each by a die with a side for each one that is left.
 * @template T @param {readonly T[]} items @param {Exact} wanted @param {Rng} [rng]
 */
export function draw(items, wanted, rng) {
  return take([...items], wanted, rng);
}

/**
 * What `draw` gives, which is also removed from the list.
 * @template T @param {T[]} left @param {Exact} wanted @param {Rng} [rng]
 */
export function take(left, wanted, rng) {
  const [length, source] = [checkDraw(wanted, left.length), roller(rng)];
  return Array.from({ length }, () => left.splice(placeAmong(left, source), 1)[0]);
}

/** The number to draw, if there are as many. @param {Exact} wanted @param {number} size */
export function checkDraw(wanted, size) {
  const number = Number(wanted);
  if (Number.isInteger(number) && number >= 0 && number <= size) return number;
  throw new RuleError(`cannot draw ${wanted} from ${size}`);
}

/** @param {readonly unknown[]} items @param {Rng} rng */
function placeAmong(items, rng) {
  const [source, thrown] = [roller(rng), Die.withSides(items.length)];
  thrown.among = items;
  const place = Number(new Term(1, thrown).roll(source)) - 1;
  const found = items[place];
  if (found instanceof Row) source.note(Row.tableOf(found), found);
  return place;
}

// Keeps a roll short and its values small, whatever its rules compute.

import { Dice } from "./dice.js";
import { MAX_LIST, MAX_TEXT, MAX_WORK, RuleError, spelt } from "./errors.js";
import { add, bounded, isNumber, largestTerm } from "./numbers.js";
import { roller } from "./rollers.js";
import { Row } from "./values.js";

/** @import { Exact } from "./numbers.js" */
/** @import { Rng, Roller } from "./rollers.js" */

const STEPS_PER_CALL = 5;
const CHARACTERS_PER_STEP = 10;
const BITS_PER_STEP = 64;

/** @type {WeakMap<Roller, number>} */
const workDone = new globalThis.WeakMap();

/**
 * The value, if it is within the limits. Its size counts as work.
 * @template T @param {T} value @param {Roller} rng
 */
export function measured(value, rng) {
  if (Array.isArray(value)) {
    if (value.length > MAX_LIST) {
      throw new RuleError(`a list may hold at most ${spelt(MAX_LIST)} items`);
    }
    spend(value.length, rng);
    if (!(value[0] instanceof Row)) value.forEach((each) => measured(each, rng));
  } else if (typeof value === "string" || value instanceof Dice) {
    const { length } = [...String(value)];
    if (length > MAX_TEXT) {
      throw new RuleError(`a text or dice may have at most ${spelt(MAX_TEXT)} characters`);
    }
    spend(Math.floor(length / CHARACTERS_PER_STEP), rng);
  } else if (isNumber(value)) {
    const bits = Number.isSafeInteger(value) ? 0 : largestTerm(bounded(value)).toString(2).length;
    spend(Math.floor(bits / BITS_PER_STEP) ** 2, rng); // as dividing them takes
  } else if (value instanceof Object && !(value instanceof Row)) {
    measured(Object.values(value), rng);
  }
  return value;
}

/** The roller of a rule that calls others. Each run of such a rule counts as work. @param {Rng} rng */
export function metered(rng) {
  const source = roller(rng);
  spend(STEPS_PER_CALL, source);
  return source;
}

/** A sum of fractions, whose denominator may grow with each. @param {Exact[]} numbers @param {Roller} rng */
export function total(numbers, rng) {
  return numbers.reduce((soFar, each) => measured(add(soFar, each), rng), 0);
}

/** Counts so many steps of work against one roll. @param {number} steps @param {Roller} rng */
export function spend(steps, rng) {
  if (!steps) return;
  const done = (workDone.get(rng) ?? 0) + steps;
  workDone.set(rng, done);
  if (done > MAX_WORK) {
    throw new RuleError(`one roll may take at most ${spelt(MAX_WORK)} steps of work`);
  }
}

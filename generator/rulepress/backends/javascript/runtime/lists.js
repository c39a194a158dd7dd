// The formula functions on lists.

import { MAX_LIST, RuleError, spelt } from "./errors.js";
import { add, compare, numberText, subtract } from "./numbers.js";

/** @import { Exact } from "./numbers.js" */

/** @param {Exact[]} numbers */
export function sorted(numbers) {
  return [...numbers].sort(compare);
}

/** @param {Exact[]} numbers */
export function sum(numbers) {
  return numbers.reduce(add, 0);
}

/** @param {Exact[]} numbers */
export function min(numbers) {
  return filled(numbers).reduce((best, each) => (compare(each, best) < 0 ? each : best));
}

/** @param {Exact[]} numbers */
export function max(numbers) {
  return filled(numbers).reduce((best, each) => (compare(each, best) > 0 ? each : best));
}

/** @param {Exact} number @param {Exact} low @param {Exact} high */
export function clamp(number, low, high) {
  if (compare(low, high) > 0) {
    const ends = `${numberText(low)} and ${numberText(high)}`;
    throw new RuleError(`clamp cannot keep a number between ${ends}`);
  }
  return max([low, min([number, high])]);
}

/** The highest numbers, low to high. @param {Exact[]} numbers @param {Exact} wanted */
export function highest(numbers, wanted) {
  return sorted(numbers).slice(Math.max(0, numbers.length - howMany(wanted)));
}

/** The lowest numbers, low to high. @param {Exact[]} numbers @param {Exact} wanted */
export function lowest(numbers, wanted) {
  return sorted(numbers).slice(0, howMany(wanted));
}

/** @param {Exact} first @param {Exact} [stop] */
export function range(first, stop) {
  const [start, end] = stop === undefined ? [0, first] : [first, stop];
  const length = Math.max(0, Number(subtract(end, start)));
  if (length > MAX_LIST) throw new RuleError(`a range may hold at most ${spelt(MAX_LIST)} numbers`);
  return Array.from({ length }, (_, at) => add(start, at));
}

/** @param {boolean[]} conditions */
export function count(conditions) {
  return conditions.filter(Boolean).length;
}

/** @param {Iterable<boolean>} conditions */
export function any(conditions) {
  for (const holds of conditions) if (holds) return true;
  return false;
}

/** @param {Iterable<boolean>} conditions */
export function all(conditions) {
  for (const holds of conditions) if (!holds) return false;
  return true;
}

/** A negative place counts from the end. @template T @param {T[]} items @param {Exact} place */
export function item(items, place) {
  const found = items.at(Number(place));
  if (found === undefined) throw new RuleError("it asks for an item past the end of a list");
  return found;
}

/** @param {string} word @param {string[]} choices */
export function placeOf(word, choices) {
  if (!choices.includes(word)) throw new RuleError(`\`${word}\` is not one of the choices`);
  return choices.indexOf(word);
}

/**
 * The choice so many places on, stopping at either end.
 * @param {string} word @param {Exact} places @param {string[]} choices
 */
export function step(word, places, choices) {
  return item(choices, clamp(add(placeOf(word, choices), places), 0, choices.length - 1));
}

/** @param {Exact[]} numbers */
function filled(numbers) {
  if (!numbers.length) throw new RuleError("it asks for the `min` or `max` of an empty list");
  return numbers;
}

/** @param {Exact} wanted */
function howMany(wanted) {
  if (Number(wanted) < 0) throw new RuleError(`cannot take ${wanted} items of a list`);
  return Number(wanted);
}

// Checks that a rule makes on its inputs. Each gives back the value in its exact form.

import { Dice, asDice } from "./dice.js";
import { RuleError } from "./errors.js";
import { dice } from "./notation.js";
import { isInt, isNumber, ratio, readNumber } from "./numbers.js";
import { Roller } from "./rollers.js";
import { BookRecord, text } from "./values.js";

/** @import { Int } from "./numbers.js" */
/** @import { Table } from "./tables.js" */
/** @typedef {((value: unknown, name: string) => unknown) & {fallback?: unknown}} Check */

/**
 * The inputs by name, checked.
 * @param {unknown} given @param {Record<string, Check>} checks
 * @param {Record<string, string>} former The name of an input, by each that it once had.
 */
export function inputs(given, checks, former = {}) {
  const named = given ?? {};
  if (typeof named !== "object" || Array.isArray(named) || named instanceof Roller) {
    throw new RuleError("give the inputs by name in an object, even an empty one, and then rng");
  }
  const values = new Map(Object.entries(named));
  for (const [old, name] of Object.entries(former).filter(([old]) => values.has(old))) {
    if (values.has(name)) throw new RuleError(`\`${name}\` is given twice, once as \`${old}\``);
    values.set(name, values.get(old)).delete(old);
  }
  const stray = [...values.keys()].find((name) => !Object.hasOwn(checks, name));
  if (stray !== undefined) throw new RuleError(`there is no input \`${stray}\``);
  const checked = Object.entries(checks).map(([name, check]) => {
    const value = values.get(name) === undefined ? check.fallback : values.get(name);
    if (value === undefined) throw new RuleError(`\`${name}\` is needed`);
    return [name, check(value, name)];
  });
  return Object.fromEntries(checked);
}

/** @param {Check} check @param {unknown} fallback @returns {Check} */
export function withDefault(check, fallback) {
  return Object.assign(check, { fallback });
}

/** @param {{low?: Int, high?: Int}} bounds @returns {Check} */
export function anInt({ low, high } = {}) {
  return (value, name) => {
    if (!isInt(value)) throw refusal(name, "a whole number", value);
    if (value >= (low ?? value) && value <= (high ?? value)) return ratio(BigInt(value), 1n);
    if (low === undefined) throw refusal(name, `at most ${high}`, value);
    throw refusal(name, high === undefined ? `at least ${low}` : `from ${low} to ${high}`, value);
  };
}

/** @returns {Check} */
export function aNumber() {
  return (value, name) => {
    const number = isNumber(value) || typeof value === "string" ? readNumber(String(value)) : null;
    if (number === null) throw refusal(name, "a number", value);
    return number;
  };
}

/** @returns {Check} */
export function aBool() {
  return (value, name) => {
    if (typeof value !== "boolean") throw refusal(name, "true or false", value);
    return value;
  };
}

/** @param {...string} choices @returns {Check} */
export function aText(...choices) {
  return (value, name) => {
    if (typeof value === "string" && (!choices.length || choices.includes(value))) return value;
    throw refusal(name, choices.length ? `one of ${choices.join(", ")}` : "text", value);
  };
}

/** @returns {Check} */
export function someDice() {
  return (value, name) => {
    if (typeof value === "string") return dice(value);
    if (value instanceof Dice) return value;
    if (isInt(value)) return asDice(ratio(BigInt(value), 1n));
    throw refusal(name, "dice", value);
  };
}

/** @param {Table} table @returns {Check} */
export function aRowOf(table) {
  return (value) => table.get(value);
}

/**
 * A record, or an object from which `make` makes one. The `computed` fields are worked out anew.
 * @param {(given: object) => BookRecord} make @param {...string} computed @returns {Check}
 */
export function aRecord(make, ...computed) {
  return (value, name) => {
    if (value instanceof BookRecord && BookRecord.makerOf(value) === make) return value;
    const fields = Object.entries(plainObject(value, name));
    return make(Object.fromEntries(fields.filter(([field]) => !computed.includes(field))));
  };
}

/** A rule's result. @param {Record<string, Check>} checks @returns {Check} */
export function aResult(checks) {
  return (value, name) => inputs(plainObject(value, name), checks);
}

/** @returns {Check} */
export function anything() {
  return (value) => value;
}

/** @param {Check} check @returns {Check} */
export function aListOf(check) {
  return (value, name) => {
    if (!Array.isArray(value)) throw refusal(name, "a list", value);
    return Array.from(value, (each) => check(each, name));
  };
}

/** @param {Check} check @returns {Check} */
export function optional(check) {
  return (value, name) => (value === null ? null : check(value, name));
}

/** @param {unknown} value @param {string} name */
function plainObject(value, name) {
  if (value instanceof Object && Object.getPrototypeOf(value) === Object.prototype) return value;
  throw refusal(name, "a record of its kind, or an object with its fields", value);
}

/** @param {string} name @param {string} wanted @param {unknown} value */
function refusal(name, wanted, value) {
  const shown =
    typeof value === "string" ? `'${value}'` : isInt(value) ? text(value) : String(value);
  return new RuleError(`\`${name}\` must be ${wanted}, not ${shown}`);
}

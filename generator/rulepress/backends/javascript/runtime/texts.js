// The formula functions that order, join and respell. Text goes by code point.

import { MAX_TEXT, RuleError, spelt } from "./errors.js";
import { compare } from "./numbers.js";
import { text } from "./values.js";

/**
 * The items in rising order, of themselves or of their keys. Ties keep their order.
 * @template T @param {T[]} items @param {any[]} keys
 */
export function inOrder(items, keys = items) {
  if (keys.length !== items.length) {
    throw new RuleError(`sorted needs a key for each of ${items.length} items, not ${keys.length}`);
  }
  const places = [...items.keys()].sort((left, right) => compareKeys(keys[left], keys[right]));
  return places.map((at) => items[at]);
}

/**
 * The items as one text, with `last` in place of `between` before the last of them.
 * @param {unknown[]} items @param {string} between
 */
export function join(items, between, last = between) {
  let length = 0;
  const pieces = items.map((each, at) => {
    const piece = (at ? (at === items.length - 1 ? last : between) : "") + text(each);
    length += [...piece].length;
    if (length <= MAX_TEXT) return piece;
    throw new RuleError(`a text or dice may have at most ${spelt(MAX_TEXT)} characters`);
  });
  return pieces.join("");
}

/** The text with its first letter as a capital. A ligature gives two, as in `Fi`. @param {string} words */
export function capitalize(words) {
  // Georgian has capitals, but starts no word with one.
  return words.replace(/^[^\u10d0-\u10ff]/u, (letter) => {
    const [capital, ...others] = letter.toUpperCase();
    return capital + others.join("").toLowerCase();
  });
}

/** @param {any} left @param {any} right */
function compareKeys(left, right) {
  if (typeof left === "boolean") return Number(left) - Number(right);
  if (typeof left !== "string") return compare(left, right);
  // `<` goes by UTF-16 units, which would put an emoji before a full-width letter.
  let at = 0;
  while (at < left.length && left[at] === right[at]) at++;
  return (left.codePointAt(at) ?? -1) - (right.codePointAt(at) ?? -1);
}

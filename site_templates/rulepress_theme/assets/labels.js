/** The generated words and number formats of the edition being read. */

import { language, words } from "./words.js"; // written for each edition by the build

/**
 * A label with its blanks filled, as plain text. With a `count` of 1, its `_one` form if it has that.
 * @param {string} name
 * @param {Record<string, string | number>} [values]
 * @returns {string}
 */
export function label(name, values = {}) {
  const text = (values.count === 1 && words[`${name}_one`]) || (words[name] ?? name);
  return text.replace(/\{(\w+)\}/g, (blank, key) => String(values[key] ?? blank));
}

/**
 * A number as the book prints it: 1,125.5 in English, 1.125,5 in German.
 * @param {number | bigint} value
 * @returns {string}
 */
export function formatNumber(value) {
  const signs = { group: words.thousands_separator, decimal: words.decimal_separator };
  const parts = numbers.formatToParts(value);
  return parts.map((part) => signs[part.type] ?? part.value).join("");
}

const numbers = numberFormat(language);

/** @param {string} code Not every code that a book may give is one that browsers take. */
function numberFormat(code) {
  const options = { maximumFractionDigits: 6, numberingSystem: "latn", useGrouping: "always" };
  try {
    return new Intl.NumberFormat([code, "en"], options);
  } catch {
    return new Intl.NumberFormat("en", options);
  }
}

/** The generated words and number formats of the edition being read. */

import { language, words } from "./words.js"; // written for each edition by the build

/**
 * Return a label with its blanks filled, as plain text, in the form that suits any `count`.
 * @param {string} name
 * @param {Record<string, string | number>} [values]
 * @returns {string}
 */
export function label(name, values = {}) {
  const text = formOf(name, String(values.count ?? "")) || (words[name] ?? name);
  return text.replace(/\{(\w+)\}/g, (blank, key) => String(values[key] ?? blank));
}

/**
 * Return a number as the book prints it: 1,125.5 in English, 1.125,5 in German.
 * @param {number | bigint} value
 * @returns {string}
 */
export function formatNumber(value) {
  const signs = { group: words.thousands_separator, decimal: words.decimal_separator };
  const parts = numbers.formatToParts(value);
  return parts.map((part) => signs[part.type] ?? part.value).join("");
}

/**
 * Return the number's plural category. 1 is `one` even in a language that has no singular.
 * @param {number} number
 * @returns {string}
 */
export function categoryOf(number) {
  if (number === 1) return "one";
  return /^en\b/.test(plurals.resolvedOptions().locale) ? "other" : plurals.select(number);
}

/**
 * Return a label's form for a whole number, which may have separators, if it has one.
 * @param {string} name @param {string} count
 */
function formOf(name, count) {
  const digits = count.replace(/\D/g, "");
  const category = digits && categoryOf(Number(digits));
  const form = words[`${name}_${category}`] ?? "";
  // A singular such as "1 result" cannot stand for 21.
  return category !== "one" || digits === "1" || form.includes("{count}") ? form : "";
}

const numbers = inLanguage(Intl.NumberFormat, { numberingSystem: "latn", useGrouping: "always" });
const plurals = inLanguage(Intl.PluralRules, {});

/**
 * Return a formatter for the book's language, or for English if browsers do not take its code.
 * @param {any} Formatter @param {object} own its options
 */
function inLanguage(Formatter, own) {
  const options = { maximumFractionDigits: 6, ...own };
  try {
    return new Formatter([language, "en"], options);
  } catch {
    return new Formatter("en", options);
  }
}

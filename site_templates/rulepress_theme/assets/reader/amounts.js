/** Amounts such as `1 gp 5 sp`, read and spelt as language/denominations.py does. */

import { formatNumber, label } from "../labels.js";

/** @typedef {[string, string][]} Worths Each unit's name and worth, from the largest down. */

const PART = /(\d(?:[\d.,'’/ ]*\d)?) ?([^\d\s.,;+/&-][^\d,;+/&]*)[,;+& ]*/gy;

/**
 * Return an amount from the largest unit down. Any fraction stays with the smallest.
 * @param {any} amount a number, a bigint, its digits, or one of the runtime's fractions
 * @param {Worths} worths
 */
export function spellAmount(amount, worths) {
  const [top, bottom] = amount.denominator ? [amount.numerator, amount.denominator] : ratioOf(String(amount));
  let left = top < 0n ? -top : top;
  const parts = worths.flatMap(([name, worth]) => {
    const size = BigInt(worth) * bottom;
    const count = worth === "1" && left % size ? Math.round((Number(left) / Number(size)) * 100) / 100 : left / size;
    left = worth === "1" ? 0n : left % size;
    return count ? [`${formatNumber(count)} ${name}`] : [];
  });
  return (top < 0n ? "-" : "") + (parts.join(" ") || `0 ${worths.find(([, worth]) => worth === "1")[0]}`);
}

/**
 * Return how many of the smallest unit a reader has typed, or null if that is no whole amount.
 * @param {string} typed
 * @param {Worths} worths
 * @returns {bigint | null}
 */
export function amountIn(typed, worths) {
  const [, sign, text] = /^([-−–+]?) ?(.*)$/.exec(typed.trim().replace(/\s+/g, " "));
  const isSure = /^0+$/.test(text) || (/^\d+$/.test(text) && worths[0][1] === "1");
  const spelt = isSure ? `${text} ${worths[0][0]}` : text;
  const parts = [...spelt.matchAll(PART)];
  if (!spelt || parts.map(([whole]) => whole).join("") !== spelt) return null;
  let amount = 0n;
  for (const [, digits, name] of parts) {
    const [ratio, worth] = [ratioOf(plainNumber(digits)), worthOf(name.trim().replace(/ and$/, ""), worths)];
    if (!ratio || !worth || (ratio[0] * worth) % ratio[1]) return null;
    amount += (ratio[0] * worth) / ratio[1];
  }
  return ["", "+"].includes(sign) ? amount : -amount;
}

/** Return the words that tell a reader how to type an amount. @param {Worths} worths */
export function amountHint(worths) {
  const example = 2n * BigInt(worths[0][1]) + BigInt(worths.length > 1);
  return label("amount_hint", { example: spellAmount(example, worths) });
}

/** @param {string} typed @param {Worths} worths */
function worthOf(typed, worths) {
  const fold = (name) => name.toLowerCase().replace(/\.$/, "");
  const tests = [
    (name) => name === typed,
    (name) => fold(name) === fold(typed),
    (name) => `${fold(name)}s` === fold(typed) || fold(name) === `${fold(typed)}s`,
  ];
  const found = tests.map((test) => worths.filter(([name]) => test(name))).find((each) => each.length === 1);
  return found && BigInt(found[0][1]);
}

/** Return digits without the separators of the book's language. @param {string} digits */
function plainNumber(digits) {
  const thousands = label("thousands_separator").replace(/\s/, " ");
  const bare = digits.replace(/\D(?=\d{3}(?!\d))/g, (mark) => (mark === thousands ? "" : mark));
  return bare.replace(label("decimal_separator"), ".");
}

/** Return `1.5` or `3/2` as a numerator and a denominator. @param {string} text */
function ratioOf(text) {
  const [, whole, decimals = "", below = "1"] = /^(-?\d+)(?:\.(\d+)|\/([1-9]\d*))?$/.exec(text) ?? [];
  return whole && [BigInt(whole + decimals), BigInt(below) * 10n ** BigInt(decimals.length)];
}

/** Amounts such as `1 gp 5 sp`, read and spelt as language/denominations.py does. */

import { label } from "../labels.js";
import { ratioOf, rounded, spellNumber } from "./numbers.js";

/** @typedef {[string, string][]} Worths Each unit's name and worth, from the largest down. */

const PART = /(\d(?:[\d.,'’/ ]*\d)?) ?([^\d\s.,;+/&-][^\d,;+/&]*)[,;+& ]*/gy;

/**
 * Return an amount from the largest unit down. Any fraction stays with the smallest.
 * @param {any} amount a number, a bigint, its digits, or one of the runtime's fractions
 * @param {Worths} worths
 * @param {string} [style]
 */
export function spellAmount(amount, worths, style) {
  const [top, bottom] = style === "rounded" ? rounded(ratioOf(amount), 100n) : ratioOf(amount);
  let left = top < 0n ? -top : top;
  const parts = worths.flatMap(([name, worth]) => {
    const count = worth === "1" ? left : (left / (BigInt(worth) * bottom)) * bottom;
    left -= count * BigInt(worth);
    return count ? [`${spellNumber([count, bottom], style === "fraction" ? style : "")} ${name}`] : [];
  });
  const sign = top < 0n ? "-" : style === "signed" ? "+" : "";
  return sign + (parts.join(" ") || `0 ${worths.find(([, worth]) => worth === "1")[0]}`);
}

/**
 * Return `2d6*100` of the smallest unit as `2d6 gp`, or nothing for other dice.
 * @param {string} dice
 * @param {Worths} worths
 */
export function spellDiceAmount(dice, worths) {
  const [, thrown, times] = /^(\w+|\([^()]*\))\*([1-9]\d*)$/.exec(dice) ?? [];
  if (!thrown) return undefined;
  const [name, worth] = worths.find(([, worth]) => BigInt(times) % BigInt(worth) === 0n);
  return `${times === worth ? thrown.replace(/^\(|\)$/g, "") : `${thrown}*${BigInt(times) / BigInt(worth)}`} ${name}`;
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

/** Reads the number that a cell stands for. A table typed in a page has nothing but its text. */

import { label } from "../labels.js";

const DICE = /^(\d*)d(\d+|%)(?:\s*([+-])\s*(\d+))?(?:\s*[x×*]\s*(\d+))?/i;
const FRACTION = /^(-?)(?:(\d+) )?(\d+)[/⁄](\d+)/;
const NUMBER = /^[<>~≤≥]?\p{Sc}?\s*([+-]?\d+(?:\.\d+)?)\s*(\p{L}*)/u;

/** What each coin is worth, from a label such as `cp 1, sp 10`. */
const COINS = new Map(
  [...label("coins").toLowerCase().matchAll(/(\p{L}+) (\d+)/gu)].map(([, coin, n]) => [coin, +n]),
);

/**
 * Return a cell's number: the average of dice, the start of a range, a price in the smallest coin.
 * @param {HTMLTableCellElement} cell
 * @returns {number | undefined}
 */
export function numberIn(cell) {
  if (cell.dataset.value) return Number(cell.dataset.value);
  const text = withPlainNumbers(cell.textContent.trim());
  const dice = DICE.exec(text);
  if (dice) {
    const [, count, sides, sign = "+", bonus = 0, times = 1] = dice;
    const average = ((count || 1) * (1 + (sides === "%" ? 100 : Number(sides)))) / 2;
    return (average + Number(sign + bonus)) * times;
  }
  const fraction = FRACTION.exec(text);
  if (fraction) {
    const [, minus, whole = 0, above, below] = fraction;
    return (minus ? -1 : 1) * (Number(whole) + above / below);
  }
  const [, number, unit] = NUMBER.exec(text) ?? [];
  return number && Number(number) * (COINS.get(unit.toLowerCase()) ?? 1);
}

/**
 * Return the text with its numbers written as a program would: `−1,125½` is `-1125 1⁄2`.
 * @param {string} text
 */
export function withPlainNumbers(text) {
  const thousands = label("thousands_separator").normalize("NFKC");
  const point = label("decimal_separator");
  return text
    .replace(/(\d)([¼-¾⅐-⅞])/g, "$1 $2")
    .normalize("NFKC")
    .replace(/[−–]/g, "-")
    .replace(/(\d)(\D)(?=(\d+))/g, (whole, digit, sign, next) => {
      if (sign === thousands && next.length >= 2 && next.length <= 3) return digit;
      return sign === point ? `${digit}.` : whole;
    });
}

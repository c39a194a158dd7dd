/** Reads what a cell stands for. A table typed in a page has nothing but its text. */

import { label } from "../../labels.js";

const DICE = /^(\d*)d(\d+|%)(?:\s*([+-])\s*(\d+))?(?:\s*[x×*]\s*(\d+))?/i;
const FRACTION = /^(-?)(?:(\d+) )?(\d+)[/⁄](\d+)\s*(\p{L}*)/u;
const NUMBER = /^[<>~≤≥]?\p{Sc}?\s*([+-]?\d+(?:\.\d+)?)\s*(\p{L}*)/u;
const RANGE = /^(?:(≤|<=)|(≥|>=))?\s*([+-]?\d+)(?:\s*(?:-|to)\s*([+-]?\d+)|\s*(\+|or (?:more|higher))|\s*(-|or (?:less|lower)))?$/;
const MOST_RANKS = 30;
const THOUSANDS = label("thousands_separator").normalize("NFKC");
const POINT = label("decimal_separator");

/** What each coin or measure is worth, from labels such as `cp 1, sp 10`. */
const UNITS = new Map(
  [...`${label("measures")}, ${label("coins")}`.toLowerCase().matchAll(/(\p{L}+) (\d+)/gu)].map(([, unit, n]) => [unit, +n]),
);

/** Words that have an order, from a label such as `small, large; common, rare`. */
const SCALES = label("ranks").split(";").map((scale) => scale.split(",").map((word) => folded(word.trim())));

/**
 * Return a text's number: the average of dice, the start of a range, a price in the smallest coin.
 * @param {string} written
 * @returns {number | undefined}
 */
export function numberIn(written) {
  if (!/\p{N}|d%/u.test(written)) return undefined;
  const text = withPlainNumbers(written.trim());
  const dice = DICE.exec(text);
  if (dice) {
    const [, count, sides, sign = "+", bonus = 0, times = 1] = dice;
    const average = ((count || 1) * (1 + (sides === "%" ? 100 : Number(sides)))) / 2;
    return (average + Number(sign + bonus)) * times;
  }
  const fraction = FRACTION.exec(text);
  if (fraction) {
    const [, minus, whole = 0, above, below, unit] = fraction;
    return (minus ? -1 : 1) * (Number(whole) + above / below) * worthOf(unit);
  }
  const [, number, unit] = NUMBER.exec(text) ?? [];
  return number && Number(number) * worthOf(unit);
}

/** @param {string} unit */
function worthOf(unit) {
  const name = unit.toLowerCase();
  const singular = name.length > 3 ? name.slice(0, -1) : name;
  return UNITS.get(name) ?? UNITS.get(singular) ?? 1;
}

/**
 * Return each text's place among words that have an order, if most are such: tiny, small, large.
 * @param {string[]} texts
 * @returns {(number | undefined)[] | undefined}
 */
export function ranksOf(texts) {
  const names = texts.map((text) => text.replace(/\s*[(*†].*/s, "").toLowerCase());
  const different = [...new Set(names)].filter((name) => !isBlank(name));
  if (different.length > MOST_RANKS) return undefined;
  const known = (scale) => different.filter((name) => scale.includes(folded(name))).length;
  const scale = SCALES.reduce((best, each) => (known(each) > known(best) ? each : best));
  if (2 * known(scale) <= different.length) return undefined;
  return names.map((name) => scale.indexOf(folded(name))).map((at) => (at < 0 ? undefined : at));
}

/**
 * Return the numbers that a cell covers, such as `281-290`, `96-00`, `1, 3-4` or `12+`.
 * @param {string} written
 * @returns {[number, number][]} Nothing, if the cell holds anything else.
 */
export function rangesIn(written) {
  const parts = written.replace(/[−–—]/g, "-").split(/[,;] /).map((part) => RANGE.exec(withPlainNumbers(part).trim()));
  if (!parts.every(Boolean)) return [];
  const read = (digits) => (/^00+$/.test(digits) ? 10 ** digits.length : Number(digits));
  return parts.map(([, upTo, from, first, last, orMore, orLess]) => [
    upTo || orLess ? -Infinity : last && /^0+$/.test(first) ? 0 : read(first),
    from || orMore ? Infinity : read(last ?? first),
  ]);
}

/** @param {string} text */
export function isBlank(text) {
  return /^\s*[-–—]?\s*$/.test(text);
}

/**
 * Return what is left to compare when case, accents and the separators in numbers do not count.
 * @param {string} text
 */
export function folded(text) {
  return withPlainNumbers(text).normalize("NFD").replace(/[\u0300-\u036f'’]/g, "").toLowerCase();
}

/**
 * Return the text with its numbers written as a program would: `−1,125½` is `-1125 1⁄2`.
 * @param {string} text
 */
function withPlainNumbers(text) {
  return text
    .replace(/(\d)([¼-¾⅐-⅞])/g, "$1 $2")
    .normalize("NFKC")
    .replace(/[−–]/g, "-")
    .replace(/(\d)(\D)(?=(\d+))/g, (whole, digit, sign, next) => {
      if (sign === THOUSANDS && next.length >= 2 && next.length <= 3) return digit;
      return sign === POINT ? `${digit}.` : whole;
    });
}

/** Exact numbers, spelt as model/display.py spells them. */

import { formatNumber, label } from "../labels.js";

/** @typedef {[bigint, bigint]} Ratio A numerator, and a denominator above 0. */

const MOST_DECIMALS = 6;
const SCALE = 10n ** BigInt(MOST_DECIMALS);

/**
 * Return a number, a bigint, a runtime's fraction, `1.5` or `3/2` as a ratio, if it is any of those.
 * @param {any} number
 * @returns {Ratio | undefined}
 */
export function ratioOf(number) {
  if (number.denominator) return [number.numerator, number.denominator];
  const parts = /^(-?\d+)(?:\.(\d+)|\/([1-9]\d*))?(?:e([-+]\d{1,3}))?$/.exec(String(number));
  if (!parts) return undefined;
  const [, whole, decimals = "", below = "1", exponent = "0"] = parts;
  const shift = Number(exponent) - decimals.length;
  const power = 10n ** BigInt(Math.abs(shift));
  return shift < 0
    ? [BigInt(whole + decimals), BigInt(below) * power]
    : [BigInt(whole + decimals) * power, BigInt(below)];
}

/**
 * Return the nearest multiple of one part in `parts`. A half goes away from zero.
 * @param {Ratio} ratio @param {bigint} parts @returns {Ratio}
 */
export function rounded([top, bottom], parts) {
  return [(2n * top * parts + (top < 0n ? -bottom : bottom)) / (2n * bottom), parts];
}

/**
 * Return a number in decimals if it has few enough, and else as a fraction.
 * @param {Ratio} ratio
 * @param {string} [style] `signed`, `rounded`, `percent` or `fraction`
 */
export function spellNumber(ratio, style) {
  if (style === "percent") return spellPercent(ratio);
  const [top, bottom] = style === "rounded" ? rounded(ratio, 100n) : ratio;
  const sign = top < 0n ? "-" : style === "signed" ? "+" : "";
  const size = top < 0n ? -top : top;
  if ((size * SCALE) % bottom || (style === "fraction" && size % bottom)) {
    const common = divisorOf(size, bottom);
    return `${sign}${size / common}/${bottom / common}`;
  }
  const decimals = String(((size % bottom) * SCALE) / bottom)
    .padStart(MOST_DECIMALS, "0")
    .replace(/0+$/, "");
  return sign + formatNumber(size / bottom) + (decimals && label("decimal_separator")) + decimals;
}

/** Return a chance as 0% or 100% only when it is exactly so. @param {Ratio} chance */
function spellPercent([top, bottom]) {
  const [tenths] = rounded([top, bottom], 1000n);
  const spelt = (shown) => label("percent", { number: spellNumber([shown, 10n]) });
  if (tenths === 0n && top > 0n) return `<${spelt(1n)}`;
  if (tenths === 1000n && top < bottom) return `>${spelt(999n)}`;
  return spelt(tenths);
}

/** @param {bigint} left @param {bigint} right */
function divisorOf(left, right) {
  while (right) [left, right] = [right, left % right];
  return left;
}

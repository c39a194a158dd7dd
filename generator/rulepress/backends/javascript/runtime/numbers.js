// Exact arithmetic. Each value has one form: a plain number where that prints exactly (7, 0.4),
// else a bigint if it is whole, else a Fraction. So 0.1 is a tenth, and 0.1 + 0.2 is 0.3.

import { MAX_NUMBER_DIGITS, RuleError, spelt } from "./errors.js";

/** @typedef {number | bigint} Int */
/** @typedef {Int | Fraction} Exact */

const TOO_LARGE = 10n ** BigInt(MAX_NUMBER_DIGITS);
const DECIMAL = /^([-+]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:e([-+]?\d{1,4}))?$/i;

/** A number that no plain number spells, such as a third. */
export class Fraction {
  /** @param {bigint} numerator @param {bigint} denominator */
  constructor(numerator, denominator) {
    this.numerator = numerator;
    this.denominator = denominator;
    Object.freeze(this);
  }

  valueOf() {
    const spare = BigInt(Math.max(0, this.denominator.toString(2).length - 512)); // else ∞ / ∞
    return Number(this.numerator >> spare) / Number(this.denominator >> spare);
  }

  toString() {
    return numberText(this);
  }

  toJSON() {
    return `${this.numerator}/${this.denominator}`;
  }
}

/** `top / bottom`, in its one form. @param {bigint} top @param {bigint} bottom @returns {Exact} */
export function ratio(top, bottom) {
  if (bottom === 0n) throw new RuleError("it divides by zero");
  const common = divisor(top, bottom) * (bottom < 0n ? -1n : 1n);
  const [numerator, denominator] = [top / common, bottom / common];
  if (denominator === 1n) {
    return Number.isSafeInteger(Number(numerator)) ? Number(numerator) : numerator;
  }
  const plain = Number(decimalText(numerator, denominator) ?? NaN);
  const printed = readDecimal(String(plain));
  const isExact = printed && printed[0] * denominator === printed[1] * numerator;
  return isExact ? plain : new Fraction(numerator, denominator);
}

/** @param {Exact} number */
export function bounded(number) {
  if (largestTerm(number) < TOO_LARGE) return number;
  throw new RuleError(`a number may have at most ${spelt(MAX_NUMBER_DIGITS)} digits`);
}

/** The larger of its numerator and its denominator, without a sign. @param {Exact} number */
export function largestTerm(number) {
  const [top, bottom] = termsOf(number);
  return [top, -top, bottom].reduce((best, each) => (each > best ? each : best));
}

/** The number that `0.25`, `1e3` or `1/4` spells, if any. @param {string} written */
export function readNumber(written) {
  const bare = written.trim().replace(/(\d)_(?=\d)/g, "$1");
  const [, top, bottom] = /^([-+]?\d+)\/(0*[1-9]\d*)$/.exec(bare) ?? [];
  const terms = top ? [BigInt(top), BigInt(bottom)] : readDecimal(bare);
  return terms ? ratio(terms[0], terms[1]) : null;
}

/** In decimals if they have an end, else as `1/3`. @param {Exact} number */
export function numberText(number) {
  const [top, bottom] = termsOf(number);
  return bottom === 1n ? String(top) : (decimalText(top, bottom) ?? `${top}/${bottom}`);
}

/** @param {unknown} value @returns {value is Int} */
export function isInt(value) {
  return Number.isSafeInteger(value) || typeof value === "bigint";
}

/** @param {unknown} value @returns {value is Exact} */
export function isNumber(value) {
  return typeof value === "number" || typeof value === "bigint" || value instanceof Fraction;
}

export const add = operation(
  (a, b) => a + b,
  (a, b, c, d) => ratio(a * d + c * b, b * d),
);
export const subtract = operation(
  (a, b) => a - b,
  (a, b, c, d) => ratio(a * d - c * b, b * d),
);
export const multiply = operation(
  (a, b) => a * b,
  (a, b, c, d) => ratio(a * c, b * d),
);
export const divide = operation(
  (a, b) => (a % b ? NaN : a / b),
  (a, b, c, d) => ratio(a * d, b * c),
);

/** @param {Exact} left @param {Exact} right */
export function floorDivide(left, right) {
  return floor(divide(left, right));
}

/** The remainder, which has the sign of `right`. @param {Exact} left @param {Exact} right */
export function modulo(left, right) {
  return subtract(left, multiply(right, floorDivide(left, right)));
}

/** @param {Exact} number */
export function negate(number) {
  return subtract(0, number);
}

/** Below, at or above 0, as `sort` wants. @param {Exact} left @param {Exact} right */
export function compare(left, right) {
  return Math.sign(Number(termsOf(subtract(left, right))[0]));
}

/** @param {Exact} number */
export function abs(number) {
  return compare(number, 0) < 0 ? negate(number) : number;
}

/** @param {Exact} number */
export function floor(number) {
  const [top, bottom] = termsOf(number);
  return ratio(top / bottom - (top % bottom < 0n ? 1n : 0n), 1n);
}

/** @param {Exact} number */
export function ceil(number) {
  return negate(floor(negate(number)));
}

/** The nearest whole number; a half goes away from zero. @param {Exact} number */
export function round(number) {
  const size = floor(add(abs(number), 0.5));
  return compare(number, 0) < 0 ? negate(size) : size;
}

/**
 * Works on plain numbers while they stay whole and safe, and otherwise on a/b and c/d.
 * @param {(left: number, right: number) => number} quick
 * @param {(a: bigint, b: bigint, c: bigint, d: bigint) => Exact} exact
 * @returns {(left: Exact, right: Exact) => Exact}
 */
function operation(quick, exact) {
  return (left, right) => {
    const arePlain = Number.isSafeInteger(left) && Number.isSafeInteger(right);
    const result = arePlain ? quick(Number(left), Number(right)) : NaN;
    // Adding 0 turns -0 into 0.
    return Number.isSafeInteger(result) ? result + 0 : exact(...termsOf(left), ...termsOf(right));
  };
}

/** @param {Exact} number @returns {[bigint, bigint]} */
function termsOf(number) {
  if (number instanceof Fraction) return [number.numerator, number.denominator];
  return (!isInt(number) && readDecimal(String(number))) || [BigInt(number), 1n];
}

/** @param {string} written @returns {[bigint, bigint] | null} */
function readDecimal(written) {
  const match = DECIMAL.exec(written);
  if (!match) return null;
  const [, sign, whole, decimals = "", exponent = "0"] = match;
  const digits = BigInt(sign + whole + decimals);
  const power = BigInt(Number(exponent) - decimals.length);
  return power < 0n ? [digits, 10n ** -power] : [digits * 10n ** power, 1n];
}

/** @param {bigint} top @param {bigint} bottom */
function decimalText(top, bottom) {
  const places = bottom.toString(2).length; // enough for any decimal that ends
  const scaled = (top < 0n ? -top : top) * 10n ** BigInt(places);
  if (scaled % bottom) return null;
  const digits = String(scaled / bottom).padStart(places + 1, "0");
  const decimals = digits.slice(-places).replace(/0+$/, "");
  return `${top < 0n ? "-" : ""}${digits.slice(0, -places)}.${decimals}`;
}

/** The greatest common divisor. @param {bigint} a @param {bigint} b */
function divisor(a, b) {
  while (b) [a, b] = [b, a % b];
  return a < 0n ? -a : a;
}

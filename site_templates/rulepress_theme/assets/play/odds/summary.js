/** Turns a tally into the few lines that a form has room for. */

import { label } from "../../labels.js";
import { rt } from "../rules.js";
import { show, titleOf } from "../values.js";

/** @import { Catalogue, Playable, Slot } from "../loading.js" */
/** @import { Count, Tally } from "./tally.js" */
/**
 * @typedef {{name: string, chance: number, atLeast?: number}} Line
 * @typedef {{title: string, mean?: string, chance?: number}} Figure of the result, or of a field
 * @typedef {object} Summary
 * @property {Line[]} lines
 * @property {Figure[]} figures
 * @property {{message: string, chance: number}} [failure]
 * @property {boolean} isComplete whether a value that did not come up is impossible
 * @property {number} samples how many rolls it is estimated from, or 0 if it is exact
 */

const MOST_LINES = 20;
const MOST_BANDS = 15;
const TAIL = 0.001; // the share at each end that joins the nearest band
const LEAST_COVERED = 0.25; // if the lines cover less, as with a list of names, none is shown

/**
 * @param {Tally} tally @param {number} samples
 * @param {Playable} rule @param {Catalogue} catalogue
 * @returns {Summary}
 */
export function summarise(tally, samples, rule, catalogue) {
  const total = samples || 1;
  const isComplete = !samples && !tally.cutOff && !tally.isEndless;
  const [lines, figures] = [[], []];
  for (const [name, byValue] of tally.fields) {
    const counts = [...byValue.values()];
    const format = rule.amounts?.[name ? "gives" : "result"][name];
    const words = (value, more) => show(value, catalogue, { ...format, ...more });
    const areNumbers = counts.every(({ value }) => rt.isNumber(value));
    if (areNumbers) figures.push({ title: titleOf(name), mean: meanOf(counts, format, words) });
    if (name === "outcome" && rule.outcomes.length) {
      lines.push(...rule.outcomes.map(({ name, title }) => ({ name: title, weight: byValue.get(name)?.weight ?? 0 })));
    } else if (counts.every(({ value }) => typeof value === "boolean")) {
      const weightOf = (truth) => byValue.get(truth)?.weight ?? 0;
      if (name) figures.push({ title: titleOf(name), chance: weightOf(true) / total });
      else lines.push(...[true, false].map((each) => ({ name: words(each), weight: weightOf(each) })));
    } else if (!name) {
      lines.push(...(areNumbers ? numberLines(counts, words, isComplete) : likeliest(counts, words)));
    }
  }
  const shares = lines.map(({ name, weight, above }) => ({ name, chance: weight / total, atLeast: above && above / total }));
  const failure = tally.failure && { message: tally.failure.message, chance: tally.failure.weight / total };
  return { lines: shares, figures, failure, isComplete, samples };
}

/** @param {Count[]} counts @param {Partial<Slot> | undefined} format */
function meanOf(counts, format, words) {
  const mean = sum(counts, ({ value, weight }) => Number(value) * weight) / sum(counts);
  // An amount has no less than its smallest unit. The nudge makes a half round as it would exactly.
  return format?.worths ? words(Math.round(mean)) : words(mean * (1 + 1e-12), { style: "rounded" });
}

/** Return a line for each number from low to high or, if they are many, for each band of them. */
function numberLines(counts, words, isComplete) {
  counts.sort((a, b) => Number(a.value) - Number(b.value));
  const bands = counts.length > MOST_LINES ? banded(counts) : counts.map((each) => [each]);
  return bands.map((band, at) => {
    const [least, most] = [band[0], band.at(-1)].map(({ value }) => words(value));
    const isOpen = !isComplete && at === bands.length - 1;
    const name = band.length === 1 ? least : isOpen ? `${least}+` : label("range", { least, most });
    return { name, weight: sum(band), above: sum(bands.slice(at).flat()) };
  });
}

/** Return sorted counts in bands of one round width. @param {Count[]} counts @returns {Count[][]} */
function banded(counts) {
  const tail = TAIL * sum(counts);
  const pastTail = (ordered, weight = 0) => Number(ordered.find((each) => (weight += each.weight) > tail).value);
  const [low, high] = [pastTail(counts), pastTail([...counts].reverse())];
  const power = 10 ** Math.floor(Math.log10((high - low) / MOST_BANDS || 1));
  const width = power * [1, 2, 5, 10].find((step) => power * step * MOST_BANDS >= high - low);
  const bands = new Map();
  for (const each of counts) {
    const place = Math.ceil(Math.min(high, Math.max(low, Number(each.value))) / width);
    (bands.get(place) ?? bands.set(place, []).get(place)).push(each);
  }
  return [...bands.values()];
}

/** Return a line for each of the likeliest values, and one for all the others. */
function likeliest(counts, words) {
  // Like chances may differ in their last digits, and should keep their order.
  const rank = ({ weight }) => Math.fround(weight);
  counts.sort((a, b) => rank(b) - rank(a));
  const others = counts.length > MOST_LINES ? counts.splice(MOST_LINES - 1) : [];
  if (sum(counts) < LEAST_COVERED * (sum(counts) + sum(others))) return [];
  const lines = counts.map(({ value, shown, weight }) => ({ name: shown ?? words(value), weight }));
  return others.length ? [...lines, { name: label("chances_rest"), weight: sum(others) }] : lines;
}

/** @param {Count[]} counts */
function sum(counts, of = (/** @type {Count} */ each) => each.weight) {
  return counts.reduce((soFar, each) => soFar + of(each), 0);
}

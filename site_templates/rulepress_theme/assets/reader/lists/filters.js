/** Works out which rows a reader's choices and ranges leave, and how many each choice would give. */

import { folded } from "./values.js";

/** @typedef {import("./columns.js").DataColumn} DataColumn */

const NUMBER = /^([+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?)(?:\/(\d+))?$/;

/**
 * Return whether the column's value at a place is what the address asks for, such as `undead` or `..5`.
 * @param {DataColumn} column
 * @param {string} asked
 * @returns {(at: number) => boolean}
 */
export function testOf({ data }, asked) {
  if (data.filter === "range") {
    const [low, high] = endsOf(asked).map((end, side) => (end ? numberOf(end) : side ? Infinity : -Infinity));
    return (at) => low <= numberOf(data.values[at]) && numberOf(data.values[at]) <= high;
  }
  if (data.values.includes(asked)) return (at) => data.values[at] === asked;
  const loose = folded(asked); // an address that was typed by hand
  return (at) => [data.values[at], data.labels[at]].map(folded).includes(loose);
}

/**
 * Return the two ends of a range such as `1/4..2`, of which either may be empty. `3` is `3..3`.
 * @param {string} range
 */
export function endsOf(range) {
  const at = range.indexOf("..");
  return at < 0 ? [range, range] : [range.slice(0, at), range.slice(at + 2)];
}

/** Return the number that is spelled `2`, `0.25` or `1/4`, or else NaN. @param {string} text */
export function numberOf(text) {
  const [, above, below = 1] = NUMBER.exec(text.trim()) ?? [];
  return above / below;
}

/**
 * @typedef {object} Filtered
 * @property {number[]} kept The places of the rows that pass every filter.
 * @property {Map<DataColumn, number[]>} counts For each value, the rows that have it and pass the other filters.
 */

/**
 * Return the rows that pass every filter, and each choice's count.
 * A row passes a filter if it has any of the values that are asked for.
 * @param {number[]} places Of the rows to choose among.
 * @param {DataColumn[]} filters
 * @param {import("./address.js").Query} query
 * @returns {Filtered}
 */
export function filterRows(places, filters, query) {
  const tallies = filters.map((column) => {
    const tests = query[column.name].map((asked) => testOf(column, asked));
    const isWanted = column.data.values.map((_, at) => tests.some((test) => test(at)));
    return { cells: column.cells, isWanted, isSet: tests.length > 0, counts: isWanted.map(() => 0) };
  });
  const active = tallies.filter(({ isSet }) => isSet);
  const kept = [];
  for (const at of places) {
    let failures = 0;
    let failed;
    for (const tally of active) {
      if (tally.cells[at].some((value) => tally.isWanted[value])) continue;
      failures++;
      failed = tally;
    }
    if (failures === 0) kept.push(at);
    if (failures > 1) continue;
    for (const tally of tallies) {
      if (!failed || tally === failed) for (const value of tally.cells[at]) tally.counts[value]++;
    }
  }
  return { kept, counts: new Map(filters.map((column, at) => [column, tallies[at].counts])) };
}

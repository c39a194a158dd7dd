/** Finds the groups in a table, such as the rows under "Light armour", and keeps them together. */

import { isBlank } from "./values.js";

const INDENT = /^[~•·›>–—\u00a0\u2003-]+(?!\d)/;

/**
 * Return the place of each row's group heading, which is a row that holds nothing but a name.
 * A group runs to the next heading or, if its rows are marked as indented, for as long as they are.
 * @param {HTMLTableRowElement[]} rows
 * @returns {(number | undefined)[]}
 */
export function headingsOf(rows) {
  const alone = rows.map(isAlone);
  const isIndented = (row) => INDENT.test(row.cells[0]?.textContent.replace(/^[ \n]+/, "") ?? "");
  const isTypedBare = (row) => row.cells.length > 2 && !row.cells[1].textContent.trim();
  const heads = (row, at) =>
    alone[at] && alone[at + 1] === false && (standsOut(row) || isIndented(rows[at + 1]) || (alone[0] && isTypedBare(row)));
  let heading;
  return rows.map((row, at) => {
    if (heads(row, at)) heading = at;
    else if (heading !== undefined && isIndented(rows[heading + 1]) && !isIndented(row)) heading = undefined;
    return heading;
  });
}

/**
 * Return the places of the rows to show, in order, with each group's heading before its rows.
 * Groups that divide the whole table stay in the book's order. Others are sorted among the rest.
 * @param {number[]} kept In the book's order, and without headings.
 * @param {(number | undefined)[]} headings
 * @param {{column?: import("./columns.js").Column, direction: 1 | -1}} order
 */
export function arranged(kept, headings, { column, direction }) {
  const compare = column?.comparison(direction);
  const sorted = compare ? [...kept].sort(compare) : kept;
  if (headings.every((heading) => heading === undefined)) return sorted;
  const blocks = new Map();
  for (const at of sorted) {
    const heading = headings[at];
    if (heading === undefined) blocks.set(at, [at]);
    else if (blocks.has(heading)) blocks.get(heading).push(at);
    else blocks.set(heading, [heading, at]);
  }
  const leaderOf = ([first, second]) => (second !== undefined && column.isBlank(first) ? second : first);
  const isMixed = compare && headings.includes(undefined);
  return [...blocks.values()].sort((a, b) => (isMixed ? compare(leaderOf(a), leaderOf(b)) : a[0] - b[0])).flat();
}

/** @param {HTMLTableRowElement} row */
function isAlone(row) {
  const [first, ...rest] = row.cells;
  const hasRoom = rest.length > 0 || first?.colSpan > 1;
  return hasRoom && rest.every((cell) => isBlank(cell.textContent)) && /\p{L}/u.test(first.textContent);
}

/** @param {HTMLTableRowElement} row */
function standsOut({ cells: [first] }) {
  return first.colSpan > 1 || first.querySelector("strong, b, em, i")?.textContent.trim() === first.textContent.trim();
}

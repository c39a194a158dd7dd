/** Lights up the rows that came up. They are found by key, since a table may be sorted. */

import { label } from "../labels.js";
import { button } from "../reader/elements.js";

const IN_VIEW = ":is(article, .rp-preview)";

/**
 * Light the rows that came up. Other tables stay lit, so that traits can be rolled one by one.
 * @param {import("./recording.js").Step[]} steps
 */
export function lightRows(steps) {
  const rolled = steps.filter((step) => "table" in step);
  for (const table of document.querySelectorAll(`${IN_VIEW} [data-table]`)) {
    const own = rolled.filter((row) => row.table === table.dataset.table);
    if (own.length) light(table, own.flatMap((row) => placesOf(row, table)));
  }
}

/**
 * Light these rows or cells of a table, and no others.
 * @param {HTMLElement} table
 * @param {HTMLElement[]} places
 */
export function light(table, places) {
  for (const each of new Set([...table.querySelectorAll(".rp-rolled"), ...places])) {
    const isLit = places.includes(each);
    each.classList.toggle("rp-rolled", isLit);
    each.ariaCurrent = isLit ? "true" : null;
    if (isLit) reveal(each);
  }
}

/**
 * Return the lit row with this key, if the page has one. Of several, take the first below `place`.
 * @param {string} id of the table
 * @param {string} key
 * @param {Node} [place]
 * @returns {HTMLElement | undefined}
 */
export function litRow(id, key, place = document) {
  const rows = [...document.querySelectorAll(`${IN_VIEW} [data-table] .rp-rolled`)].filter(
    (row) => row.dataset.row === key && row.closest("[data-table]").dataset.table === id,
  );
  const isBelow = (row) => place.compareDocumentPosition(row) & Node.DOCUMENT_POSITION_FOLLOWING;
  return rows.find(isBelow) ?? rows[0];
}

/**
 * Return a button that scrolls to a lit row, which in a long table may be out of sight.
 * @param {string} range
 * @param {(button: HTMLElement) => HTMLElement | undefined} find
 */
export function rowLink(range, find) {
  function show({ currentTarget }) {
    const row = find(currentTarget);
    if (!row) return;
    reveal(row);
    row.tabIndex = -1;
    row.focus({ preventScroll: true });
    row.scrollIntoView({ block: "center" });
  }
  return button({ class: "rp-link" }, show, label("show_row", { row: range }));
}

/**
 * Return where a table shows a row that came up, or only its cell if it came up for one column.
 * @param {import("./recording.js").RolledRow} rolled
 * @param {HTMLElement} table
 */
function placesOf({ key, column }, table) {
  const rows = [...table.querySelectorAll("[data-row]")].filter((row) => row.dataset.row === key);
  if (column === undefined) return rows;
  // A table with two axes marks each cell, and a card has none.
  const cellOf = (row) => row.querySelectorAll(":scope > td")[column] ?? row;
  return rows[0]?.matches("td") ? [rows[column]] : rows.map(cellOf);
}

/** Have its list show a row even though a filter hides it. @param {HTMLElement} row */
function reveal(row) {
  row.dispatchEvent(new Event("rp-reveal", { bubbles: true }));
}

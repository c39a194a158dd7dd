/** Sorts a table by a column: up, then down, then back to the book's own order. */

import { label } from "../labels.js";
import { element } from "./elements.js";
import { numberIn } from "./values.js";

const FEWEST_ROWS = 3;
const NEXT_ORDER = { none: "ascending", ascending: "descending", descending: "none" };
const alphabet = new Intl.Collator(document.documentElement.lang || undefined, { numeric: true });

/** @param {HTMLTableElement} table */
export function makeSortable(table) {
  const rows = [...table.tBodies[0].rows];
  const headings = [...(table.tHead?.rows[0]?.cells ?? [])];
  if (rows.length < FEWEST_ROWS) return;

  for (const heading of headings) {
    // The book's own order is that of its ranges.
    if (heading.matches(".rp-range") || !heading.textContent.trim()) continue;
    addButton(heading).addEventListener("click", () => {
      const order = NEXT_ORDER[heading.ariaSort ?? "none"];
      for (const each of headings) each.ariaSort = null;
      if (order !== "none") heading.ariaSort = order;
      const direction = order === "ascending" ? 1 : -1;
      const arranged = order === "none" ? rows : sorted(rows, heading.cellIndex, direction);
      for (const row of arranged) table.tBodies[0].append(row);
    });
  }
}

/**
 * Return a new button in the heading. It takes the words, unless they are a link or a button.
 * @param {HTMLTableCellElement} heading
 */
function addButton(heading) {
  const title = label("sort_by", { column: heading.textContent.trim() });
  const button = element("button", { type: "button", class: "rp-sort", title });
  if (!heading.querySelector("a, button, [role=button]")) button.append(...heading.childNodes);
  heading.append(button);
  return button;
}

/**
 * Return the rows in order. Numbers come before words, and empty cells last, in either direction.
 * @param {HTMLTableRowElement[]} rows
 * @param {number} column
 * @param {1 | -1} direction
 */
function sorted(rows, column, direction) {
  const keyed = rows.map((row) => {
    const cell = row.cells[column];
    const text = cell?.textContent.trim() ?? "";
    const number = cell && numberIn(cell);
    const kind = number !== undefined ? 0 : /^[-–—]?$/.test(text) ? 2 : 1;
    return { row, text, number, kind };
  });
  const compare = (a, b) => (a.kind === 0 ? a.number - b.number : alphabet.compare(a.text, b.text));
  return keyed.sort((a, b) => a.kind - b.kind || direction * compare(a, b)).map(({ row }) => row);
}

/** Reads a table or a set of cards into what a list needs. */

import { columnHeadings, element, withGroup } from "../elements.js";
import { Column, DataColumn } from "./columns.js";
import { headingsOf } from "./groups.js";

/**
 * @typedef {object} Source
 * @property {string} id
 * @property {HTMLElement} frame What the controls stand above.
 * @property {HTMLElement} holder The rows' parent.
 * @property {HTMLElement[]} rows In the book's order.
 * @property {(number | undefined)[]} headings For each row in a group, the place of the row that heads it.
 * @property {(Column | DataColumn)[]} columns
 * @property {DataColumn[]} filters In the order that the book lists them.
 * @property {DataColumn[]} keys The few columns that sum a row up.
 * @property {Record<string, string>} [formerly] The name of a column, by each that it once had.
 * @property {boolean} isGrid
 * @property {boolean} isLong Whether the rows are too many to be shown at once.
 * @property {boolean} hasEntries Whether each row has a page that shows all of it.
 * @property {boolean} isShortened Whether each row came as only a link to that page.
 */

/**
 * Return the page's tables and sets of cards, each with an id of its own.
 * @param {HTMLElement} article
 * @returns {Source[]}
 */
export function sourcesIn(article) {
  const ids = new Set();
  return [...article.querySelectorAll(".rp-scroll > table, .rp-cards")].filter(canBeListed).map((shown, at) => {
    const isGrid = shown.matches("table");
    const [frame, holder] = isGrid ? [shown.parentElement, shown.tBodies[0]] : [shown, shown];
    const written = frame.parentElement.querySelector(":scope > template[data-list]");
    const data = written?.nextElementSibling === frame ? JSON.parse(written.dataset.list) : {};
    const rows = [...holder.children];
    const known = (data.columns ?? []).map((column) => new DataColumn(column));
    const keys = known.filter((column) => column.data.isKey);
    const isShortened = Boolean(data.isLong && data.hasEntries);
    if (isGrid && isShortened) shown.tHead.querySelector("[data-column]").after(...keys.map(headingFor));
    return {
      id: unclaimed(data.id ?? shown.dataset.id ?? `table${at + 1}`, ids),
      frame,
      holder,
      rows,
      headings: isGrid && !data.hasEntries ? headingsOf(rows) : [],
      columns: isGrid ? gridColumns(shown, rows, known) : [...nameColumn(data.names, rows, known), ...known],
      filters: known.filter((column) => column.data.filter),
      keys,
      formerly: data.formerly,
      isGrid,
      isLong: Boolean(data.isLong),
      hasEntries: Boolean(data.hasEntries),
      isShortened,
    };
  });
}

/** @param {DataColumn} column */
function headingFor({ name, title, data }) {
  return element("th", { scope: "col", "data-column": name, class: data.kind === "numbers" ? "rp-number" : "" }, title);
}

/**
 * Rows that share a cell cannot be moved or hidden one by one. A heading across a whole row can.
 * @param {HTMLElement} shown
 */
function canBeListed(shown) {
  if (!shown.matches("table")) return true;
  const shared = ":is([rowspan], thead [colspan], [colspan]:not(:only-child)):not(.rp-column-group)";
  return shown.tBodies.length === 1 && !shown.querySelector(shared);
}

/**
 * @param {HTMLTableElement} table
 * @param {HTMLTableRowElement[]} rows
 * @param {DataColumn[]} known
 */
function gridColumns(table, rows, known) {
  const names = new Set();
  // The book's own order is that of its ranges.
  const isSortable = (heading) => !heading.matches(".rp-range") && heading.textContent.trim();
  const keyOf = (cell) => ({
    text: cell?.textContent.trim() ?? "",
    number: cell?.dataset.value ? Number(cell.dataset.value) : null,
  });
  const shown = columnHeadings(table).filter(isSortable).map((heading) => {
    const title = withGroup(heading, heading.textContent.trim());
    const slug = title.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu)?.join("_") ?? "column";
    const name = unclaimed(heading.dataset.column ?? slug, names);
    const keys = () => rows.map((row) => keyOf(row.cells[heading.cellIndex]));
    return Object.assign(known.find((each) => each.name === name) ?? new Column(name, title, keys), { heading });
  });
  return [...new Set([...shown, ...known])];
}

/**
 * Return the column that names the cards, as a list of one or none.
 * @param {{name: string, title: string} | undefined} names
 * @param {HTMLElement[]} cards
 * @param {DataColumn[]} known
 */
function nameColumn(names, cards, known) {
  if (!names || known.some(({ name }) => name === names.name)) return [];
  return [new Column(names.name, names.title, () => cards.map((card) => ({ text: card.dataset.row ?? card.textContent })))];
}

/** @param {string} name @param {Set<string>} taken */
function unclaimed(name, taken) {
  let free = name;
  for (let number = 2; taken.has(free); number++) free = `${name}_${number}`;
  taken.add(free);
  return free;
}

/** Lights up the rows that came up. They are found by key, since a table may be sorted. */

/**
 * Light the rows that came up. Other tables stay lit, so that traits can be rolled one by one.
 * @param {import("./recording.js").Step[]} steps
 */
export function lightRows(steps) {
  const draws = steps.filter((step) => "table" in step);
  for (const table of document.querySelectorAll("article [data-table]")) {
    const keys = draws.filter((draw) => draw.table === table.dataset.table).map(({ key }) => key);
    if (!keys.length) continue;
    for (const row of table.querySelectorAll("[data-row]")) {
      const isLit = keys.includes(row.dataset.row);
      row.classList.toggle("rp-rolled", isLit);
      row.ariaCurrent = isLit ? "true" : null;
    }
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
  const rows = [...document.querySelectorAll("article .rp-rolled")].filter(
    (row) => row.dataset.row === key && row.closest("[data-table]").dataset.table === id,
  );
  const isBelow = (row) => place.compareDocumentPosition(row) & Node.DOCUMENT_POSITION_FOLLOWING;
  return rows.find(isBelow) ?? rows[0];
}

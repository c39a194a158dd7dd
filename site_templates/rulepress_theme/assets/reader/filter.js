/** Gives a long table a box that hides the rows without the words typed in it. */

import { formatNumber, label } from "../labels.js";
import { anchorOf, element } from "./elements.js";
import { withPlainNumbers } from "./values.js";

const MOST_UNFILTERED = 20; // rows: a d20 table is taken in at a glance

/** @param {HTMLTableElement} table */
export function addFilter(table) {
  const rows = [...table.tBodies[0].rows];
  if (rows.length <= MOST_UNFILTERED) return;

  const name = label("filter");
  const box = element("input", { type: "search", placeholder: name, "aria-label": name });
  const status = element("span", { role: "status" });
  table.parentElement.before(element("div", { class: "rp-filter" }, box, status));

  /** @type {string[] | undefined} */
  let texts;

  function filter() {
    texts ??= rows.map((row) => [...row.cells].map((cell) => folded(cell.textContent)).join(" "));
    const words = folded(box.value).split(/\s+/).filter(Boolean);
    rows.forEach((row, at) => (row.hidden = !words.every((word) => texts[at].includes(word))));
    const shown = formatNumber(rows.filter((row) => !row.hidden).length);
    const total = formatNumber(rows.length);
    status.textContent = words.length ? label("rows_shown", { shown, total }) : "";
  }

  box.addEventListener("input", filter);
  window.addEventListener("hashchange", () => {
    const target = document.getElementById(anchorOf(location));
    if (!table.contains(target) || !target.closest("tr[hidden]")) return;
    box.value = "";
    filter();
    target.scrollIntoView();
  });
}

/**
 * Return what is left to compare when case, accents and the separators in numbers do not count.
 * @param {string} text
 */
function folded(text) {
  return withPlainNumbers(text).normalize("NFD").replace(/[\u0300-\u036f]/g, "").toLowerCase();
}

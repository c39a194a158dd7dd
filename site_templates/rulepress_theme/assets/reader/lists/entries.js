/** Shortens a list of entries, each of which has a page that shows all of it. */

import { label } from "../../labels.js";
import { element } from "../elements.js";
import { cardAt } from "../excerpts.js";

/** @typedef {import("./list.js").List} List */

/**
 * Give each row a line that sums it up, which a phone shows in place of the other columns.
 * @param {List} list
 */
export function shortenEntries(list) {
  const { rows, isGrid, isLong, frame } = list.source;
  if (!isGrid && !isLong) return;
  const places = new Map(rows.map((row, at) => [row, at]));
  const nearing = new IntersectionObserver(
    (seen) => seen.filter((each) => each.isIntersecting).forEach(({ target }) => fillIn(target, nearing)),
    { rootMargin: "300px" },
  );
  list.display.onShow = (row) => {
    const name = row.querySelector(isGrid ? "a" : ".rp-card--stub a")?.closest("th, td, .rp-card");
    if (!name) return;
    name.dataset.summary = summaryOf(list, places.get(row));
    if (!isGrid) nearing.observe(row);
  };
  if (isGrid) offerAllColumns(frame);
}

/**
 * Return the row's key cells as one line, with the cell that the list is sorted by.
 * @param {List} list
 * @param {number} at
 */
function summaryOf({ source, order }, at) {
  const phrases = [...new Set([...source.keys, order.column])].filter(Boolean).map((column) => {
    if (column.data) return column.phrase(at);
    const cell = column.heading && source.rows[at].cells[column.heading.cellIndex];
    return cell && !cell.matches("th") ? `${column.title}\u00a0${cell.textContent.trim()}` : "";
  });
  return phrases.filter(Boolean).join(" · ");
}

/** @param {HTMLElement} frame */
function offerAllColumns(frame) {
  const box = element("input", { type: "checkbox" });
  box.addEventListener("change", () => frame.classList.toggle("rp-scroll--summed", !box.checked));
  frame.classList.add("rp-scroll--summed");
  frame.before(element("label", { class: "rp-all-columns" }, box, " ", label("all_columns")));
}

/**
 * Fill a name in with the card from its page. Without reception, it stays a link.
 * @param {HTMLElement} stub
 * @param {IntersectionObserver} nearing
 */
async function fillIn(stub, nearing) {
  nearing.unobserve(stub);
  const link = stub.querySelector("a");
  const card = await cardAt(link).catch(() => null);
  if (!card || !stub.matches(".rp-card--stub")) return;
  stub.className = card.className;
  delete stub.dataset.summary;
  stub.append(...card.childNodes);
  stub.dispatchEvent(new Event("rp-preview", { bubbles: true }));
}

/** Shortens a list of entries, each of which has a page that shows all of it. */

import { label } from "../../labels.js";
import { element } from "../elements.js";
import { cardAt } from "../excerpts.js";

/** @typedef {import("./list.js").List} List */

/**
 * Give each row a line that sums it up, which a phone shows in place of the other columns.
 * A row that came as only a name gets its key cells, or its card, once it is shown.
 * @param {List} list
 */
export function shortenEntries(list) {
  const { rows, keys, isGrid, isShortened, frame } = list.source;
  if (!isGrid && !isShortened) return;
  const places = new Map(rows.map((row, at) => [row, at]));
  const nearing = new IntersectionObserver(
    (seen) => seen.filter((each) => each.isIntersecting).forEach(({ target }) => fillIn(target, nearing)),
    { rootMargin: "300px" },
  );
  list.display.onShow = (row) => {
    const at = places.get(row);
    const name = isGrid ? row.querySelector(":scope > :not(.rp-range)") : row.closest(".rp-card--stub");
    if (!name) return;
    const isBare = isGrid && isShortened && !name.hasAttribute("data-summary");
    if (isBare) name.after(...keys.map((column) => element("td", { class: column.heading.className }, column.text(at) || "—")));
    name.dataset.summary = summaryOf(list, at);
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

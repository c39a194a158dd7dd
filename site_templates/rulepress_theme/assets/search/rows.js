/** Leads to a row that has no anchor. `?_row=3#heading` is the third such row after that heading. */

import { anchorOf } from "../reader/elements.js";

export function showRowInAddress() {
  const number = Number(new URL(location.href).searchParams.get("_row"));
  if (!number) return;
  const heading = document.getElementById(anchorOf(location));
  const rows = [...document.querySelectorAll("article :not(thead) > tr:not([id])")];
  /** @param {Element} row */
  const follows = (row) => !heading || heading.compareDocumentPosition(row) & Node.DOCUMENT_POSITION_FOLLOWING;
  const row = rows.filter(follows)[number - 1];
  if (!row) return;
  row.classList.add("rp-search__found");
  if (performance.getEntriesByType("navigation")[0]?.type === "back_forward") return; // the reader's place stays
  // The browser scrolls to the heading until the page has loaded.
  const scroll = () => requestAnimationFrame(() => row.scrollIntoView({ block: "center" }));
  if (document.readyState === "complete") scroll();
  else addEventListener("load", scroll);
}

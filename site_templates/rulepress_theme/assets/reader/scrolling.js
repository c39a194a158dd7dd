/** Shows that a table goes on beyond the edge of the screen, and keeps its headings in view. */

import { label } from "../labels.js";
import { element } from "./elements.js";
import { headerBottom } from "./header.js";

const WIDEST_PINNED = 0.55; // of the frame: a wider first column would hide the others
const AMOUNT = /^[\d.,/½¼]+ \p{L}{1,8}\.?$/u; // 25 gp

/** @param {HTMLElement} frame What scrolls, with the table inside it. */
export function signalScrolling(frame) {
  const hint = element("p", { class: "rp-scroll-hint", "aria-hidden": "true" }, label("scroll"));
  const table = frame.querySelector("table");

  resistSqueezing(table);

  function markEdges() {
    const moved = Math.abs(frame.scrollLeft);
    frame.classList.toggle("rp-scroll--moved", moved > 1);
    frame.classList.toggle("rp-scroll--more", moved + frame.clientWidth < frame.scrollWidth - 1);
  }

  function measure() {
    const firstColumn = firstLine(table)?.cells[0]?.offsetWidth ?? 0;
    frame.classList.toggle("rp-scroll--unpinned", firstColumn > frame.clientWidth * WIDEST_PINNED);
    const overflows = frame.scrollWidth > frame.clientWidth + 1;
    frame.classList.toggle("rp-scroll--fits", !overflows);
    if (overflows) {
      frame.tabIndex = 0; // so that the arrow keys scroll it
      frame.before(hint);
    } else {
      frame.removeAttribute("tabindex");
      hint.remove();
    }
    markEdges();
  }

  frame.addEventListener("scroll", markEdges, { passive: true });
  const sizes = new ResizeObserver(() => requestAnimationFrame(measure));
  sizes.observe(frame);
  sizes.observe(table);
}

/**
 * Move the headings down a table as the page scrolls. CSS can do so only for one that fits sideways.
 * @param {HTMLElement} frame
 */
export function pinHeadings(frame) {
  const head = frame.querySelector("table").tHead;
  if (!head) return;

  function follow() {
    const { top, height } = frame.getBoundingClientRect();
    const hidden = frame.matches(".rp-scroll--fits") ? 0 : Math.floor(headerBottom() - top);
    const drop = Math.max(0, Math.min(hidden, height - 2 * head.offsetHeight));
    head.style.translate = drop ? `0 ${drop}px` : "";
  }

  const visibility = new IntersectionObserver((seen) => {
    window[seen.at(-1).isIntersecting ? "addEventListener" : "removeEventListener"]("scroll", follow);
    follow();
  });
  visibility.observe(frame);
  new ResizeObserver(() => requestAnimationFrame(follow)).observe(frame);
}

/**
 * Mark the cells that need room, since a browser would sooner squeeze them than scroll.
 * @param {HTMLTableElement} table
 */
function resistSqueezing(table) {
  const isWide = firstLine(table)?.cells.length > 3; // it will scroll on a phone in any case
  for (const cell of table.querySelectorAll("tbody > tr > *")) {
    const text = cell.textContent.trim();
    const longest = !isWide ? 60 : cell.cellIndex ? 28 : 14;
    if (text.length > longest) cell.classList.add("rp-wordy");
    if (AMOUNT.test(text)) cell.classList.add("rp-amount");
  }
}

/** Return the first row that has a cell for each column. @param {HTMLTableElement} table */
function firstLine(table) {
  return table.querySelector("tr:not(.rp-column-groups)");
}

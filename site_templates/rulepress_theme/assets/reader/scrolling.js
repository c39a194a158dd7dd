/** Shows that a table goes on beyond the edge of the screen. */

import { label } from "../labels.js";
import { element } from "./elements.js";

const WIDEST_PINNED = 0.55; // of the frame: a wider first column would hide the others
const LONG_TEXT = 60; // characters

/** @param {HTMLElement} frame What scrolls, with the table inside it. */
export function signalScrolling(frame) {
  const hint = element("p", { class: "rp-scroll-hint", "aria-hidden": "true" }, label("scroll"));
  const table = frame.querySelector("table");

  // A phone would squeeze a sentence to one word a line sooner than scroll.
  for (const cell of table.querySelectorAll("td")) {
    if (cell.textContent.length > LONG_TEXT) cell.classList.add("rp-wordy");
  }

  function markEdges() {
    const moved = Math.abs(frame.scrollLeft);
    frame.classList.toggle("rp-scroll--moved", moved > 1);
    frame.classList.toggle("rp-scroll--more", moved + frame.clientWidth < frame.scrollWidth - 1);
  }

  function measure() {
    const firstColumn = table.rows[0]?.cells[0]?.offsetWidth ?? 0;
    frame.classList.toggle("rp-scroll--unpinned", firstColumn > frame.clientWidth * WIDEST_PINNED);
    if (frame.scrollWidth > frame.clientWidth + 1) {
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

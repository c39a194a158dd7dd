/** Makes a grid's headings sort it: up, then down, then back to the book's own order. */

import { label } from "../../labels.js";
import { button, withGroup } from "../elements.js";

/** @param {import("./list.js").List} list */
export function addSortButtons(list) {
  const { columns, frame } = list.source;
  for (const { name, heading } of columns.filter((column) => column.heading)) {
    addButton(heading, () => {
      list.ask({ _sort: { ascending: [`-${name}`], descending: [] }[heading.getAttribute("aria-sort")] ?? [name] });
      if (frame.getBoundingClientRect().top < 0) frame.scrollIntoView(); // the headings had followed the reader
    });
    list.addEventListener("change", () => {
      const { column, direction } = list.order;
      if (column?.name !== name) heading.removeAttribute("aria-sort");
      else heading.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
    });
  }
}

/**
 * Put a button in the heading. It takes the heading's words, unless they are a link or a button.
 * @param {HTMLTableCellElement} heading
 * @param {() => void} sort
 */
function addButton(heading, sort) {
  const title = label("sort_by", { column: withGroup(heading, heading.textContent.trim()) });
  const words = heading.querySelector("a, button, [role=button]") ? [] : heading.childNodes;
  heading.append(button({ class: "rp-sort", title }, sort, ...words));
}

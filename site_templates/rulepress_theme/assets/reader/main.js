/** Adds to a page what needs a script. All of its text can be read without. */

import { enableDrawer } from "./drawer.js";
import { addFilter } from "./filter.js";
import { enablePreviews } from "./previews.js";
import { signalScrolling } from "./scrolling.js";
import { makeSortable } from "./sorting.js";

const article = document.querySelector("article");

enableDrawer();
enablePreviews(article);
for (const table of article.querySelectorAll(".rp-scroll > table")) {
  // Rows that share a cell cannot be moved or hidden one by one.
  if (table.tBodies.length === 1 && !table.querySelector("[rowspan], [colspan]")) {
    makeSortable(table);
    addFilter(table);
  }
  signalScrolling(table.parentElement);
}

/** Lets a reader sort and filter the page's tables and cards. */

import { shortenEntries } from "./entries.js";
import { addSortButtons } from "./headings.js";
import { List } from "./list.js";
import { sourcesIn } from "./sources.js";
import { addToolbar, hasToolbar } from "./toolbar.js";

const FEWEST_SORTED = 3; // rows

/** @param {HTMLElement} article */
export function enableLists(article) {
  const sources = sourcesIn(article);
  const first = sources.find(({ filters }) => filters.length) ?? sources[0];
  for (const source of sources) {
    const list = new List(source, source === first);
    if (hasToolbar(list)) addToolbar(list);
    if (list.filters.length || list.total >= FEWEST_SORTED) addSortButtons(list);
    if (source.hasEntries) shortenEntries(list);
    source.rows.forEach((row, at) => source.headings[at] === at && row.classList.add("rp-group"));
    list.start();
  }
}

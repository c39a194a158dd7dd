/** Shows what a query finds, a few results at a time. */

import { formatNumber, label } from "../labels.js";
import { entry, search } from "./index.js";
import { mayGoOn, wordsIn } from "./words.js";

const AT_A_TIME = 10;
const SNIPPET_BEFORE = 6;
const SNIPPET_WORDS = 26;

let latestQuery = 0;

/**
 * @param {HTMLElement} dialog
 * @param {string} query
 */
export async function showResults(dialog, query) {
  const turn = ++latestQuery;
  const [list, status, more] = ["ol", "[role=status]", ".rp-search__more"].map((selector) =>
    dialog.querySelector(selector),
  );
  const pattern = dialog.querySelector("template").content.firstElementChild;
  const shown = new Set(); // a long section is several entries at one address

  /** @param {number[]} numbers @param {string[]} stems @param {number} from */
  async function showFrom(numbers, stems, from) {
    const entries = await Promise.all(numbers.slice(from, from + AT_A_TIME).map(entry));
    if (turn !== latestQuery) return;
    const fresh = entries.filter((e) => !shown.has(e.address + e.title) && shown.add(e.address + e.title));
    const items = fresh.map((each) => result(pattern, each, stems));
    list.replaceChildren(...(from ? list.children : []), ...items);
    if (from) items[0]?.querySelector("a").focus();
    const count = numbers.length === 1 ? 1 : formatNumber(numbers.length);
    status.textContent = query.trim() && label(numbers.length ? "results" : "no_results", { count });
    more.hidden = numbers.length <= from + AT_A_TIME;
    more.onclick = () => showFrom(numbers, stems, from + AT_A_TIME).catch(failed);
  }

  function failed() {
    if (turn === latestQuery) status.textContent = label("search_failed");
  }

  await search(query).then(({ numbers, stems }) => showFrom(numbers, stems, 0)).catch(failed);
}

/**
 * @param {Element} pattern
 * @param {import("./index.js").SearchEntry} found
 * @param {string[]} stems
 */
function result(pattern, found, stems) {
  const item = /** @type {Element} */ (pattern.cloneNode(true));
  item.querySelector("a").href = found.address.href;
  item.querySelector("strong").append(...marked(found.title.split(" "), stems));
  item.querySelector("small").append(found.trail);
  const words = found.text.split(" ");
  const start = Math.max(0, words.findIndex((word) => matches(word, stems)) - SNIPPET_BEFORE);
  const [before, after] = [start > 0, start + SNIPPET_WORDS < words.length].map((cut) => (cut ? "… " : ""));
  item.querySelector("span").append(before, ...marked(words.slice(start, start + SNIPPET_WORDS), stems), after);
  return item;
}

/** @param {string[]} words @param {string[]} stems */
function marked(words, stems) {
  return words.flatMap((word) => [
    matches(word, stems) ? Object.assign(document.createElement("mark"), { textContent: word }) : word,
    " ",
  ]);
}

/** @param {string} typed @param {string[]} stems */
function matches(typed, stems) {
  const words = wordsIn(typed).flatMap((word) => [word, word.match(/d[0-9]+/)?.[0] ?? word]);
  return words.some((word) => stems.some((stem) => (mayGoOn(stem) ? word.startsWith(stem) : word === stem)));
}

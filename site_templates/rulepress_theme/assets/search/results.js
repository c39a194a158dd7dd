/** Shows what a query finds, a few results at a time. */

import { formatNumber, label } from "../labels.js";
import { element } from "../reader/elements.js";
import { showFailure } from "./failure.js";
import { SearchIndex } from "./index.js";
import { passageOf, search } from "./search.js";
import { marked, snippetOf } from "./snippets.js";

/**
 * @typedef {import("./index.js").Passage} Passage
 * @typedef {import("./ranking.js").Hit} Hit
 */

const TOP = new URL("../../", import.meta.url);
const AT_A_TIME = 10;
const SHARE_OF_WORDS_IN_A_COPY = 0.9;
const FEWEST_WORDS_IN_A_COPY = 12;

export class Results {
  /**
   * @param {HTMLElement} dialog
   * @param {{folder: string, title: string}[] | null} books Those of the shelf, or null within an edition.
   */
  constructor(dialog, books) {
    const searched = books ?? [{ folder: "", title: "" }];
    this.indexes = searched.map(({ folder, title }) => new SearchIndex(new URL(`./${folder}`, TOP), title));
    this.dialog = dialog;
    this.list = dialog.querySelector("ol");
    this.status = dialog.querySelector("[role=status]");
    this.more = dialog.querySelector(".rp-search__more");
    this.turn = 0; // counts the queries, so that a slow answer never replaces a later one
  }

  /** @param {string} query */
  async show(query) {
    const turn = ++this.turn;
    if (!query.trim()) return this.clear();
    this.list.setAttribute("aria-busy", "true");
    try {
      const opened = await Promise.allSettled(this.indexes.map((index) => index.open()));
      const reached = this.indexes.filter((_, at) => opened[at].status === "fulfilled");
      if (!reached.length) throw new Error("no index could be loaded");
      const { hits, correction } = await search(reached, query);
      const missed = this.indexes.filter((index) => !reached.includes(index)).map((index) => index.book);
      const notes = [
        correction ? label("search_corrected", { query: correction }) : "",
        missed.length ? label("search_incomplete", { books: missed.join(", ") }) : "",
      ];
      await this.showMore(turn, hits, [], notes.filter(Boolean));
    } catch {
      if (turn !== this.turn) return;
      this.clear();
      showFailure(this.dialog);
    }
  }

  /**
   * Add the next results, leaving out those that repeat an earlier one.
   * @param {number} turn
   * @param {Hit[]} hits Those that are yet to be shown.
   * @param {Passage[]} earlier
   * @param {string[]} notes
   */
  async showMore(turn, hits, earlier, notes) {
    const [waiting, shown, items] = [[...hits], [...earlier], []];
    while (waiting.length && items.length < AT_A_TIME && turn === this.turn) {
      const next = waiting.splice(0, AT_A_TIME - items.length);
      for (const [at, passage] of (await Promise.all(next.map(passageOf))).entries()) {
        if (shown.some((each) => repeats(passage, each))) continue;
        shown.push(passage);
        items.push(resultItem(next[at], passage));
      }
    }
    if (turn !== this.turn) return;
    this.list.replaceChildren(...(earlier.length ? this.list.children : []), ...items);
    this.list.removeAttribute("aria-busy");
    if (earlier.length) (items[0] ?? this.list.lastElementChild).querySelector("a").focus();
    const count = shown.length + waiting.length;
    const total = label(count ? "results" : "no_results", { count: formatNumber(count) });
    this.status.replaceChildren(...notes.flatMap((note) => [element("b", {}, note), " "]), total);
    this.more.hidden = !waiting.length;
    this.more.onclick = () => this.showMore(turn, waiting, shown, notes).catch(() => showFailure(this.dialog));
  }

  clear() {
    this.list.replaceChildren();
    this.list.removeAttribute("aria-busy");
    this.more.hidden = true;
    this.status.replaceChildren();
  }
}

/**
 * Return whether a passage adds nothing to an earlier result. The index has no exact copies, but
 * it has the pieces of a long section, the row of a page, and copies that differ in a word or two.
 * @param {Passage} passage
 * @param {Passage} earlier
 */
function repeats(passage, earlier) {
  if (passage.title !== earlier.title) return false;
  const isPage = !earlier.address.hash && !earlier.address.search;
  const isOnThatPage = passage.address.pathname === earlier.address.pathname;
  if (passage.address.href === earlier.address.href || (isPage && isOnThatPage && !passage.kind)) return true;
  if (passage.book !== earlier.book) return false;
  const isOfItsKind = earlier.kind && passage.kind.startsWith(earlier.kind); // "Spells", or "Spells by level"
  if (isPage && passage.address.hash && isOfItsKind) return true;
  const [own, other] = [passage, earlier].map(({ text }) => new Set(text.split(" ")));
  const shared = [...own].filter((word) => other.has(word)).length;
  return shared >= Math.max(FEWEST_WORDS_IN_A_COPY, SHARE_OF_WORDS_IN_A_COPY * own.size);
}

/**
 * @param {Hit} hit
 * @param {Passage} passage
 */
function resultItem({ words, foundBy }, { address, title, kind, book, trail, text }) {
  const snippet = snippetOf(text, foundBy === "text" ? words : new Set());
  const link = element(
    "a",
    { href: address.href },
    element("strong", {}, ...marked(title, words)),
    " ",
    kind ? element("small", { class: "rp-search__kind" }, kind) : "",
    " ",
    element("small", {}, [book, trail].filter(Boolean).join(" › ")),
    " ",
    element("span", {}, ...marked(snippet, words)),
  );
  return element("li", {}, link);
}

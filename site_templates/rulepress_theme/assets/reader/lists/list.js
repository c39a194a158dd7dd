/** A table or a set of cards that a reader can filter and sort. The address holds all that they chose. */

import { anchorOf } from "../elements.js";
import { ListAddress } from "./address.js";
import { RowDisplay } from "./display.js";
import { filterRows } from "./filters.js";
import { arranged } from "./groups.js";
import { WordFinder } from "./words.js";

/** @typedef {import("./address.js").Query} Query */

/** It sends the event `change` once it shows another query. */
export class List extends EventTarget {
  /** @type {Query} */
  query;
  /** @type {import("./filters.js").Filtered} */
  filtered;

  #address;
  #finder;
  /** The places of the rows that are not group headings. */
  #places;
  /** What made the newest step in the browser's history, if it was typing. */
  #typedIn = "";

  /**
   * @param {import("./sources.js").Source} source
   * @param {boolean} isFirst Whether it is the page's first, whose id is left out of the address.
   */
  constructor(source, isFirst) {
    super();
    this.source = source;
    this.filters = source.filters;
    this.display = new RowDisplay(source.holder, source.isLong);
    this.#address = new ListAddress(source.id, isFirst, this.filters.map(({ name }) => name), source.formerly);
    this.#finder = new WordFinder(source);
    this.#places = [...source.rows.keys()].filter((at) => source.headings[at] !== at);
  }

  get total() {
    return this.#places.length;
  }

  /** The column that the rows are sorted by, if any, and the direction. */
  get order() {
    const [asked = ""] = this.query._sort;
    const column = this.source.columns.find(({ name }) => name === asked.replace(/^-/, ""));
    return { column, direction: asked.startsWith("-") ? -1 : 1 };
  }

  /** Show what the address asks for, now and whenever the reader goes back or follows a link. */
  start() {
    const { holder, id, isLong } = this.source;
    if (isLong) this.#finder.prepare();
    this.display.onGrow = () => history.replaceState({ ...history.state, [`rows of ${id}`]: this.display.count }, "");
    const follow = () => {
      const query = this.#address.read();
      this.#typedIn = "";
      if (JSON.stringify(query) !== JSON.stringify(this.query)) this.#show(query);
      this.display.complete(history.state?.[`rows of ${id}`] ?? 0);
      const target = document.getElementById(anchorOf(location));
      if (target && this.#reveal(target)) target.scrollIntoView();
    };
    addEventListener("popstate", follow); // which a link to an anchor sends too
    holder.parentElement.addEventListener("rp-reveal", ({ target }) => {
      const row = this.#rowOf(target);
      if (row) this.display.add(row);
    });
    follow();
    holder.classList.add("rp-started");
  }

  /**
   * Change the query. Each change is a step for Back, but a run of typing in one box is only one.
   * @param {Query} changes
   * @param {string} [typedIn] The name of that box.
   */
  ask(changes, typedIn = "") {
    const query = { ...this.query, ...changes };
    const step = typedIn && typedIn === this.#typedIn ? "replaceState" : "pushState";
    history[step](null, "", this.#address.with(query));
    this.#typedIn = typedIn;
    this.#show(query);
  }

  /** Return the changes that take away every filter and the words. */
  unfiltered() {
    return Object.fromEntries(["_q", ...this.filters.map(({ name }) => name)].map((name) => [name, []]));
  }

  /** @param {Query} query */
  #show(query) {
    const { rows, headings } = this.source;
    this.query = query;
    const hasWords = this.#finder.testFor(query._q.join(" "), headings);
    this.filtered = filterRows(this.#places.filter(hasWords), this.filters, query);
    this.display.replace(arranged(this.filtered.kept, headings, this.order).map((at) => rows[at]));
    this.dispatchEvent(new Event("change"));
  }

  /** @param {HTMLElement} part */
  #rowOf(part) {
    return this.source.rows.find((row) => row.contains(part));
  }

  /**
   * Put the row that holds `target` on the page, without the filters if they hide it.
   * @param {HTMLElement} target
   * @returns {boolean} Whether the browser still has to scroll to it.
   */
  #reveal(target) {
    const row = this.#rowOf(target);
    if (!row) return false;
    const wasAway = row.parentElement !== this.source.holder;
    if (!this.display.reach(row)) {
      const query = { ...this.query, ...this.unfiltered() };
      history.replaceState(history.state, "", this.#address.with(query) + location.hash);
      this.#show(query);
      this.display.reach(row);
    }
    return wasAway;
  }
}

/** Puts a list's rows on the page. The others wait in a hidden element, where links and dice still find them. */

import { formatNumber, label } from "../../labels.js";
import { element } from "../elements.js";

const AT_ONCE = 30; // rows
const LEAST_HEIGHT = { row: 48, card: 200 }; // pixels, about
const MOST_UNASKED = 500; // of a list that grows as the reader scrolls

export class RowDisplay {
  /** @type {(row: HTMLElement) => void} Called with each row as it is put on the page. */
  onShow = () => {};
  /** @type {() => void} Called when the reader has scrolled to more rows. */
  onGrow = () => {};
  /** How many rows are on the page. */
  count = 0;

  #holder;
  #spare;
  #growsOnScroll;
  /** @type {HTMLElement[]} */
  #rows = [];
  #frame = 0;
  #more = element("button", { type: "button", class: "rp-more-rows", hidden: "" });
  #end = new IntersectionObserver((seen) => seen.at(-1).isIntersecting && this.#grow(), { rootMargin: "600px" });

  /**
   * @param {HTMLElement} holder The rows' parent.
   * @param {boolean} growsOnScroll Whether hundreds of rows wait until the reader nears them.
   */
  constructor(holder, growsOnScroll) {
    this.#holder = holder;
    this.#growsOnScroll = growsOnScroll;
    this.#spare = element(holder.localName, { hidden: "" });
    if (holder.dataset.table) this.#spare.dataset.table = holder.dataset.table; // by which a roll finds cards
    if (!growsOnScroll) return;
    (holder.closest(".rp-scroll") ?? holder).after(this.#more);
    this.#more.addEventListener("click", () => {
      const next = this.#rows[this.count];
      this.#grow();
      next.querySelector("a")?.focus();
    });
    addEventListener("beforeprint", () => this.#fill(Infinity));
  }

  /**
   * Show these rows in place of the last. Only the first screenful is there on return.
   * @param {HTMLElement[]} rows
   */
  replace(rows) {
    cancelAnimationFrame(this.#frame);
    const inView = this.#mostInView(); // a slow phone has no time for more
    const standing = [...this.#holder.children];
    const moved = standing.findIndex((row, at) => row !== rows[at]);
    const kept = Math.min(moved < 0 ? standing.length : moved, this.#waits(rows) ? AT_ONCE : Infinity);
    for (const row of standing.slice(kept)) this.#spare.append(row);
    if (this.#spare.firstChild && !this.#spare.isConnected) this.#holder.after(this.#spare);
    standing.slice(0, kept).forEach((row) => this.onShow(row));
    this.#rows = rows;
    this.count = kept;
    this.#fill(inView);
  }

  /**
   * Show the rest without delay, as a browser needs in order to scroll to a place.
   * @param {number} fewest How many, of a list that grows as the reader scrolls.
   */
  complete(fewest) {
    this.#fill(this.#waits(this.#rows) ? Math.max(AT_ONCE, fewest) : Infinity);
  }

  /**
   * Return whether the row is in the list, and if so show the list as far as that.
   * @param {HTMLElement} row
   */
  reach(row) {
    const at = this.#rows.indexOf(row);
    if (at >= 0) this.complete(at + AT_ONCE);
    return at >= 0;
  }

  /**
   * Show one more row, at the top, until the next change. A roll may pick one that is not shown.
   * @param {HTMLElement} row
   */
  add(row) {
    if (row.parentElement === this.#holder) return;
    this.onShow(row);
    this.#holder.prepend(row);
  }

  /** Return how many rows it takes to fill the window below the list's top. */
  #mostInView() {
    const room = innerHeight - Math.max(0, this.#holder.getBoundingClientRect().top);
    const height = this.#holder.matches("tbody") ? LEAST_HEIGHT.row : LEAST_HEIGHT.card;
    return Math.min(AT_ONCE, Math.max(1, Math.ceil(room / height)));
  }

  /** Return whether so many rows are shown only as the reader scrolls. @param {HTMLElement[]} rows */
  #waits(rows) {
    return this.#growsOnScroll && rows.length > MOST_UNASKED;
  }

  #grow() {
    this.#fill(this.count + 2 * AT_ONCE);
    this.onGrow();
  }

  /** Put rows on the page until it has this many, and arrange for the rest. @param {number} count */
  #fill(count) {
    for (const row of this.#rows.slice(this.count, count)) {
      this.onShow(row);
      this.#holder.append(row);
      this.count++;
    }
    const left = this.#rows.length - this.count;
    this.#more.hidden = !left || !this.#waits(this.#rows);
    this.#more.textContent = label("more_rows", { count: formatNumber(Math.min(left, 2 * AT_ONCE)) });
    this.#end.disconnect(); // watched anew, it is reported again if it is still in view
    cancelAnimationFrame(this.#frame);
    if (!this.#more.hidden) this.#end.observe(this.#more);
    else if (left) this.#afterPaint(() => this.#fill(this.count + Math.max(AT_ONCE, this.count >> 2)));
  }

  /** @param {() => void} action */
  #afterPaint(action) {
    this.#frame = requestAnimationFrame(() => (this.#frame = requestAnimationFrame(action)));
  }
}

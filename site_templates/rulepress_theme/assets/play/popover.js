/** Shows the result of a tap beside what was tapped, and never over it. */

import { label } from "../labels.js";
import { button, element } from "../reader/elements.js";

const GAP = 8; // pixels, from what was tapped and from the edges of the screen

export class Popover {
  /** @type {HTMLElement | undefined} what it stands beside */
  #tapped;
  #close = button({ class: "rp-popover__close", "aria-label": label("close") }, () => this.#hide(), "×");
  #box = element("section", {
    class: "rp-popover md-typeset",
    "aria-label": label("result"),
    tabindex: "-1",
  });
  // What was tapped may go, as a preview or a filtered row does.
  #watcher = new ResizeObserver(() => this.#place());

  constructor() {
    this.#box.addEventListener("click", (event) => {
      if (event.target.closest(".rp-link, a")) this.#hide();
    });
    document.addEventListener("click", ({ target }) => {
      if (target.isConnected && !target.closest(".rp-dice, .rp-popover")) this.#hide();
    });
    document.addEventListener("keydown", (event) => this.#onKey(event), true);
    document.addEventListener("scroll", () => this.#place(), { capture: true, passive: true });
    addEventListener("resize", () => this.#place());
  }

  /**
   * @param {HTMLElement} content
   * @param {HTMLElement} tapped If it is in here itself, the popover stays where it is.
   */
  show(content, tapped) {
    const hadFocus = this.#box.contains(document.activeElement);
    if (!this.#box.contains(tapped)) this.#tapped = tapped;
    this.#box.replaceChildren(content, this.#close);
    if (!this.#box.isConnected) document.body.append(this.#box);
    if (hadFocus) this.#box.focus({ preventScroll: true });
    this.#watcher.disconnect();
    this.#watcher.observe(this.#tapped?.closest(".rp-preview, article") ?? document.body);
    this.#place();
  }

  #hide() {
    if (this.#box.contains(document.activeElement)) this.#tapped.focus({ preventScroll: true });
    this.#box.remove();
    this.#watcher.disconnect();
    this.#tapped = undefined;
  }

  /** Let Escape close it, and Tab lead through any controls in it. @param {KeyboardEvent} event */
  #onKey(event) {
    const isInside = this.#box.contains(event.target);
    if (!this.#tapped || !["Escape", "Tab"].includes(event.key)) return;
    if (event.key === "Escape") {
      event.stopPropagation(); // a preview under it stays open
      this.#hide();
    } else if (!isInside && !event.shiftKey && this.#box.querySelector("a, .rp-dice, .rp-link")) {
      event.preventDefault();
      this.#box.focus({ preventScroll: true });
    } else if (!isInside || event.target === (event.shiftKey ? this.#box : this.#close)) {
      this.#hide();
    }
  }

  /** Put it above, where it covers what has been read and not the next roll, if there is room. */
  #place() {
    if (!this.#tapped) return;
    const { top, bottom, left, right } = this.#tapped.getBoundingClientRect();
    const { clientWidth, clientHeight } = document.documentElement;
    if (bottom <= 0 || top >= clientHeight) return this.#hide();
    const header = document.querySelector(".md-header")?.getBoundingClientRect().bottom ?? 0;
    const [above, below] = [top - Math.max(0, header) - 2 * GAP, clientHeight - bottom - 2 * GAP];
    const isAbove = above >= Math.min(this.#box.scrollHeight + 2, below);
    const { style } = this.#box;
    style.maxHeight = `${isAbove ? above : below}px`;
    const { offsetWidth: width, offsetHeight: height } = this.#box;
    style.top = `${isAbove ? top - GAP - height : bottom + GAP}px`;
    style.left = `${Math.max(GAP, Math.min((left + right - width) / 2, clientWidth - width - GAP))}px`;
  }
}

/** The one box in which previews are shown. */

import { label } from "../labels.js";
import { element } from "./elements.js";
import { signalScrolling } from "./scrolling.js";

const GAP = 8; // pixels, from the link and from the edges of the screen
const LOG = ".rp-tray";

export class Card {
  /** @type {HTMLAnchorElement | null} The link whose preview is open. */
  link = null;

  #title = element("b");
  #open = element("a", {}, label("open"));
  #close = element("button", { type: "button", "aria-label": label("close") }, "×");
  #body = element("div", { class: "rp-text", id: "__preview" });

  box = element(
    "div",
    { class: "rp-preview md-typeset", role: "dialog", "aria-label": label("preview"), tabindex: "0" },
    element("div", { class: "rp-preview__head" }, this.#title, this.#open, this.#close),
    this.#body,
  );

  #logSize = new ResizeObserver(() => this.place());

  /** @param {() => void} dismiss Called when the reader closes the card, or leaves by a link. */
  constructor(dismiss) {
    this.#close.addEventListener("click", dismiss);
    this.box.addEventListener("click", ({ target }) => target.closest("a") && dismiss());
    this.box.addEventListener("scroll", () => this.#markRest(), { passive: true });
  }

  /**
   * @param {HTMLAnchorElement} link
   * @param {import("./excerpts.js").Excerpt} excerpt
   */
  show(link, { title, content }) {
    if (link !== this.link) this.hide();
    this.link = link;
    this.#title.textContent = title;
    this.#open.href = link.href;
    this.#body.replaceChildren(...content);
    link.setAttribute("aria-describedby", this.#body.id);
    if (!this.box.isConnected) document.body.append(this.box);
    this.#body.querySelectorAll(".rp-scroll").forEach(signalScrolling);
    this.#body.dispatchEvent(new Event("rp-preview", { bubbles: true }));
    for (const log of document.querySelectorAll(LOG)) this.#logSize.observe(log);
    this.place();
  }

  hide() {
    if (this.box.contains(document.activeElement)) this.link.focus({ preventScroll: true });
    this.link?.removeAttribute("aria-describedby");
    this.link = null;
    this.box.remove();
  }

  /** Put the card below or above its link, where there is more room, and clear of the log of rolls. */
  place() {
    if (!this.link) return;
    const { clientWidth, clientHeight } = document.documentElement;
    const link = (this.link.closest("[data-summary]") ?? this.link).getBoundingClientRect();
    const left = Math.max(GAP, Math.min(link.left, clientWidth - this.box.offsetWidth - GAP));
    const log = document.querySelector(LOG)?.getBoundingClientRect();
    const isOverLog = log?.height && log.left < left + this.box.offsetWidth && left < log.right;
    const floor = isOverLog && log.top > clientHeight / 2 ? log.top : clientHeight;
    const [above, below] = [link.top, link.bottom].map((edge) => Math.max(0, Math.min(edge, floor)));
    const lengths = {
      left,
      room: Math.max(floor - below, above) - 2 * GAP,
      ...(floor - below >= above ? { top: below + GAP } : { bottom: clientHeight - above + GAP }),
    };
    const styles = Object.entries(lengths).map(([name, pixels]) => `--rp-${name}: ${pixels}px`);
    this.box.style.cssText = styles.join(";");
    this.#markRest();
  }

  /** Fade the card's foot while there is more to scroll to. */
  #markRest() {
    const { scrollTop, clientHeight, scrollHeight } = this.box;
    this.box.classList.toggle("rp-preview--more", scrollTop + clientHeight < scrollHeight - GAP);
  }
}

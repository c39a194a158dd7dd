/** The one card in which previews are shown. */

import { label } from "../labels.js";
import { element } from "./elements.js";
import { signalScrolling } from "./scrolling.js";

const GAP = 8; // pixels, from the link and from the edges of the screen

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

  /** @param {() => void} dismiss Called when the reader closes the card, or leaves by a link. */
  constructor(dismiss) {
    this.#close.addEventListener("click", dismiss);
    this.box.addEventListener("click", ({ target }) => target.closest("a") && dismiss());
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
    this.place();
  }

  hide() {
    if (this.box.contains(document.activeElement)) this.link.focus({ preventScroll: true });
    this.link?.removeAttribute("aria-describedby");
    this.link = null;
    this.box.remove();
  }

  /** Put the card below or above its link, where there is more room. A phone ignores this. */
  place() {
    if (!this.link) return;
    const { top, bottom, left } = this.link.getBoundingClientRect();
    const { clientWidth, clientHeight } = document.documentElement;
    const isBelow = clientHeight - bottom >= top;
    const lengths = {
      left: Math.max(GAP, Math.min(left, clientWidth - this.box.offsetWidth - GAP)),
      room: Math.max(clientHeight - bottom, top) - 2 * GAP,
      ...(isBelow ? { top: bottom + GAP } : { bottom: clientHeight - top + GAP }),
    };
    const styles = Object.entries(lengths).map(([name, pixels]) => `--rp-${name}: ${pixels}px`);
    this.box.style.cssText = styles.join(";");
  }
}

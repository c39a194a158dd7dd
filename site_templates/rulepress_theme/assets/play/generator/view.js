/** Draws a rolled card, with the list of its parts under it. */

import { label } from "../../labels.js";
import { element } from "../../reader/elements.js";
import { markTaps } from "../taps.js";
import { iconButton } from "./controls.js";
import { partLine } from "./parts.js";

/** @import { Change } from "./parts.js" */
/** @import { State } from "./state.js" */

export class CardView {
  card = element("div", { class: "rp-card rp-generator__card", tabindex: "-1" });
  #list = element("ul");
  parts = element(
    "details",
    { class: "rp-fold rp-parts", open: "" },
    element("summary", {}, label("card_parts")),
    this.#list,
  );
  /** The parts behind a value that was tapped, at the foot of the screen, where the card stays in sight. */
  tapped = element("div", {
    class: "rp-generator__tapped",
    role: "group",
    "aria-label": label("card_parts"),
    hidden: "",
  });
  #tappedKeys = [];
  #level;
  #change;
  /** @type {State} */
  #state;

  /** @param {number} level of the heading above it @param {Change} change */
  constructor(level, change) {
    this.#level = level;
    this.#change = change;
    this.card.addEventListener("click", ({ target }) => {
      if (target.closest("a, .rp-dice") || !getSelection().isCollapsed) return;
      this.#tap(this.#keysOf(target.closest(".rp-blank")));
    });
    this.tapped.addEventListener("keydown", ({ key }) => key === "Escape" && this.#tap([]));
  }

  /** @param {State} state */
  show(state) {
    const before = this.#blanks.map((blank) => blank.textContent);
    this.#state = state;
    this.card.replaceChildren(...state.roll.card.nodes);
    this.#fitIn();
    this.#blanks.forEach((blank, at) => {
      const keys = this.#keysOf(blank);
      blank.classList.toggle("rp-blank--rolled", keys.length > 0);
      blank.classList.toggle(
        "rp-blank--locked",
        keys.length > 0 && keys.every((key) => !state.isFree(key)),
      );
      blank.classList.toggle("rp-blank--new", blank.textContent !== before[at]);
    });
    markTaps(this.card, true);
    this.#list.replaceChildren(
      ...this.#lines([...state.parts.keys()].slice(state.rules.playable.inputs.length), "list"),
    );
    this.#tap(this.#tappedKeys);
  }

  get #blanks() {
    return [...this.card.querySelectorAll(".rp-blank")];
  }

  /** Return the parts behind a value that chance has a hand in. Inputs have their own place. */
  #keysOf(blank) {
    const isInput = (key) => Object.hasOwn(this.#state.given, key);
    return (blank?.dataset.parts?.split(" ") ?? []).filter(
      (key) => !isInput(key) && this.#state.hasDice(key),
    );
  }

  /** @param {string[]} keys */
  #tap(keys) {
    this.#tappedKeys = keys;
    const close = iconButton("remove", label("close"), () => {
      this.#tap([]);
      this.card.focus({ preventScroll: true });
    });
    this.tapped.replaceChildren(
      ...(keys.length
        ? [element("ul", {}, ...this.#lines(this.#withSources(keys), "tapped")), close]
        : []),
    );
    this.tapped.hidden = !keys.length;
    for (const blank of this.#blanks) {
      blank.classList.toggle(
        "rp-blank--tapped",
        keys.length > 0 && String(this.#keysOf(blank)) === String(keys),
      );
    }
  }

  /** Return the parts, each after those whose dice decide it, which are the ones to choose. */
  #withSources(keys) {
    return [...new Set(keys.flatMap((key) => [...this.#state.throwing(key), key]))];
  }

  #lines(keys, place) {
    return keys.map((key) =>
      partLine(this.#state.parts.get(key), this.#state, this.#change, place),
    );
  }

  /** Put its headings under the page's, and give its tables the look of any other. */
  #fitIn() {
    const headings = [...this.card.querySelectorAll("h1, h2, h3, h4, h5, h6")];
    const levels = [...new Set(headings.map(({ tagName }) => tagName))].sort();
    for (const heading of headings) {
      const moved = element(
        `h${Math.min(6, this.#level + 1 + levels.indexOf(heading.tagName))}`,
        {},
        ...heading.childNodes,
      );
      if (heading === this.card.firstElementChild) moved.classList.add("rp-card__name");
      heading.replaceWith(moved);
    }
    for (const empty of this.card.querySelectorAll("th:empty")) empty.replaceWith(element("td"));
    for (const table of this.card.querySelectorAll("table")) {
      const frame = element("div", { class: "rp-scroll" });
      table.classList.add("rp-table");
      table.replaceWith(frame);
      frame.append(table);
      if (frame.scrollWidth > frame.clientWidth) frame.tabIndex = 0;
    }
  }
}

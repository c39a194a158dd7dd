/** The cards that the reader has kept in this browser, for all the editions of a book. */

import { label } from "../../labels.js";
import { button, element } from "../../reader/elements.js";
import { EDITION } from "../loading.js";
import { store, stored } from "../storage.js";
import { iconButton } from "./controls.js";

/** @typedef {{name: string, edition: string, page: string, code: string, text: string}} Kept */

export class KeptCards {
  #store;
  #list = element("ul");
  #undo = element("button", { type: "button", class: "rp-link", hidden: "" });
  #edition;
  #open;
  /** @type {Kept | undefined} */
  #removed;

  /** @param {string} id @param {string} edition @param {(kept: Kept) => void} open */
  constructor(id, edition, open) {
    this.#store = `rulepress-cards:${new URL("../", EDITION).pathname}:${id}`;
    this.#edition = edition;
    this.#open = open;
    const heading = element("p", { class: "rp-label" }, label("kept_cards"));
    this.element = element("div", { class: "rp-kept" }, heading, this.#list, this.#undo);
    this.#undo.addEventListener("click", () => {
      this.add(this.#removed);
      this.#list.querySelector("button")?.focus();
    });
    addEventListener("storage", ({ key }) => key === this.#store && this.#show());
    this.#show();
  }

  /** Return them, the newest first. Another tab may have added some. @returns {Kept[]} */
  get all() {
    return stored(this.#store, (cards) => cards.filter((each) => each?.code)) ?? [];
  }

  /** Keep a card, and return whether the browser could. @param {Kept} kept */
  add(kept) {
    this.#removed = undefined;
    return this.#write([kept, ...this.all.filter(({ code }) => code !== kept.code)]);
  }

  /** @param {Kept} kept */
  #remove(kept) {
    this.#removed = kept;
    this.#write(this.all.filter(({ code }) => code !== kept.code));
    this.#undo.focus();
  }

  /** @param {Kept[]} cards */
  #write(cards) {
    const isStored = store(this.#store, cards);
    this.#show();
    return isStored;
  }

  #show() {
    const items = this.all.map((kept) => {
      const version =
        kept.edition === this.#edition ? "" : element("small", {}, ` ${kept.edition}`);
      const open = button({ class: "rp-link" }, () => this.#open(kept), kept.name, version);
      const remove = iconButton("remove", `${label("remove_item")}: ${kept.name}`, () =>
        this.#remove(kept),
      );
      return element("li", {}, open, remove);
    });
    this.#list.replaceChildren(...items);
    this.#undo.hidden = !this.#removed;
    this.#undo.textContent = label("bring_back", { what: this.#removed?.name ?? "" });
    this.element.hidden = !items.length && !this.#removed;
  }
}

/** The controls of a deck: it deals without replacement until the reader shuffles. */

import { formatNumber, label } from "../labels.js";
import { button, element } from "../reader/elements.js";
import { problemNote, resultCard, wordsIn } from "./card.js";
import { Dealt, copiesIn } from "./dealt.js";
import { loadCatalogue, loadRules } from "./loading.js";
import { record } from "./recording.js";
import { cellOf } from "./results.js";
import { light, lightRows } from "./rows.js";
import { markTaps } from "./taps.js";
import { titledButton } from "./widget.js";

/** @import { Tray } from "./tray.js" */

/**
 * Fill the place that book/play.html leaves at a deck.
 * @param {HTMLElement} place
 * @param {Tray} tray
 */
export async function addDeck(place, tray) {
  try {
    const [rules, catalogue] = await Promise.all([loadRules(), loadCatalogue()]);
    place.replaceChildren(...new DeckWidget(place, rules, catalogue, tray).parts);
  } catch (error) {
    place.replaceChildren(problemNote(error.message));
  }
}

class DeckWidget {
  #rt;
  #table;
  #playable;
  #catalogue;
  #tray;
  #dealt;
  /** @type {Map<any, string>} */
  #names;
  #nameWidth = 1;
  #draw;
  #shuffle;
  #undo = button({ class: "rp-link", hidden: "" }, () => this.#undoShuffle(), label("undo_shuffle"));
  #count = element("span", { class: "rp-deck__count" });
  #notice = element("p", { class: "rp-problem rp-problem--mild", hidden: "" });
  #output = element("div", { class: "rp-result" });
  #drawn = fold("ol");
  #left = fold("ul");

  /** @param {HTMLElement} place @param {any} rules @param {any} catalogue @param {Tray} tray */
  constructor(place, rules, catalogue, tray) {
    this.#rt = rules.rt;
    this.#catalogue = catalogue;
    this.#tray = tray;
    this.#playable = catalogue.get(place.dataset.play);
    this.#table = rules[this.#playable.exported];
    this.#nameCards();
    this.#dealt = Dealt.of(this.#table, this.#rt);
    this.#draw = titledButton("draw_card", this.#playable.title, () => this.#drawCard());
    this.#draw.classList.add("rp-button--main");
    this.#shuffle = titledButton("shuffle", this.#playable.title, () => this.#shuffleCards());
    this.#dealt.addEventListener("change", () => this.#show());
    this.#show();
    const head = element("div", { class: "rp-play__head rp-deck__head" });
    head.append(this.#draw, this.#shuffle, this.#count, this.#undo);
    this.parts = [head, this.#notice, this.#output, this.#drawn.details, this.#left.details];
  }

  #drawCard() {
    if (!this.#dealt.restored().left) return this.#tray.announce(label("deck_empty"));
    try {
      const { value, steps } = record(this.#rt, (rng) => this.#dealt.draw(rng));
      lightRows(steps);
      const fields = this.#cellsOf(value);
      const answer = fields.splice(0, this.#nameWidth).map((cell) => ({ ...cell, title: "" }));
      const result = { answer, fields, title: this.#playable.title, dice: this.#count.textContent };
      const card = resultCard(result);
      this.#output.replaceChildren(card);
      markTaps(card, true);
      this.#tray.add(result);
    } catch (error) {
      this.#output.replaceChildren(problemNote(error.message));
      this.#tray.announce(error.message);
    }
  }

  #shuffleCards() {
    this.#dealt.shuffle();
    for (const table of document.querySelectorAll("[data-table]")) {
      if (table.dataset.table === this.#playable.id) light(table, []);
    }
    this.#tray.announce(`${label("shuffled")} ${this.#count.textContent}`);
  }

  #undoShuffle() {
    this.#dealt.undoShuffle();
    this.#shuffle.focus(); // since the button that was pressed has gone
    this.#tray.announce(this.#count.textContent);
  }

  #show() {
    const [{ cards, left }, { drawn, hasChanged, isStored }] = [this.#dealt.restored(), this.#dealt];
    const [count, total] = [left, this.#table.cards.length].map((each) => formatNumber(each));
    this.#count.textContent = label("cards_left", { count, total });
    this.#draw.ariaDisabled = String(!left); // a disabled button would lose the focus
    this.#undo.hidden = !this.#dealt.canUndo;
    const notices = { deck_empty: !left, deck_changed: hasChanged, deck_not_stored: !isStored };
    const said = Object.keys(notices).filter((name) => notices[name]);
    this.#notice.textContent = said.map((name) => label(name)).join(" ");
    this.#notice.hidden = !said.length;
    this.#output.replaceChildren();
    const withCopies = ([card, number]) => this.#names.get(card) + (number > 1 ? ` ×${number}` : "");
    this.#left.fill(label("still_in_deck"), [...copiesIn(cards)].map(withCopies));
    this.#drawn.fill(label("drawn_so_far"), drawn.map((card) => this.#names.get(card)));
  }

  /** Name each row by as many of its first cells as tell the rows apart. */
  #nameCards() {
    const cells = this.#table.rows.map((row) => this.#cellsOf(row).map(({ value }) => wordsIn(value)));
    const named = (width) => cells.map((each) => each.slice(0, width).join(", "));
    this.#nameWidth = [1, 2, 3].find((each) => new Set(named(each)).size === cells.length) ?? 1;
    this.#names = new Map(named(this.#nameWidth).map((name, at) => [this.#table.rows[at], name]));
  }

  #cellsOf(row) {
    const cell = (column) => cellOf(this.#playable, row, column, this.#catalogue, this.#rt);
    return this.#playable.columns.map(cell);
  }
}

/** Return a folded list, which hides while it is empty. @param {"ol" | "ul"} tag */
function fold(tag) {
  const [summary, list] = [element("summary"), element(tag)];
  const details = element("details", { class: "rp-deck__fold" }, summary, list);
  /** @param {string} title @param {string[]} items */
  const fill = (title, items) => {
    summary.textContent = title;
    list.replaceChildren(...items.map((item) => element("li", {}, item)));
    details.hidden = !items.length;
  };
  return { details, fill };
}

/** The cards that have been drawn from a deck, which the browser keeps for every page and tab. */

import { EDITION } from "./loading.js";
import { store, stored } from "./storage.js";

/**
 * Cards are kept by name, since a card's range moves whenever another gains a copy.
 * @typedef {{drawn: string[], deck?: string}} Kept `deck` is a digest of the full deck as it then was
 */

/** @type {Map<string, Dealt>} */
const shared = new Map();

/** Sends `change` whenever a card is drawn or the deck is shuffled, here or elsewhere. */
export class Dealt extends EventTarget {
  /** Whether the browser took the last change. If not, the deck lasts as long as the page. */
  isStored = true;
  #table;
  #rt;
  #store;
  /** @type {Map<string, any>} */
  #rows = new Map();
  /** @type {Map<string, string>} */
  #namesByKey = new Map();
  #contents;
  /** @type {Kept} */
  #unstored = { drawn: [] };
  /** @type {Kept | undefined} */
  #beforeShuffle;

  /** Return the one that all of a page's copies of this deck share. */
  static of(table, rt) {
    if (!shared.has(table.name)) shared.set(table.name, new Dealt(table, rt));
    return shared.get(table.name);
  }

  constructor(table, rt) {
    super();
    this.#table = table;
    this.#rt = rt;
    this.#store = `rulepress-deck:${EDITION.pathname}:${table.name}`;
    const seen = new Map();
    for (const row of table.rows) {
      const text = rt.text(row);
      seen.set(text, (seen.get(text) ?? 0) + 1);
      this.#namesByKey.set(rt.key(row), `${seen.get(text)} ${text}`);
      this.#rows.set(this.#nameOf(row), row);
    }
    this.#contents = digest(table.cards.map((card) => this.#nameOf(card)).sort().join("\n"));
    addEventListener("storage", ({ key }) => [null, this.#store].includes(key) && this.#changed());
    // A page that Back brings out of memory has heard of nothing meanwhile.
    addEventListener("pageshow", ({ persisted }) => persisted && this.#changed());
  }

  /** Return the cards that are out, the first first, without any that the deck no longer has. */
  get drawn() {
    const copies = copiesIn(this.#table.cards);
    const isInDeck = (card) => copies.set(card, (copies.get(card) ?? 0) - 1).get(card) >= 0;
    return this.#kept.drawn.map((name) => this.#rows.get(name)).filter(isInDeck);
  }

  /** Return whether the book's deck has gained or lost cards since one was last drawn. */
  get hasChanged() {
    const { drawn, deck } = this.#kept;
    return drawn.length > 0 && deck !== this.#contents;
  }

  get canUndo() {
    return Boolean(this.#beforeShuffle?.drawn.length) && !this.#kept.drawn.length;
  }

  /** Return the book's deck, less the cards that are out. @param {unknown} [rng] */
  restored(rng) {
    const deck = this.#table.deck(rng);
    for (const card of this.drawn) deck.remove(card);
    return deck;
  }

  /** Draw a card, and return it. @param {unknown} rng */
  draw(rng) {
    const [card] = this.restored(rng).draw(1);
    const drawn = [...this.drawn, card].map((each) => this.#nameOf(each));
    this.#beforeShuffle = undefined;
    this.#keep({ drawn, deck: this.#contents });
    return card;
  }

  shuffle() {
    if (this.#kept.drawn.length) this.#beforeShuffle = this.#kept;
    this.#keep({ drawn: [] });
  }

  undoShuffle() {
    if (this.canUndo) this.#keep(this.#beforeShuffle);
  }

  #nameOf(card) {
    return this.#namesByKey.get(this.#rt.key(card));
  }

  /** @returns {Kept} */
  get #kept() {
    if (!this.isStored) return this.#unstored;
    return stored(this.#store, ({ drawn, deck }) => ({ drawn: drawn.map(String), deck })) ?? { drawn: [] };
  }

  /** @param {Kept} kept */
  #keep(kept) {
    this.#unstored = kept;
    this.isStored = store(this.#store, kept);
    this.#changed();
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
  }
}

/** Return how many there are of each card. @param {any[]} cards */
export function copiesIn(cards) {
  const copies = new Map();
  for (const card of cards) copies.set(card, (copies.get(card) ?? 0) + 1);
  return copies;
}

/** Return a short text that changes when this one does. @param {string} text */
function digest(text) {
  let hash = 0;
  for (const letter of text) hash = (Math.imul(hash, 31) + letter.codePointAt(0)) | 0;
  return String(hash);
}

// Picks and draws from a list, and decks that remember what was drawn.

import { Die, Term } from "./dice.js";
import { RuleError } from "./errors.js";
import { roller } from "./rollers.js";
import { Row, text } from "./values.js";

/** @import { Exact } from "./numbers.js" */
/** @import { Rng, Roller } from "./rollers.js" */

/** One item, by a die with a side for each. @template T @param {readonly T[]} items @param {Rng} [rng] */
export function pick(items, rng) {
  if (!items.length) throw new RuleError("cannot pick from an empty list");
  return items[placeAmong(items, rng)];
}

/**
 * So many of the items, each by a die with a side for each one that is left.
 * @template T @param {readonly T[]} items @param {Exact} wanted @param {Rng} [rng]
 */
export function draw(items, wanted, rng) {
  return new Deck(items, rng).draw(wanted);
}

/** Cards that are dealt without replacement. @template T */
export class Deck {
  #full;
  #left;
  #rng;
  #fill;

  /**
   * @param {readonly T[]} cards @param {Rng} [rng]
   * @param {(card: T, rng: Roller) => T} fill rolls the dice on a card that is drawn
   */
  constructor(cards, rng, fill = (card) => card) {
    this.#full = cards;
    this.#left = [...cards];
    this.#rng = rng;
    this.#fill = fill;
  }

  get left() {
    return this.#left.length;
  }

  /** The cards that are left, in written order. */
  get cards() {
    return [...this.#left];
  }

  /** So many cards, which stay out until the next shuffle. After an error, none is out. @param {Exact} n */
  draw(n = 1) {
    const [length, rng, left] = [checkDraw(n, this.left), roller(this.#rng), this.cards];
    const next = () => this.#fill(left.splice(placeAmong(left, rng), 1)[0], rng);
    const hand = Array.from({ length }, next);
    this.#left = left;
    return hand;
  }

  /** Takes one copy of a card out, as when a saved game is loaded. @param {T} card */
  remove(card) {
    const place = this.#left.indexOf(card);
    if (place < 0) throw new RuleError(`the deck has no \`${text(card)}\` left`);
    this.#left.splice(place, 1);
  }

  /** Puts every card back. */
  shuffle() {
    this.#left = [...this.#full];
  }
}

/** The number to draw, if there are as many. @param {Exact} wanted @param {number} size */
export function checkDraw(wanted, size) {
  const number = typeof wanted === "bigint" ? Number(wanted) : wanted;
  if (typeof number === "number" && Number.isInteger(number) && number >= 0 && number <= size) {
    return number;
  }
  throw new RuleError(`cannot draw ${wanted} from ${size}`);
}

/** @param {readonly unknown[]} items @param {Rng} rng */
function placeAmong(items, rng) {
  const [source, thrown] = [roller(rng), Die.withSides(items.length)];
  thrown.among = items;
  const place = Number(new Term(1, thrown).roll(source)) - 1;
  const found = items[place];
  if (found instanceof Row) source.note(Row.tableOf(found), found);
  return place;
}

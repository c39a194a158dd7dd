/** The rolls that the browser remembers for a book. */

import { EDITION } from "./loading.js";
import { store, stored } from "./storage.js";

/** @typedef {{title: string, result: string, dice: string, inputs?: string, time?: number}} LoggedRoll */

const MOST_ROLLS = 200;
const STORE = `rulepress-rolls:${new URL("../", EDITION).pathname}`; // one log for each book

export class Log {
  /** @type {LoggedRoll[]} for a browser that stores nothing, where the log lasts as long as the page */
  #unstored = [];
  #isStored = true;
  /** @type {LoggedRoll[]} */
  #cleared = read(`${STORE}:cleared`) ?? [];

  /** Return the rolls, the newest first. Another tab may have added some. */
  get rolls() {
    return (this.#isStored && read(STORE)) || this.#unstored;
  }

  /** Return whether the last Clear can be undone, which it can on any page until the next. */
  get hasCleared() {
    return this.#cleared.length > 0;
  }

  /** @param {LoggedRoll} roll */
  add(roll) {
    this.#keep([{ ...roll, time: Date.now() }, ...this.rolls]);
  }

  clear() {
    this.#setCleared(this.rolls);
    this.#keep([]);
  }

  /** Put the cleared rolls back, under any that were made since. */
  undoClear() {
    this.#keep([...this.rolls, ...this.#cleared]);
    this.#setCleared([]);
  }

  /** @param {LoggedRoll[]} rolls */
  #setCleared(rolls) {
    this.#cleared = rolls;
    store(`${STORE}:cleared`, rolls);
  }

  /** @param {LoggedRoll[]} rolls */
  #keep(rolls) {
    this.#unstored = rolls.slice(0, MOST_ROLLS);
    this.#isStored = store(STORE, this.#unstored);
  }
}

/** @param {string} key @returns {LoggedRoll[] | null} */
function read(key) {
  return stored(key, (rolls) => rolls.filter((roll) => roll.title));
}

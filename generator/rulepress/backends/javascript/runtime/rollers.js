// Where the faces of dice come from: chance, or a script.

import { MAX_STEPS, MAX_TRIES, RuleError, spelt } from "./errors.js";

/** @import { Die, Term } from "./dice.js" */
/** @import { Exact } from "./numbers.js" */
/** @typedef {Roller | (() => number) | null | undefined} Rng */

/** Rolls real dice, and keeps count of the work that one roll takes. */
export class Roller {
  #random;
  #steps = 0;
  /** @type {Map<string, number>} */
  #depths = new Map();

  /** @param {() => number} random gives a number from 0 up to, but never, 1 */
  constructor(random = Math.random) {
    this.#random = random;
  }

  /** The face that one physical die shows. @param {Die} die @returns {Exact} */
  face(die) {
    this.#step();
    const chance = this.#random();
    if (!(chance >= 0 && chance < 1)) throw new RuleError(`rng gave ${chance}, not 0 up to 1`);
    return die.faceAt(Math.floor(chance * die.size));
  }

  /**
   * A throw's total, in a subclass that chooses it whole. Otherwise its dice are thrown.
   * @param {Term} _term @returns {Exact | undefined}
   */
  totalOf(_term) {
    return undefined;
  }

  /** All of a throw's faces, likewise. @param {Term} _term @returns {Exact[] | undefined} */
  facesOf(_term) {
    return undefined;
  }

  /**
   * The first value of `roll` that `stands`, or nothing if none comes up in MAX_TRIES.
   * @template T @param {(rng: Roller) => T} roll @param {(value: T) => boolean} stands
   * @returns {T | undefined}
   */
  until(roll, stands) {
    for (let tries = 0; tries < MAX_TRIES; tries++) {
      const value = roll(this);
      if (stands(value)) return value;
    }
    return undefined;
  }

  /**
   * Hears each step of the working, for a subclass that shows it.
   * @param {unknown} _subject a throw of dice, a table, or a rule's id and a name under its `let`
   * @param {unknown} _value the faces that it kept, the row that came up, or the name's value
   */
  note(_subject, _value) {}

  /**
   * Hears that a table is about to be rolled for a draw, in which these rows would be repeats.
   * @param {unknown} _table @param {Set<string>} _keys
   */
  avoid(_table, _keys) {}

  /**
   * The row that stands when this one comes up, for a subclass that lets a reader choose.
   * @template R @param {R} row
   */
  rowFor(row) {
    return row;
  }

  /**
   * Counts one level of a rule that calls itself.
   * @template T @param {string} rule @param {number} maxDepth @param {() => T} work
   */
  inside(rule, maxDepth, work) {
    this.#step();
    const depth = this.#depths.get(rule) ?? 0;
    if (depth >= maxDepth) {
      throw new RuleError(`\`${rule}\` went deeper than its max_depth of ${maxDepth}`);
    }
    this.#depths.set(rule, depth + 1);
    try {
      return work();
    } finally {
      this.#depths.set(rule, depth);
    }
  }

  #step() {
    if (++this.#steps > MAX_STEPS) {
      throw new RuleError(`one roll may take at most ${spelt(MAX_STEPS)} dice and nested calls`);
    }
  }
}

/** Dice already rolled: one number for each physical die, in order. */
export class Rolls extends Roller {
  #rolls;
  #used = 0;

  /** @param {Iterable<Exact>} rolls */
  constructor(rolls) {
    super();
    this.#rolls = [...rolls];
  }

  /** The rolls that no die has taken yet. */
  get unused() {
    return this.#rolls.slice(this.#used);
  }

  /** @param {Die} die */
  face(die) {
    if (this.#used === this.#rolls.length) {
      throw new RuleError(`the rolls ran out: roll ${this.#used + 1} is needed, for a ${die.name}`);
    }
    const face = this.#rolls[this.#used++];
    if (!die.has(face)) {
      throw new RuleError(`roll ${this.#used} is ${face}, which a ${die.name} cannot show`);
    }
    return face || 0; // never -0
  }
}

/** The roller behind a rule's `rng` argument. @param {Rng} rng */
export function roller(rng) {
  if (rng instanceof Roller) return rng;
  if (rng == null || typeof rng === "function") return new Roller(rng ?? undefined);
  throw new RuleError("rng must be new Rolls([...]) or a function like Math.random");
}

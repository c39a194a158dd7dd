/** A generator as it stands: its inputs, its dice and its locks. Each change gives a new state. */

import { optionsOf } from "../fields.js";
import { FilledCard } from "./filling.js";
import { rollParts, withChoice, without } from "./rolling.js";

/** @import { Catalogue, Playable } from "../loading.js" */
/** @import { Choice, Roll, Script } from "./rolling.js" */
/** @typedef {{rt: any, compiled: Function, playable: Playable, catalogue: Catalogue}} Rules */

const MOST_TRIES = 50; // at inputs by chance, which the rule's requirements may refuse

export class State {
  /**
   * @param {Rules} rules
   * @param {Record<string, unknown>} given
   * @param {string[]} locked the keys of the parts that a roll leaves alone. Inputs start so
   * @param {Roll & {card: FilledCard}} [roll] none before the first
   */
  constructor(rules, given, locked = Object.keys(given), roll = undefined) {
    Object.assign(this, { rules, given, locked, roll });
    this.parts = new Map(rules.playable.card.parts.map((part) => [part.key, part]));
    /** The title of a locked part that follows from it, for each part that must therefore stay. */
    this.heldBy = new Map();
    const hold = (key, title) => {
      for (const source of this.parts.get(key).sources.filter((each) => !this.heldBy.has(each))) {
        this.heldBy.set(source, title);
        hold(source, title);
      }
    };
    for (const key of locked) hold(key, this.parts.get(key).title);
  }

  /** Return the state that a link describes. @param {Rules} rules @param {{given: any, script: Script}} shared */
  static following(
    rules,
    { given, script },
    locked = rules.playable.inputs.map(({ name }) => name),
  ) {
    return new State(rules, given, locked, rollWith(rules, given, {}, script));
  }

  /** @param {string} key */
  isFree(key) {
    return !this.locked.includes(key) && !this.heldBy.has(key);
  }

  /** Return whether chance has a hand in the part, itself or by what it follows from. @param {string} key */
  hasDice(key) {
    return this.#input(key) ? this.#chanceOf(key) !== undefined : this.throwing(key).length > 0;
  }

  /** Return the parts to throw for a new value of this one: itself or, if it has no dice, its sources. */
  behind(key) {
    if (this.#input(key)) return this.heldBy.has(key) ? [] : [key];
    return this.isFree(key) ? this.throwing(key).filter((each) => this.isFree(each)) : [];
  }

  /** Return the state after these parts, or else all that are free, are thrown again. @param {string[]} [keys] */
  rolled(keys = [...this.parts.keys()].filter((key) => this.isFree(key))) {
    const inputs = keys.filter((key) => this.#chanceOf(key));
    for (let tries = 1; ; tries++) {
      const picked = Object.fromEntries(inputs.map((key) => [key, this.#chanceOf(key)()]));
      try {
        return this.#with({ ...this.given, ...picked }, without(this.roll?.memory ?? {}, keys));
      } catch (error) {
        if (!inputs.length || tries === MOST_TRIES) throw error;
      }
    }
  }

  /** @param {string} key @param {Choice} choice @param {number | string} chosen */
  withChoice(key, choice, chosen) {
    return this.#with(this.given, withChoice(this.roll.memory, key, choice, chosen));
  }

  /** @param {Record<string, unknown>} given */
  withInputs(given) {
    return this.roll
      ? this.#with(given, this.roll.memory)
      : new State(this.rules, given, this.locked);
  }

  /** @param {string} key */
  withLockTurned(key) {
    const others = this.locked.filter((each) => each !== key);
    return new State(
      this.rules,
      this.given,
      others.length < this.locked.length ? others : [...others, key],
      this.roll,
    );
  }

  #with(given, memory) {
    return new State(this.rules, given, this.locked, rollWith(this.rules, given, memory));
  }

  #input(key) {
    return this.rules.playable.inputs.find(({ name }) => name === key);
  }

  /** Return the nearest parts that threw dice, from this one back through its sources. */
  throwing(key) {
    const [found, waiting] = [[], new Set([key])];
    for (const each of waiting) {
      if (this.roll?.choices.get(each)?.length) found.push(each);
      else for (const source of this.parts.get(each).sources) waiting.add(source);
    }
    return found;
  }

  /** Return what picks a value for an input, if it has only so many. */
  #chanceOf(key) {
    const declared = this.#input(key)?.type;
    const type = declared?.kind === "optional" ? declared.item : declared;
    const options = type && optionsOf(type, this.rules.catalogue);
    const below = (count) => Math.floor(Math.random() * count);
    if (options?.length) return () => options[below(options.length)].key;
    if (type?.low && type.high)
      return () => BigInt(type.low) + BigInt(below(type.high - type.low + 1));
  }
}

/** Return a roll with its card. @param {Rules} rules @param {Script} [script] */
function rollWith({ rt, compiled, playable }, given, memory, script) {
  const roll = rollParts(rt, compiled, given, memory, script);
  return { ...roll, card: new FilledCard(playable.card, roll.filling, rt) };
}

/** Runs a rule for every way in which its dice can fall or, if those are too many, for a sample. */

import { rt } from "../rules.js";
import { poolsOf, totalsOf } from "./throws.js";

/** @import { Choices } from "./throws.js" */
/** @import { Tally } from "./tally.js" */
/** @typedef {(rng: any) => unknown} Run */
/** @typedef {{taken: number, count: number, among?: Choices}} Choice */

const MOST_RUNS = 200_000;
const RUNS_BEFORE_GIVING_UP = 2000; // after which their pace shows whether the rest can be done
const MOST_REROLLED = 2000; // the ways in which a roll can fall, for its repeats to be left out
const SAMPLES = 40_000;
const MOST_MILLISECONDS = 2000; // for each of the two ways
const NEGLIGIBLE = 1e-11; // a run that is this unlikely throws no more dice
const MOST_CUT_OFF = 1e-6;
const CUT_OFF = Symbol("cut off");

/**
 * Add every run to the tally, and return whether that was done within the budget.
 * @param {Run} run @param {Tally} tally
 */
export function enumerate(run, tally) {
  const [path, known, end] = [[], new Map(), performance.now() + MOST_MILLISECONDS];
  let covered = 0;
  for (let runs = 1; ; runs++) {
    const roller = new PathRoller(path, known);
    try {
      tally.add(run(roller), roller.chance);
    } catch (error) {
      if (error === CUT_OFF) tally.cutOff += roller.chance;
      else tally.fail(error, roller.chance);
    }
    covered += roller.chance;
    tally.isEndless ||= roller.hasExploded;
    if (!advance(path)) return tally.cutOff <= MOST_CUT_OFF;
    const isHopeless = runs >= RUNS_BEFORE_GIVING_UP && runs / covered > 50 * MOST_RUNS;
    if (isHopeless || runs === MOST_RUNS || performance.now() > end) return false;
  }
}

/**
 * Add random runs to the tally, and return how many. They are the same ones each time.
 * @param {Run} run @param {Tally} tally
 */
export function sample(run, tally) {
  const [random, end] = [seeded(), performance.now() + MOST_MILLISECONDS];
  let runs = 0;
  for (; runs < SAMPLES && performance.now() < end; runs++) {
    try {
      tally.add(run(new rt.Roller(random)), 1);
    } catch (error) {
      tally.fail(error, 1);
    }
  }
  return runs;
}

/** Turn the path into the next one, and return whether there is one. @param {Choice[]} path */
function advance(path) {
  while (path.length && ++path.at(-1).taken === path.at(-1).count) path.pop();
  return path.length > 0;
}

/** Makes the choices of its `path`, and past the end of that adds the first of each to it. */
class PathRoller extends rt.Roller {
  chance = 1;
  hasExploded = false;
  #path;
  #known;
  #made = 0;

  /**
   * @param {Choice[]} path
   * @param {Map<string, Choices | undefined>} known the throws that have been worked out
   */
  constructor(path, known) {
    super();
    this.#path = path;
    this.#known = known;
  }

  face(die) {
    const face = die.faceAt(this.#choose(die.size));
    this.chance /= die.size;
    return face;
  }

  totalOf(term) {
    this.hasExploded ||= Boolean(term.modifiers.explodes);
    return this.#among(`total ${term}`, () => totalsOf(term));
  }

  facesOf(term) {
    return this.#among(`faces ${term}`, () => poolsOf(term));
  }

  /** Choose among the values that stand, since rolling again for ever comes to the same. */
  until(roll, stands) {
    const step = (this.#path[this.#made] ??= this.#standing(roll, stands));
    this.#made += 1;
    if (!step.among) return super.until(roll, stands);
    const [value, chance] = step.among[step.taken];
    this.chance *= chance;
    return value;
  }

  /** Return a choice among them, or one with no `among` if they cannot be listed. @returns {Choice} */
  #standing(roll, stands) {
    const [path, found] = [[], new Map()];
    try {
      for (let runs = 0; runs < MOST_REROLLED; runs++) {
        const roller = new PathRoller(path, this.#known);
        const value = roll(roller);
        this.hasExploded ||= roller.hasExploded;
        if (stands(value)) found.set(value, (found.get(value) ?? 0) + roller.chance);
        if (advance(path)) continue;
        if (!found.size) break;
        const all = [...found.values()].reduce((soFar, chance) => soFar + chance);
        return { taken: 0, count: found.size, among: [...found].map(([each, its]) => [each, its / all]) };
      }
    } catch {
      // Rolling again in the usual way meets the same fault, with its chance.
    }
    return { taken: 0, count: 1 };
  }

  /** @param {string} name @param {() => Choices | undefined} list */
  #among(name, list) {
    if (!this.#known.has(name)) this.#known.set(name, list());
    const choices = this.#known.get(name);
    if (!choices) return undefined;
    const [value, chance] = choices[this.#choose(choices.length)];
    this.chance *= chance;
    return value;
  }

  /** @param {number} count */
  #choose(count) {
    if (this.chance < NEGLIGIBLE) throw CUT_OFF;
    return (this.#path[this.#made++] ??= { taken: 0, count }).taken;
  }
}

/** Return a source of numbers from 0 up to 1: a counter, mixed by MurmurHash3's last step. */
function seeded() {
  let counter = 0;
  return () => {
    let bits = (counter = (counter + 0x9e3779b9) | 0);
    bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  };
}

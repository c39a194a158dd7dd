/** Runs a roll, with dice from the table or from chance, and notes each step of it. */

import { label } from "../labels.js";
import { OwnDice } from "./faces.js";

/** @import { TypedFace } from "./faces.js" */
/**
 * @typedef {{dice: any, faces: number[], kept: number[], total: number}} Throw
 * @typedef {{table: string, key: string, row: any, column?: number}} RolledRow
 * @typedef {{rule: string, name: string, value: unknown}} Let
 * @typedef {Throw | RolledRow | Let} Step
 * @typedef {{value: any, steps: Step[], unused: number[]}} Roll
 */

/** The reader's own dice ran out before the roll did. */
export class DieNeeded extends Error {}

/**
 * @param {any} rt the runtime that `roll` runs on
 * @param {(rng: unknown, steps: Step[]) => unknown} roll
 * @param {TypedFace[]} typed faces rolled at the table, to be used first
 * @param {boolean} mayRollMore whether chance takes over when those run out
 * @returns {Roll}
 */
export function record(rt, roll, typed = [], mayRollMore = true) {
  const first = recordWith(rt, roll, new OwnDice(typed, false), mayRollMore);
  if (!first.unused.length) return first;
  try {
    // A face is left over, so `70, 5` may have been one pair of percentile dice.
    const paired = recordWith(rt, roll, new OwnDice(typed, true), false);
    return paired.unused.length ? first : paired;
  } catch {
    return first;
  }
}

/** @param {OwnDice} own @returns {Roll} */
function recordWith(rt, roll, own, mayRollMore) {
  const steps = [];
  let faces = [];

  class Recorder extends rt.Roller {
    face(die) {
      const isOwn = own.unused.length > 0;
      if (!isOwn && !mayRollMore) throw new DieNeeded(label("next_die", { die: die.name }));
      faces.push(isOwn ? own.take(die) : super.face(die));
      return faces.at(-1);
    }

    note(subject, value) {
      if (subject instanceof rt.Term) {
        steps.push({ dice: subject, faces, kept: value, total: rt.sum(value) });
        faces = [];
      } else if (subject instanceof rt.Table) {
        steps.push({ table: subject.name, key: rt.key(value), row: value });
      } else {
        steps.push({ rule: subject[0], name: subject[1], value });
      }
    }
  }

  return { value: roll(new Recorder(), steps), steps, unused: own.unused };
}

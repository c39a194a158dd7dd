/** Runs a roll, with dice from the table or from chance, and notes each step of it. */

import { label } from "../labels.js";

/**
 * @typedef {{dice: any, faces: number[], kept: number[], total: number}} Throw
 * @typedef {{table: string, key: string, row: any}} Draw
 * @typedef {{rule: string, name: string, value: unknown}} Let
 * @typedef {Throw | Draw | Let} Step
 */

/** The reader's own dice ran out before the roll did. */
export class DieNeeded extends Error {}

/**
 * @param {any} rt the runtime that `roll` runs on
 * @param {(rng: unknown) => unknown} roll
 * @param {number[]} own faces rolled at the table, to be used first
 * @param {boolean} mayRollMore whether chance takes over when those run out
 * @returns {{value: any, steps: Step[], unused: number[]}}
 */
export function record(rt, roll, own = [], mayRollMore = true) {
  const unused = [...own];
  const steps = [];
  let faces = [];

  class Recorder extends rt.Roller {
    face(die) {
      if (!unused.length && !mayRollMore) throw new DieNeeded(label("next_die", { die: die.name }));
      faces.push(unused.length ? ownFace(die, unused.shift()) : super.face(die));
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

  return { value: roll(new Recorder()), steps, unused };
}

/**
 * Return the faces in a text such as `3, 4`.
 * @param {string} typed
 */
export function readFaces(typed) {
  const words = typed
    .normalize("NFKC")
    .replace(/−/g, "-")
    .replace(/(\d)\+/g, "$1 ")
    .split(/[\s,;]+/)
    .filter(Boolean);
  if (!words.every((word) => /^[-+]?\d{1,15}$/.test(word))) throw new Error(label("bad_dice"));
  return words.map(Number);
}

/** Return the face that the reader means: a real d10 shows 0 for ten, and a d100 shows 00. */
function ownFace(die, face) {
  if (die.has(face)) return face;
  if (face === 0 && [10, 100, 1000].includes(die.size) && die.has(die.size)) return die.size;
  throw new Error(label("bad_face", { die: die.name, face }));
}

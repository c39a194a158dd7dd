/** Reads the faces that a reader rolled at the table and typed in. */

import { label } from "../labels.js";

/** @typedef {{digits: string, afterComma: boolean}} TypedFace */

const TENS = /^\d0$/;
const UNITS = /^(\d|10)$/;

/**
 * Return the faces in a text such as `3, 4`.
 * @param {string} typed
 * @returns {TypedFace[]}
 */
export function readFaces(typed) {
  const plain = typed
    .normalize("NFKC")
    .replace(/−/g, "-")
    .replace(/(\d)\s*\+/g, "$1 ");
  const faces = [...plain.matchAll(/([\s,;]*)([^\s,;]+)/g)].map(([, gap, digits]) => ({
    digits,
    afterComma: /[,;]/.test(gap),
  }));
  if (!faces.every(({ digits }) => /^[-+]?\d{1,15}$/.test(digits)))
    throw new Error(label("bad_dice"));
  return faces;
}

/** The typed faces, which are taken in order as dice ask for them. */
export class OwnDice {
  #left;
  #pairsAny;

  /**
   * @param {TypedFace[]} typed
   * @param {boolean} pairsAny whether a d100 also takes `70, 5`, `5 70` and `7 5`, beside `70 5`
   */
  constructor(typed, pairsAny) {
    this.#left = [...typed];
    this.#pairsAny = pairsAny;
  }

  get unused() {
    return this.#left.map(({ digits }) => Number(digits));
  }

  /** Return the face that the reader means: a real d10 shows 0 for ten, and a d100 shows 00. */
  take(die) {
    const pair = die.size === 100 && die.has(100) ? this.#percentile() : undefined;
    const face = pair ?? Number(this.#left[0].digits);
    this.#left.splice(0, pair === undefined ? 1 : 2);
    if (die.has(face)) return face;
    if (face === 0 && [10, 100, 1000].includes(die.size) && die.has(die.size)) return die.size;
    throw new Error(label("bad_face", { die: die.name, face }));
  }

  /** Return what the next two faces make as a die of tens and a die of units, if they are such. */
  #percentile() {
    if (this.#left.length < 2) return undefined;
    const [{ digits: first }, { digits: second, afterComma }] = this.#left;
    const sum = (tens, units) => Number(tens) + (Number(units) % 10);
    if (TENS.test(first) && /^\d$/.test(second) && !afterComma) return sum(first, second);
    if (!this.#pairsAny) return undefined;
    if (TENS.test(first) && UNITS.test(second)) return sum(first, second);
    if (!/^\d$/.test(first)) return undefined;
    if (TENS.test(second)) return sum(second, first);
    return UNITS.test(second) ? sum(10 * first, second) : undefined;
  }
}

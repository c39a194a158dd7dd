// Dice as values: `d4-1` can be stored, printed, added to and rolled.

import { MAX_DICE, MAX_SIDES, RuleError, spelt } from "./errors.js";
import { max, min, sorted, sum } from "./lists.js";
import { add, bounded, floorDivide, multiply } from "./numbers.js";
import { roller } from "./rollers.js";

/** @import { Exact } from "./numbers.js" */
/** @import { Rng, Roller } from "./rollers.js" */
/** @typedef {[sign: number, dice: Dice]} Part */

/** @type {Record<string, (left: Exact, right: Exact) => Exact>} */
const OPERATIONS = {
  "*": multiply,
  "//": floorDivide,
  min: (left, right) => min([left, right]),
  max: (left, right) => max([left, right]),
};

/** One die. With `digits`, that many d6 are read side by side, as in d66. */
export class Die {
  /** What each side stands for, while it picks or draws. @type {readonly unknown[] | undefined} */
  among;

  /** @param {string} name @param {number | Exact[]} faces how many, or each one, low to high */
  constructor(name, faces, digits = 0) {
    this.name = name;
    this.listed = Array.isArray(faces) ? faces : null;
    this.size = Array.isArray(faces) ? faces.length : faces;
    this.digits = digits;
  }

  /** @param {number} sides */
  static withSides(sides) {
    if (sides < 1) throw new RuleError(`a die needs at least 1 side, not ${sides}`);
    if (sides > MAX_SIDES) throw new RuleError(`a die may have at most ${spelt(MAX_SIDES)} sides`);
    return new Die(sides === 66 || sides === 666 ? `d(${sides})` : `d${sides}`, sides);
  }

  get highest() {
    return this.faceAt(this.size - 1);
  }

  /** @param {number} place */
  faceAt(place) {
    return this.listed ? this.listed[place] : place + 1;
  }

  /** @param {Exact} face */
  has(face) {
    if (this.listed) return this.listed.includes(face);
    return Number.isInteger(face) && Number(face) >= 1 && Number(face) <= this.size;
  }

  /** @param {Roller} rng */
  throw(rng) {
    if (!this.digits) return rng.face(this);
    return Number(Array.from({ length: this.digits }, () => rng.face(Die.withSides(6))).join(""));
  }
}

/** Dice not yet rolled. */
export class Dice {
  /** Rolls the dice and gives their total. @param {Rng} [_rng] @returns {Exact} */
  roll(_rng) {
    throw new TypeError("dice are made by dice(), as in dice('2d6')");
  }

  toJSON() {
    return String(this);
  }
}

/** Like dice thrown together, such as `4d6kh3`. */
export class Term extends Dice {
  /**
   * @param {number} count @param {Die} die
   * @param {{reroll?: number, explodes?: boolean, selection?: [string, number]}} modifiers
   */
  constructor(count, die, modifiers = {}) {
    super();
    this.count = count;
    this.die = die;
    this.modifiers = modifiers;
    if (count < 0) throw new RuleError(`cannot roll ${count} dice`);
    if (count > MAX_DICE) {
      throw new RuleError(`at most ${spelt(MAX_DICE)} dice may be rolled together`);
    }
    if (modifiers.explodes && die.faceAt(0) === die.highest) {
      throw new RuleError(`${this} would explode for ever: every face is its highest`);
    }
  }

  /** The same throw with another number of dice, or of sides. @param {Record<string, Exact>} size */
  sized({ count = this.count, sides }) {
    const sizedDie = sides === undefined ? this.die : Die.withSides(Number(sides));
    return new Term(Number(count), sizedDie, this.modifiers);
  }

  /** @param {Rng} [rng] */
  roll(rng) {
    const source = roller(rng);
    return source.totalOf(this) ?? sum(this.pool(source));
  }

  /** Rolls the dice and gives the kept faces, low to high. @param {Rng} [rng] */
  pool(rng) {
    const source = roller(rng);
    const faces = sorted(source.facesOf(this) ?? [...this.#throw(source)]);
    const [how, wanted] = this.modifiers.selection ?? ["dl", 0];
    const number = Math.min(wanted, faces.length);
    const cut = how.endsWith("l") ? number : faces.length - number;
    const kept = how === "kh" || how === "dl" ? faces.slice(cut) : faces.slice(0, cut);
    source.note(this, kept);
    return kept;
  }

  /** @param {Roller} rng */
  *#throw(rng) {
    for (let left = this.count; left;) {
      let face = this.die.throw(rng);
      if (face === this.modifiers.reroll) face = this.die.throw(rng);
      yield face;
      if (!(this.modifiers.explodes && face === this.die.highest)) left -= 1;
    }
  }

  toString() {
    const { reroll, explodes, selection = [] } = this.modifiers;
    const after = [reroll === undefined ? "" : `r${reroll}`, explodes ? "!" : "", ...selection];
    return [this.count === 1 ? "" : this.count, this.die.name, ...after].join("");
  }
}

/** Dice added (1) or taken away (-1), and a flat bonus. With no parts, a plain number. */
class Sum extends Dice {
  /** @param {Part[]} parts @param {Exact} bonus */
  constructor(parts, bonus) {
    super();
    this.parts = parts;
    this.bonus = bonus;
  }

  /** @param {Rng} [rng] */
  roll(rng) {
    const source = roller(rng);
    return add(
      sum(this.parts.map(([sign, part]) => multiply(sign, part.roll(source)))),
      this.bonus,
    );
  }

  toString() {
    const parts = this.parts.map(([sign, part]) => (sign > 0 ? "+" : "-") + part).join("");
    const bonus = `${Number(this.bonus) > 0 ? "+" : ""}${this.bonus}`;
    return (parts && !this.bonus ? parts : parts + bonus).replace(/^\+/, "");
  }
}

/** Two rolls joined by one of OPERATIONS. */
class Combined extends Dice {
  /** @param {string} operator @param {Dice} left @param {Dice} right */
  constructor(operator, left, right) {
    super();
    this.operator = operator;
    this.left = left;
    this.right = right;
  }

  /** @param {Rng} [rng] */
  roll(rng) {
    const source = roller(rng);
    return OPERATIONS[this.operator](this.left.roll(source), this.right.roll(source));
  }

  toString() {
    if (this.operator.startsWith("m")) return `${this.operator}(${this.left}, ${this.right})`;
    return `${grouped(this.left)}${this.operator}${grouped(this.right)}`;
  }
}

/** Dice as they are, or a plain number as dice that always give it. @param {Dice | Exact} value */
export function asDice(value) {
  return value instanceof Dice ? value : new Sum([], value);
}

/**
 * Joins dice, left to right, by `+`, `-` or one of OPERATIONS.
 * @param {string} operator @param {...(Dice | Exact)} operands @returns {Dice}
 */
export function combine(operator, ...operands) {
  return operands.map(asDice).reduce((left, right) => {
    if (operator === "+" || operator === "-") return added(left, operator === "+" ? 1 : -1, right);
    if (isFlat(left) && isFlat(right)) {
      return asDice(bounded(OPERATIONS[operator](left.roll(), right.roll())));
    }
    if (operator === "*" && String(left) === "1") return right;
    if (operator === "*" && String(right) === "1") return left;
    return new Combined(operator, left, right);
  });
}

/** One die with the given faces. @param {Exact[]} faces */
export function die(faces) {
  if (!faces.length) throw new RuleError("a die needs at least one face");
  return new Term(1, new Die(`die([${sorted(faces).join(", ")}])`, sorted(faces)));
}

/** The kept faces of one throw, low to high. @param {Dice} thrown @param {Rng} [rng] */
export function pool(thrown, rng) {
  if (thrown instanceof Term) return thrown.pool(rng);
  throw new RuleError(`a pool is one throw of like dice, such as 4d6, and ${thrown} is not`);
}

/** @param {Dice} left @param {number} sign @param {Dice} right */
function added(left, sign, right) {
  const [first, second] = [left, right].map((side) =>
    side instanceof Sum ? side : new Sum([[1, side]], 0),
  );
  /** @type {Part[]} */
  const signed = second.parts.map(([inner, part]) => [sign * inner, part]);
  const parts = [...first.parts, ...signed];
  const bonus = add(first.bonus, multiply(sign, second.bonus));
  return parts.length === 1 && parts[0][0] === 1 && !bonus ? parts[0][1] : new Sum(parts, bonus);
}

/** @param {Dice} value */
function isFlat(value) {
  return value instanceof Sum && !value.parts.length;
}

/** @param {Dice} value */
function grouped(value) {
  const written = String(value);
  return value instanceof Term || /^\d+$/.test(written) ? written : `(${written})`;
}

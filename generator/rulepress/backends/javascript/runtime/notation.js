// Reads dice notation, such as `2d6+1` or `(d6+1)*10`, into dice values.

import { Die, Term, asDice, combine, die } from "./dice.js";
import { RuleError, spelt } from "./errors.js";
import { ratio } from "./numbers.js";

/** @import { Dice } from "./dice.js" */
/** @import { Rng } from "./rollers.js" */

const MODIFIER = /r\d{1,12}|!(?!=(?!=))|[kd][hl]\d{0,12}/g;
const TERM = String.raw`(\d{0,12})d(\d{1,12}|%|f|\(\d{1,12}\))((?:${MODIFIER.source})*)`;
const WHOLE_TERM = new RegExp(`^${TERM}$`);
const TOKEN = new RegExp(String.raw`${TERM}|\d{1,30}|min|max|die|//|\S`, "g");
const MAX_LENGTH = 10_000;
const MAX_NESTING = 50;

/** @type {Record<string, Die>} */
const SPECIAL_DICE = {
  "%": new Die("d%", 100),
  f: new Die("dF", [-1, 0, 1]),
  66: new Die("d66", digitFaces(2), 2),
  666: new Die("d666", digitFaces(3), 3),
};

/** One throw of like dice, such as `4d6kh3`. @param {string} notation */
export function term(notation) {
  const match = WHOLE_TERM.exec(notation.toLowerCase());
  if (!match) throw notDice(notation);
  const [, number, sides, modifiers] = match;
  /** @type {Record<string, string | undefined>} */
  const given = {};
  for (const modifier of modifiers.match(MODIFIER) ?? []) {
    const kind = modifier[0].replace("d", "k");
    if (given[kind] && kind !== "!") {
      throw new RuleError(`\`${notation}\` may reroll once, and keep or drop once`);
    }
    given[kind] = modifier;
  }
  const thrown = SPECIAL_DICE[sides] ?? Die.withSides(Number(sides.replace(/[()]/g, "")));
  return new Term(Number(number || 1), thrown, {
    reroll: given.r ? Number(given.r.slice(1)) : undefined,
    explodes: "!" in given,
    selection: given.k ? [given.k.slice(0, 2), Number(given.k.slice(2) || 1)] : undefined,
  });
}

/** The dice that `notation` spells. @param {string} notation */
export function dice(notation) {
  if (notation.length > MAX_LENGTH || (notation.match(/[(*/×x]/gi)?.length ?? 0) > MAX_NESTING) {
    const most = `${spelt(MAX_LENGTH)} characters and ${MAX_NESTING} operations`;
    throw new RuleError(`dice may have ${most}`);
  }
  return new Reader(notation).read();
}

/** Rolls the dice that `notation` spells. @param {string} notation @param {Rng} [rng] */
export function roll(notation, rng) {
  return dice(notation).roll(rng);
}

class Reader {
  #notation;
  #tokens;

  /** @param {string} notation */
  constructor(notation) {
    const usual = notation
      .toLowerCase()
      .replace(/[−–]/g, "-")
      .replace(/×/g, "*")
      .replace(/(^|[^a-z])x/g, "$1*");
    this.#notation = notation;
    this.#tokens = [...(usual.match(TOKEN) ?? []), ""];
  }

  read() {
    const result = this.#sum();
    this.#expect("");
    return result;
  }

  /** @returns {Dice} */
  #sum() {
    let total = ["+", "-"].includes(this.#tokens[0]) ? asDice(0) : this.#product();
    for (let sign; (sign = this.#take("+", "-"));) total = combine(sign, total, this.#product());
    return total;
  }

  #product() {
    let result = this.#operand();
    for (let sign; (sign = this.#take("*", "//"));) result = combine(sign, result, this.#operand());
    return result;
  }

  #operand() {
    const token = this.#tokens.shift() ?? "";
    if (token === "min" || token === "max") return combine(token, ...this.#series("(", ")"));
    if (token === "die") return this.#listedDie();
    if (/^\d+$/.test(token)) return asDice(ratio(BigInt(token), 1n));
    if (WHOLE_TERM.test(token)) return term(token);
    if (token !== "(") throw notDice(this.#notation);
    const inner = this.#sum();
    this.#expect(")");
    return inner;
  }

  #listedDie() {
    this.#expect("(");
    const faces = this.#series("[", "]");
    this.#expect(")");
    if (!faces.every((face) => /^-?\d+$/.test(String(face)))) throw notDice(this.#notation);
    return die(faces.map((face) => face.roll()));
  }

  /** @param {string} opener @param {string} closer */
  #series(opener, closer) {
    this.#expect(opener);
    const items = [this.#sum()];
    while (this.#take(",")) items.push(this.#sum());
    this.#expect(closer);
    return items;
  }

  /** @param {...string} wanted */
  #take(...wanted) {
    return wanted.includes(this.#tokens[0]) ? this.#tokens.shift() : undefined;
  }

  /** @param {string} wanted */
  #expect(wanted) {
    if (this.#take(wanted) === undefined) throw notDice(this.#notation);
  }
}

/** @param {number} digits @returns {number[]} */
function digitFaces(digits) {
  if (!digits) return [0];
  return digitFaces(digits - 1).flatMap((start) =>
    [1, 2, 3, 4, 5, 6].map((end) => start * 10 + end),
  );
}

/** @param {string} notation */
function notDice(notation) {
  return new RuleError(`\`${notation}\` is not dice`);
}

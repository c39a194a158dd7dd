/** Dice as other languages spell them: `2W6`, `k20`, `2д6` and full-width forms. */

import { language } from "../words.js";

// Elsewhere these may be codes, such as T4 for a fourth tier.
const LETTERS = { w: "de", t: "sv da no nb nn", k: "pl cs sk hu", n: "fi", z: "tr" };
const THROW = new RegExp(
  String.raw`(^|[^\p{sc=Latin}\p{sc=Cyrl}\d_])(\d*)([${Object.keys(LETTERS).join("")}кд])` +
    String.raw`(?=(100|66|[123]0|12|[23468]|%)(?!\d))`,
  "giu",
);
const FULL_WIDTH = /[０-９Ａ-Ｚａ-ｚ＋－＊％（）]/g;

/**
 * Return the letters that stand for a die: those of the book's language, and any that the text
 * uses with a count, as in `2W6`.
 * @param {string} text
 */
export function dieLetters(text) {
  const spoken = language.toLowerCase().split("-")[0];
  const letters = Object.keys(LETTERS).filter((each) => LETTERS[each].split(" ").includes(spoken));
  for (const [, , count, letter, sides] of text.matchAll(THROW)) {
    // `6k4` rolls six dice and keeps four.
    if (count && Number(count) < Number(sides)) letters.push(letter.toLowerCase());
  }
  return new Set([...letters, "к", "д"]);
}

/**
 * Return the text with its dice spelt as usual. Every character keeps its place.
 * @param {string} text
 * @param {Set<string>} letters
 */
export function usualDice(text, letters) {
  return text
    .replace(FULL_WIDTH, (wide) => wide.normalize("NFKC"))
    .replace(/(\d\s?)х(?=\s?\d)/g, "$1×")
    .replace(THROW, (whole, before, count, letter) =>
      letters.has(letter.toLowerCase()) ? `${before}${count}d` : whole,
    );
}

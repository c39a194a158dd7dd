/** Cuts a query into words, exactly as the index was cut (site/search/words.py). */

const THOUSANDS = /([0-9])[,.'\u00a0\u202f](?=[0-9]{3}(?![0-9]))/g;
const ACCENTS = /[\u0300-\u036f]/g;
const UNSPACED = "\\u0e00-\\u0e7f\\u3040-\\u30ff\\u3400-\\u9fff";
const LETTERS = `(?:(?![${UNSPACED}])[\\p{L}\\p{N}])+`;
const WORD = new RegExp(`${LETTERS}(?:'${LETTERS})*|[${UNSPACED}]`, "gu");
const PLAIN_LETTERS = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ı: "i", ς: "σ" };
const LONGEST = 40;

/** A word as a text prints it, with its accents and any signs within it. */
export const PRINTED_WORD = new RegExp(`[${UNSPACED}]|${LETTERS}(?:\\p{M}+|['’]?${LETTERS}|[,.][0-9]{3})*`, "gu");

/**
 * Return the words in lower case and without accents. `1,125` is `1125`, and `1d8` is `d8`.
 * @param {string} text
 * @returns {string[]}
 */
export function wordsIn(text) {
  const plain = text.replace(/[’‘ʼ`´]/g, "'").replace(THOUSANDS, "$1").normalize("NFKC").toLowerCase();
  const words = plain.replace(ACCENTS, "").replace(/(^|[^0-9])1(?=d[0-9])/g, "$1").match(WORD) ?? [];
  return words.map(unaccented);
}

/** @param {string} word */
export function unaccented(word) {
  if (!/[^ -~]/.test(word)) return word;
  return word.normalize("NFD").replace(ACCENTS, "").replace(/[ßæœøłđıς]/g, (letter) => PLAIN_LETTERS[letter]);
}

/**
 * Return what to look up for a word: `hunter` for `hunter's`, and `epee` for `l'epee`.
 * @param {string} word
 */
export function partsOf(word) {
  const parts = word.split("'").filter((part) => part.length > 1);
  return (parts.length ? parts : [nameOf([word])]).map((part) => [...part].slice(0, LONGEST).join(""));
}

/**
 * Return the forms under which the index has a word of the book.
 * @param {string} word
 */
export const spellingsOf = (word) => [nameOf([word]), ...partsOf(word), ...(word.match(/^[0-9]*(d[0-9]+)/) ?? [])];

/**
 * Return words as one, in which spaces and apostrophes make no difference.
 * @param {string[]} words
 */
export const nameOf = (words) => words.join("").replaceAll("'", "");

/**
 * Return how the index starts its key for each name of this many letters.
 * @param {number} length
 */
export const namePrefix = (length) => `#${String(length).padStart(2, "0")}`;

/**
 * Return whether a word may be the start of a longer one. `d1` is not the start of `d10`.
 * @param {string} word
 */
export const mayGoOn = (word) => word.length > 1 && !/[0-9]$/.test(word);

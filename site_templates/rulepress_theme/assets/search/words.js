/** Cuts a query into words, exactly as the index was cut (site/search/words.py). */

const THOUSANDS = /([0-9])[,.'’\u00a0\u202f](?=[0-9]{3}(?![0-9]))/g;
const UNSPACED = "\\u0e00-\\u0e7f\\u3040-\\u30ff\\u3400-\\u9fff";
const WORD = new RegExp(`[${UNSPACED}]|(?:(?![${UNSPACED}])[\\p{L}\\p{N}])+`, "gu");
const LONGEST = 40;

/**
 * @param {string} text
 * @returns {string[]}
 */
export function wordsIn(text) {
  const plain = text.replace(THOUSANDS, "$1").normalize("NFKD").replace(/[\u0300-\u036f]/g, "");
  const words = plain.toLowerCase().replace(/(^|[^0-9])1(?=d[0-9])/g, "$1").match(WORD) ?? [];
  return words.map((word) => [...word].slice(0, LONGEST).join(""));
}

/**
 * Return whether a word may be the start of a longer one. `d1` is not the start of `d10`.
 * @param {string} word
 */
export const mayGoOn = (word) => word.length > 1 && !/[0-9]$/.test(word);

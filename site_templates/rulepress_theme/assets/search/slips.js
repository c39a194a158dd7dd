/** Finds the names and words of a book that a reader may have meant, by the slips between them. */

import { holdersOf } from "./index.js";
import { scoreOfName } from "./ranking.js";
import { namePrefix, unaccented } from "./words.js";

/**
 * @typedef {import("./index.js").SearchIndex} SearchIndex
 * @typedef {import("./ranking.js").Hit} Hit
 */

const MOST_CHUNKS_OF_NAMES = 8; // of one length
const MOST_GUESSES = 4;
const SHORTEST_WITH_A_SLIP = 3;
const SHORTEST_WITH_TWO_SLIPS = 6;
const SHORTEST_UNFINISHED = 5;
const LONGEST_ENDING = 3;

/** @type {WeakMap<SearchIndex, [plain: string, spelled: string][]>} */
const vocabularies = new WeakMap();

/**
 * Return the passages whose name is one slip away. A different number is never a slip.
 * @param {SearchIndex} index
 * @param {string} typed A name, without spaces.
 * @param {string} start What the name must start with, which spares loading the others.
 * @returns {Promise<Hit[]>}
 */
export async function hitsWithSimilarName(index, typed, start) {
  const length = [...typed].length;
  if (length < SHORTEST_WITH_A_SLIP) return [];
  const prefixes = [length - 1, length, length + 1].map(namePrefix);
  const listings = await Promise.all(prefixes.map((each) => index.startingWith(each + start, MOST_CHUNKS_OF_NAMES)));
  return listings.flat().flatMap((listing) => {
    const name = listing[0].slice(prefixes[0].length);
    if (slipsBetween(typed, name, 1) > 1 || digitsOf(name) !== digitsOf(typed)) return [];
    return [...holdersOf(listing)].map(([number, weight]) => {
      const score = scoreOfName(weight + likelihood(typed, name));
      return { index, number, score, foundBy: "name", words: new Set() };
    });
  });
}

/**
 * Return what a word may stand for, likeliest first, as the books spell it. A guess may be two words.
 * @param {SearchIndex[]} indexes
 * @param {string} typed
 * @returns {Promise<string[]>}
 */
export async function guessesFor(indexes, typed) {
  if (typed.length < SHORTEST_WITH_A_SLIP || digitsOf(typed)) return [];
  const vocabulary = (await Promise.all(indexes.map(vocabularyOf))).flat();
  /** @param {(word: string) => boolean} fits */
  const wordsThat = (fits) =>
    vocabulary
      .filter(([plain]) => plain !== typed && plain.length >= SHORTEST_WITH_A_SLIP && fits(plain))
      .sort(([a], [b]) => likelihood(typed, b) - likelihood(typed, a))
      .map(([, spelled]) => spelled);
  const ways = [
    () => [...wordsThat((word) => slipsBetween(typed, word, 1) <= 1), ...splits(typed, vocabulary, 3)],
    () => wordsThat((word) => differInEnding(typed, word)),
    () => wordsThat((word) => typed.length >= SHORTEST_WITH_TWO_SLIPS && slipsBetween(typed, word, 2) <= 2),
    () => splits(typed, vocabulary, 2),
    () => wordsThat((word) => typed.length >= SHORTEST_UNFINISHED && startsAlike(typed, word)),
  ];
  for (const way of ways) {
    const guesses = [...new Set(way())];
    if (guesses.length) return guesses.slice(0, MOST_GUESSES);
  }
  return [];
}

/**
 * Return how many letters must be added, dropped, changed or swapped to turn one word into another.
 * Past `most`, the answer is only some larger number.
 * @param {string} a
 * @param {string} b
 * @param {number} most
 * @returns {number}
 */
function slipsBetween(a, b, most) {
  if (Math.abs(a.length - b.length) > most) return most + 1;
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  if (at === a.length || at === b.length) return Math.abs(a.length - b.length);
  if (most === 0) return 1;
  /** @param {number} fromA @param {number} fromB */
  const after = (fromA, fromB) => slipsBetween(a.slice(at + fromA), b.slice(at + fromB), most - 1);
  const isSwap = a[at] === b[at + 1] && a[at + 1] === b[at];
  return 1 + Math.min(after(1, 1), after(1, 0), after(0, 1), isSwap ? after(2, 2) : most);
}

/**
 * Return a number under 1 that is higher for the usual slips, which keep a word's letters and its start.
 * @param {string} typed
 * @param {string} meant
 */
function likelihood(typed, meant) {
  const hasSameLetters = [...new Set(typed)].sort().join() === [...new Set(meant)].sort().join();
  return (hasSameLetters ? 0.5 : 0) + (typed[0] === meant[0] ? 0.25 : 0);
}

/**
 * Return the ways in which a word is two words of the book.
 * @param {string} typed
 * @param {[string, string][]} vocabulary
 * @param {number} shortest The fewest letters of each.
 */
function splits(typed, vocabulary, shortest) {
  const parts = vocabulary.filter(([plain]) => plain.length >= shortest && typed.includes(plain));
  const spelled = new Map(parts);
  return parts
    .filter(([first]) => typed.startsWith(first) && spelled.has(typed.slice(first.length)))
    .map(([first, firstSpelled]) => `${firstSpelled} ${spelled.get(typed.slice(first.length))}`);
}

/** Return whether the reader added an ending to a word. @param {string} typed @param {string} word */
function differInEnding(typed, word) {
  return word.length >= Math.max(4, typed.length - LONGEST_ENDING) && typed.startsWith(word);
}

/** Return whether the reader may be partway through a word. @param {string} typed @param {string} word */
function startsAlike(typed, word) {
  return [-1, 0, 1].some((more) => slipsBetween(typed, word.slice(0, typed.length + more), 1) <= 1);
}

/** @param {string} word */
const digitsOf = (word) => word.replace(/\D/g, "");

/** @param {SearchIndex} index */
async function vocabularyOf(index) {
  if (!vocabularies.has(index)) {
    const words = await index.vocabulary();
    vocabularies.set(index, words.map((word) => [unaccented(word), word]));
  }
  return vocabularies.get(index);
}

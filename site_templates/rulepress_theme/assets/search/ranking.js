/** Finds and scores the passages of one book that hold some words, or that bear them as a name. */

import { holdersOf, stemOf } from "./index.js";
import { mayGoOn, nameOf, namePrefix, partsOf } from "./words.js";

/**
 * @typedef {import("./index.js").SearchIndex} SearchIndex
 * @typedef {import("./index.js").Listing} Listing
 *
 * @typedef {object} Reading One way to understand a query.
 * @property {string[]} words
 * @property {number} share How much its hits count, from 0 to 1.
 * @property {string[]} [capitals] The words that were typed like an abbreviation.
 * @property {string} [correction] What to tell the reader was searched for, if not what they typed.
 *
 * @typedef {object} Hit
 * @property {SearchIndex} index
 * @property {number} number The passage's.
 * @property {number} score
 * @property {"name" | "title" | "text"} foundBy The words are its name, are all in its title, or neither.
 * @property {Set<string>} words The words of the book that matched.
 * @property {string} [correction]
 */

const MOST_WORDS = 12;
const MOST_CHUNKS_FOR_A_WORD = 2;
const SHARE_OF_THE_SAME_STEM = 0.8;
const SHARE_OF_A_LONGER_WORD = 0.6;
const SHORTEST_GUESSED_STEM = 3;
const LIGHTEST_IN_TITLE = 10;
const WORTH_OF_A_NAME = 10_000; // more than any words can score

/**
 * Return the passages that hold every word or are named by them, in no order.
 * @param {SearchIndex} index
 * @param {Reading} reading
 * @returns {Promise<Hit[]>}
 */
export async function hitsFor(index, reading) {
  const parts = [...new Set(reading.words.flatMap(partsOf))].slice(0, MOST_WORDS);
  if (!parts.length) return [];
  const name = nameOf(reading.words);
  const [names, ...matches] = await Promise.all([
    index.listingsOf(namePrefix([...name].length) + name),
    ...parts.map((part) => match(index, part, reading.capitals?.includes(part))),
  ]);
  const named = names.length ? holdersOf(names[0]) : new Map();
  const rare = matches.filter((each) => !each.isCommon);
  const needed = rare.length ? rare : matches;
  const holding = [...(needed[0]?.scores.keys() ?? [])].filter((n) => needed.every((each) => each.scores.has(n)));
  const words = new Set(matches.flatMap((each) => each.words));
  const isGuess = matches.some((each) => each.guess);
  const guess = isGuess ? matches.map((each, at) => each.guess ?? parts[at]).join(" ") : undefined;
  /** @param {number} number */
  const isInTitle = (number) => !isGuess && matches.every((each) => each.titles.has(number));
  return [...new Set([...named.keys(), ...holding])].map((number) => {
    const ofWords = matches.reduce((sum, each) => sum + (each.scores.get(number) ?? 0), 0) / matches.length;
    const score = reading.share * (ofWords + scoreOfName(named.get(number) ?? 0));
    const foundBy = named.has(number) ? "name" : isInTitle(number) ? "title" : "text";
    return { index, number, score, foundBy, words, correction: reading.correction ?? guess };
  });
}

/** @param {number} weight That of a name in the index, which is highest for an entry's own page. */
export const scoreOfName = (weight) => weight * WORTH_OF_A_NAME;

/**
 * Return whether the book has this word, another form of it, or a word that starts with it.
 * @param {SearchIndex} index
 * @param {string} word
 */
export const knows = async (index, word) => (await listingsFor(index, word)).size > 0;

/**
 * Score the passages that hold a word in some form. A rare word counts for more.
 * If the book has only other forms of it, the `guess` is the commonest of those.
 * @param {SearchIndex} index
 * @param {string} word
 * @param {boolean} [isInCapitals]
 */
async function match(index, word, isInCapitals) {
  const found = [...(await listingsFor(index, word, isInCapitals))].map(([listing, share]) => ({
    word: listing[0],
    holders: holdersOf(listing),
    share,
  }));
  const commonest = Math.max(1, ...found.map((each) => each.holders.size));
  const rarity = Math.log(1 + index.summary.count / commonest);
  /** @type {Map<number, number>} */
  const scores = new Map();
  const titles = new Set();
  for (const { holders, share } of found) {
    for (const [number, weight] of holders) {
      scores.set(number, Math.max(scores.get(number) ?? 0, weight * share * rarity));
      if (weight >= LIGHTEST_IN_TITLE) titles.add(number);
    }
  }
  const words = found.map((each) => each.word);
  const isInBook = words.some((each) => each.startsWith(word));
  const guess = isInBook ? undefined : found.find((each) => each.holders.size === commonest)?.word;
  return { words, scores, titles, guess, isCommon: commonest >= index.summary.most };
}

/**
 * Return the listings that a word matches, with how much each counts.
 * @param {SearchIndex} index
 * @param {string} word
 * @param {boolean} [isInCapitals]
 * @returns {Promise<Map<Listing, number>>}
 */
async function listingsFor(index, word, isInCapitals) {
  const [exact, longer] = await Promise.all([
    index.listingsOf(word),
    mayGoOn(word) ? index.startingWith(word, MOST_CHUNKS_FOR_A_WORD) : [],
  ]);
  const isExplained = index.summary.abbreviations.some(([short]) => short === word);
  const isAbbreviation = isExplained || (isInCapitals && exact.length > 0); // so `AC` is no "Acolyte"
  const stems = exact.length ? exact.map(stemOf) : guessedStems(index, word);
  const related = mayGoOn(word) ? await Promise.all(stems.map((stem) => withStem(index, stem))) : [];
  /** @param {Listing[]} listings @param {number} share @returns {[Listing, number][]} */
  const counting = (listings, share) => listings.map((listing) => [listing, share]);
  return new Map([
    ...counting(isAbbreviation ? [] : longer, SHARE_OF_A_LONGER_WORD),
    ...counting(related.flat(), SHARE_OF_THE_SAME_STEM),
    ...counting(exact, 1),
  ]);
}

/**
 * Return what the stem may be of a word that the book lacks, by the endings of those that it has.
 * @param {SearchIndex} index
 * @param {string} word
 */
function guessedStems(index, word) {
  const fitting = index.summary.endings.filter(([ending]) => word.endsWith(ending));
  const stems = fitting.map(([ending, replacement]) => word.slice(0, word.length - ending.length) + replacement);
  return [...new Set([word, ...stems])].filter((stem) => stem.length >= SHORTEST_GUESSED_STEM);
}

/**
 * @param {SearchIndex} index
 * @param {string} stem
 */
async function withStem(index, stem) {
  const start = stem.length > 3 ? stem.slice(0, -1) : stem; // the stem of "city" is "citi"
  return (await index.startingWith(start, MOST_CHUNKS_FOR_A_WORD)).filter((each) => stemOf(each) === stem);
}

/** Searches the edition's index, fetching only the chunks that a query needs. */

import { mayGoOn, wordsIn } from "./words.js";

/**
 * @typedef {{count: number, most: number, words: string[], entries: number[]}} Index
 * @typedef {[word: string, holders: number, packed: number[]]} Word
 * @typedef {{address: URL, title: string, trail: string, text: string}} SearchEntry
 */

const EDITION = new URL("../../", import.meta.url);
const MOST_WORDS = 8;
const MOST_CHUNKS_FOR_A_WORD = 2;
const SHARE_OF_A_LONGER_WORD = 0.6;

/** @type {Map<string, Promise<any>>} */
const loaded = new Map();

/** @param {string} name */
function load(name) {
  if (!loaded.has(name)) {
    const answer = fetch(new URL(`search/${name}.json`, EDITION)).then((each) => each.json());
    answer.catch(() => loaded.delete(name)); // reception may be back for the next key
    loaded.set(name, answer);
  }
  return loaded.get(name);
}

/**
 * Return the numbers of the entries that hold every word, best first, and the words that matched.
 * @param {string} query
 * @returns {Promise<{numbers: number[], stems: string[]}>}
 */
export async function search(query) {
  /** @type {Index} */
  const index = await load("index");
  const words = [...new Set(wordsIn(query))].slice(0, MOST_WORDS);
  const matches = await Promise.all(words.map((word) => match(index, word)));
  const rare = matches.filter((each) => !each.isCommon);
  const needed = rare.length ? rare : matches;
  /** @param {number} number */
  const score = (number) => matches.reduce((sum, each) => sum + (each.scores.get(number) ?? 0), 0);
  const ranked = [...(needed[0]?.scores.keys() ?? [])]
    .filter((number) => needed.every((each) => each.scores.has(number)))
    .map((number) => [number, score(number)])
    .sort((a, b) => b[1] - a[1] || a[0] - b[0]);
  return { numbers: ranked.map(([number]) => number), stems: matches.map((each) => each.stem) };
}

/**
 * @param {number} number
 * @returns {Promise<SearchEntry>}
 */
export async function entry(number) {
  /** @type {Index} */
  const index = await load("index");
  const chunk = index.entries.findLastIndex((start) => start <= number);
  const [address, title, trail, text] = (await load(`entries-${chunk}`))[number - index.entries[chunk]];
  return { address: new URL(`./${address}`, EDITION), title, trail, text };
}

/**
 * Score the entries that hold a word. One that none holds is tried without its ending,
 * so that "torches" finds "torch".
 * @param {Index} index
 * @param {string} word
 */
async function match(index, word) {
  let stem = word;
  let found = await startingWith(index, stem);
  while (!found.length && mayGoOn(word) && stem.length > Math.max(3, word.length - 3)) {
    stem = stem.slice(0, -1);
    found = await startingWith(index, stem);
  }
  /** @type {Map<number, number>} */
  const scores = new Map();
  const holders = Math.max(...found.map((each) => each[1]));
  const rarity = Math.log(1 + index.count / holders);
  for (const [text, , packed] of found) {
    const worth = rarity * (text === stem ? 1 : SHARE_OF_A_LONGER_WORD);
    for (let at = 0, number = 0; at < packed.length; at += 2) {
      number += packed[at];
      scores.set(number, Math.max(scores.get(number) ?? 0, packed[at + 1] * worth));
    }
  }
  return { stem, scores, isCommon: holders > index.most };
}

/**
 * @param {Index} index
 * @param {string} stem
 * @returns {Promise<Word[]>}
 */
async function startingWith(index, stem) {
  /** @param {string} word */
  const fits = (word) => word === stem || (mayGoOn(stem) && word.startsWith(stem));
  const first = Math.max(0, index.words.findLastIndex((start) => start <= stem));
  const chunks = [...index.words.keys()]
    .filter((at) => at === first || (at > first && fits(index.words[at])))
    .slice(0, MOST_CHUNKS_FOR_A_WORD);
  const words = await Promise.all(chunks.map((at) => load(`words-${at}`)));
  return words.flat().filter(([word]) => fits(word));
}

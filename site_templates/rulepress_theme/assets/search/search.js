/** Answers a query from one book or several: as it was typed, or else as it was probably meant. */

import { hitsFor, knows } from "./ranking.js";
import { guessesFor, hitsWithSimilarName } from "./slips.js";
import { nameOf, partsOf, wordsIn } from "./words.js";

/**
 * @typedef {import("./index.js").SearchIndex} SearchIndex
 * @typedef {import("./ranking.js").Hit} Hit
 * @typedef {import("./ranking.js").Reading} Reading
 * @typedef {{hits: Hit[], correction?: string}} Answer The hits are in order, best first.
 */

const MOST_WORDS = 24;
const MOST_READINGS = 12;
const MOST_QUOTED = 3; // of the best passages, which are read to see whether the book says just that
const SHARE_OF_AN_ABBREVIATION = 0.95;
const SHARE_OF_JOINED_WORDS = 0.9;
const SHARE_OF_THE_NEXT_GUESS = 0.7;
const SHORTEST_DOUBTED = 5; // letters of a word that the book has, and that may still be a slip

/**
 * @param {SearchIndex[]} indexes
 * @param {string} query
 * @returns {Promise<Answer>}
 */
export async function search(indexes, query) {
  const words = wordsIn(query).slice(0, MOST_WORDS);
  if (!words.length) return { hits: [] };
  const capitals = query.split(/\s+/).filter((word) => /^\p{Lu}{2,3}$/u.test(word)).flatMap(wordsIn);
  const hits = merged(
    await Promise.all([
      ranked(indexes, [{ words, share: 1, capitals }, ...withAbbreviations(indexes, words)]),
      withJoinedWords(indexes, words).then((readings) => ranked(indexes, readings)),
    ]),
  );
  const [best] = hits;
  if (best?.foundBy === "name") {
    const title = wordsIn((await passageOf(best)).title).map((word) => nameOf([word]));
    const isSpacedOtherwise = nameOf(title) === nameOf(words) && title.length !== words.length;
    if (isSpacedOtherwise) return correctedTo(best, indexes, hits);
  } else if (best?.foundBy !== "title" && !(await quotes(hits, words))) {
    const makesSense = hits.length > MOST_QUOTED && !best.correction;
    const start = makesSense ? words[0][0] : "";
    const similar = merged(await Promise.all(indexes.map((index) => hitsWithSimilarName(index, nameOf(words), start))));
    if (similar.length) return correctedTo(similar[0], indexes, [...similar, ...hits]);
  }
  return best ? { hits, correction: best.correction } : guessed(indexes, words);
}

/** @param {Hit} hit */
export const passageOf = (hit) => hit.index.passage(hit.number);

/**
 * Return the query with the books' abbreviations written out or put in.
 * @param {SearchIndex[]} indexes
 * @param {string[]} words
 * @returns {Reading[]}
 */
function withAbbreviations(indexes, words) {
  const typed = ` ${words.join(" ")} `;
  const others = indexes
    .flatMap((index) => index.summary.abbreviations)
    .flatMap(([short, spelled]) => {
      const long = wordsIn(spelled).join(" ");
      return [[short, long], [`${short}s`, long], [long, short]];
    })
    .filter(([from]) => typed.includes(` ${from} `))
    .map(([from, to]) => typed.replace(` ${from} `, ` ${to} `));
  return [...new Set(others)].map((each) => ({ words: wordsIn(each), share: SHARE_OF_AN_ABBREVIATION }));
}

/**
 * Return the query with each pair of neighbours joined that a book writes as one word.
 * @param {SearchIndex[]} indexes
 * @param {string[]} words
 * @returns {Promise<Reading[]>}
 */
async function withJoinedWords(indexes, words) {
  const readings = words.slice(1).map(async (second, at) => {
    const word = nameOf([words[at], second]);
    if (/[0-9]$/.test(words[at])) return []; // `1 2` is not 12
    const listings = await Promise.all(indexes.map((index) => index.listingsOf(word)));
    const joined = [...words.slice(0, at), word, ...words.slice(at + 2)];
    return listings.flat().length ? [{ words: joined, share: SHARE_OF_JOINED_WORDS, correction: joined.join(" ") }] : [];
  });
  return (await Promise.all(readings)).flat();
}

/**
 * Return whether one of the best passages has these very words, so that they are no slip.
 * @param {Hit[]} hits
 * @param {string[]} words
 */
async function quotes(hits, words) {
  const passages = await Promise.all(hits.slice(0, MOST_QUOTED).map(passageOf));
  const phrase = ` ${words.join(" ")} `;
  return passages.some(({ title, text }) => ` ${wordsIn(`${title} ${text}`).join(" ")} `.includes(phrase));
}

/**
 * Return the answer for a passage's title, as if the reader had typed that, with these hits too.
 * @param {Hit} named
 * @param {SearchIndex[]} indexes
 * @param {Hit[]} hits
 * @returns {Promise<Answer>}
 */
async function correctedTo(named, indexes, hits) {
  const correction = (await passageOf(named)).title.split(" › ").at(-1);
  const more = await ranked(indexes, [{ words: wordsIn(correction), share: SHARE_OF_THE_NEXT_GUESS }]);
  const words = new Set([...named.words, ...(more[0]?.words ?? [])]);
  return { hits: merged([hits.map((hit) => (hit.foundBy === "name" ? { ...hit, words } : hit)), more]), correction };
}

/**
 * Return the answer for the best correction, word by word, of a query that found nothing.
 * @param {SearchIndex[]} indexes
 * @param {string[]} typed
 * @returns {Promise<Answer>}
 */
async function guessed(indexes, typed) {
  const words = typed.flatMap(partsOf);
  /** @param {string} word */
  const isKnown = async (word) => (await Promise.all(indexes.map((index) => knows(index, word)))).includes(true);
  const known = await Promise.all(words.map(isKnown));
  const isAllKnown = !known.includes(false);
  const isDoubted = words.map((word, at) => (isAllKnown ? word.length >= SHORTEST_DOUBTED : !known[at]));
  const guesses = await Promise.all(words.map((word, at) => (isDoubted[at] ? guessesFor(indexes, word) : [word])));
  const corrections = isAllKnown ? withOneChanged(words, guesses) : combinations(guesses);
  const hits = await ranked(
    indexes,
    corrections.map(({ text, doubt }) => ({
      words: wordsIn(text),
      share: SHARE_OF_THE_NEXT_GUESS ** doubt,
      correction: text,
    })),
  );
  const correction = hits[0]?.correction;
  if (!correction) return { hits };
  const meant = wordsIn(correction);
  return { hits: await ranked(indexes, [{ words: meant, share: 1 }, ...withAbbreviations(indexes, meant)]), correction };
}

/**
 * Return each way to replace one word by a guess. Its `doubt` is the guess's place among its rivals.
 * @param {string[]} words
 * @param {string[][]} guesses For each word.
 */
function withOneChanged(words, guesses) {
  return guesses.flatMap((own, at) =>
    own
      .filter((guess) => guess !== words[at])
      .map((guess, doubt) => ({ text: words.map((word, other) => (other === at ? guess : word)).join(" "), doubt })),
  );
}

/**
 * Return the likeliest ways to pick one guess for each word. A word that has none is left out.
 * @param {string[][]} guesses
 */
function combinations(guesses) {
  let picks = [{ text: "", doubt: 0 }];
  for (const own of guesses.filter((each) => each.length)) {
    picks = picks
      .flatMap(({ text, doubt }) => own.map((guess, at) => ({ text: `${text} ${guess}`.trim(), doubt: doubt + at })))
      .sort((a, b) => a.doubt - b.doubt)
      .slice(0, MOST_READINGS);
  }
  return picks;
}

/**
 * @param {SearchIndex[]} indexes
 * @param {Reading[]} readings
 */
async function ranked(indexes, readings) {
  const asked = readings.slice(0, MOST_READINGS).flatMap((each) => indexes.map((index) => hitsFor(index, each)));
  return merged(await Promise.all(asked));
}

/**
 * Return the hits best first, with only the best for each passage.
 * @param {Hit[][]} lists
 */
function merged(lists) {
  /** @type {Map<SearchIndex, Set<number>>} */
  const seen = new Map();
  const hits = lists.flat().sort((a, b) => b.score - a.score || a.number - b.number);
  return hits.filter(({ index, number }) => {
    const numbers = seen.get(index) ?? seen.set(index, new Set()).get(index);
    return !numbers.has(number) && numbers.add(number);
  });
}

/** Marks the words that matched in a result, and picks the part of its text to show. */

import { element } from "../reader/elements.js";
import { PRINTED_WORD, spellingsOf, wordsIn } from "./words.js";

/** @typedef {{start: number, end: number, word: string}} Match */

const LENGTH = 150; // characters
const BEFORE = 30;
const MOST_MARKS = 10; // that are weighed in one stretch

/**
 * Return a text with a `mark` round each of these words.
 * @param {string} text
 * @param {Set<string>} words
 * @returns {(Node | string)[]}
 */
export function marked(text, words) {
  const pieces = [];
  let done = 0;
  for (const { start, end } of matchesIn(text, words)) {
    pieces.push(text.slice(done, start), element("mark", {}, text.slice(start, end)));
    done = end;
  }
  return [...pieces, text.slice(done)];
}

/**
 * Return the stretch of a text that has the most of these words. One that it seldom has counts most.
 * @param {string} text
 * @param {Set<string>} words
 */
export function snippetOf(text, words) {
  if (text.length <= LENGTH) return text;
  const matches = matchesIn(text, words);
  /** @type {Map<string, number>} */
  const times = new Map();
  for (const { word } of matches) times.set(word, (times.get(word) ?? 0) + 1);
  const worths = matches.map(({ start }, at) => {
    const near = matches.slice(at, at + MOST_MARKS).filter(({ end }) => end <= start + LENGTH - BEFORE);
    return [...new Set(near.map(({ word }) => word))].reduce((sum, word) => sum + 1 / times.get(word), 0);
  });
  const first = matches[worths.indexOf(Math.max(...worths))];
  const start = first?.end > LENGTH - BEFORE ? Math.max(0, first.start - BEFORE) : 0;
  let snippet = text.slice(start, start + LENGTH);
  if (start > 0) snippet = `… ${snippet.replace(/^\S{0,20} /, "")}`;
  if (start + LENGTH < text.length) snippet = `${snippet.replace(/ \S{0,20}$/, "")} …`;
  return snippet;
}

/**
 * @param {string} text
 * @param {Set<string>} words
 * @returns {Match[]}
 */
function matchesIn(text, words) {
  return [...text.matchAll(PRINTED_WORD)].flatMap(({ 0: printed, index: start }) => {
    const spellings = /^[a-z]+$/i.test(printed) ? [printed.toLowerCase()] : wordsIn(printed).flatMap(spellingsOf);
    const word = spellings.find((each) => words.has(each));
    return word ? [{ start, end: start + printed.length, word }] : [];
  });
}

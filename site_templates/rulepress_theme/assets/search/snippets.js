/** Marks the words that matched in a result, and picks the part of its text to show. */

import { element } from "../reader/elements.js";
import { PRINTED_WORD, spellingsOf, wordsIn } from "./words.js";

/** @typedef {{start: number, end: number, word: string}} Match */

const LENGTH = 150; // characters
const BEFORE = 30;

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
 * Return the first stretch of a text that has the most of these words, cut between words.
 * @param {string} text
 * @param {Set<string>} words
 */
export function snippetOf(text, words) {
  if (text.length <= LENGTH) return text;
  const matches = matchesIn(text, words);
  const variety = matches.map(({ start }) => {
    const near = matches.filter((each) => each.start >= start && each.end <= start + LENGTH - BEFORE);
    return new Set(near.map((each) => each.word)).size;
  });
  const first = matches[variety.indexOf(Math.max(...variety))];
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

/** Translates the texts that formulas give, as they are shown. model/lexicon.py does the same. */

/** @typedef {[original: string[], translated: (string | number)[]]} Sentence */

const DICE = /(^|[^\p{L}\p{N}_])(?:\d*d(?:\d+|%|f)(?:[a-z]{1,2}\d+)*|x\d+|\d+x)(?![\p{L}\p{N}_])/giu;
const PIECE = /[\p{L}\p{N}_]+|[^]/gu;
const MOST_PIECES = 24; // of one text among several that a formula has joined
const LONGEST_COMPOUND = 40; // letters

/** @type {Map<string, string>} */
let words = new Map();
/** @type {Map<string, string>} */
let byLowerCase = new Map();
/** @type {Sentence[]} */
let sentences = [];

/** @param {{words: [string, string][], sentences: Sentence[]}} lexicon */
export function learn(lexicon) {
  words = new Map(lexicon.words);
  byLowerCase = new Map(lexicon.words.map(([original, each]) => [original.toLowerCase(), each]));
  sentences = lexicon.sentences;
}

/** Return the text's translation, or else the text. @param {string} text @returns {string} */
export function translated(text) {
  const found = lookUp(text);
  if (found) return found;
  for (const [original, parts] of sentences) {
    const values = valuesIn(text, original);
    if (values) return parts.map((part) => (typeof part === "string" ? part : translated(values[part]))).join("");
  }
  return (words.size && joined(text)) || text;
}

/** Return the translation of just this text, whose case a formula may have changed. @param {string} text */
function lookUp(text) {
  const found = words.get(text) ?? byLowerCase.get(text.toLowerCase());
  if (!found || words.has(text) || text === text.toLowerCase()) return found;
  if (text.length > 1 && text === text.toUpperCase()) return found.toUpperCase();
  return /^\p{Lu}/u.test(text) ? found.replace(/^./u, (first) => first.toUpperCase()) : found;
}

/** Return the values that stand between these words in `text`. @param {string} text @param {string[]} original */
function valuesIn(text, [first, ...rest]) {
  const last = rest.pop();
  const end = text.length - last.length;
  let at = first.length;
  if (at > end || !text.startsWith(first) || !text.endsWith(last)) return undefined;
  const values = [];
  for (const between of rest) {
    const found = text.indexOf(between, at);
    if (found < 0 || found + between.length > end) return undefined;
    values.push(text.slice(at, found));
    at = found + between.length;
  }
  return [...values, text.slice(at, end)];
}

/** Return the translation of known texts that only numbers and punctuation part. @param {string} text */
function joined(text) {
  const pieces = text.match(PIECE) ?? [];
  let shown = "";
  for (let at = 0; at < pieces.length; ) {
    let end = Math.min(pieces.length, at + MOST_PIECES);
    while (end > at && !lookUp(pieces.slice(at, end).join(""))) end -= 1;
    const isWord = /\p{L}/u.test(pieces[at].replace(DICE, "$1"));
    const found = end > at ? lookUp(pieces.slice(at, end).join("")) : isWord ? compound(pieces[at]) : pieces[at];
    if (!found) return undefined;
    shown += found;
    at = Math.max(end, at + 1);
  }
  return shown;
}

/** Return the translation of a word made of a few known texts. @param {string} word @returns {string | undefined} */
function compound(word, parts = 3) {
  for (let at = word.length - 1; at > 0 && word.length <= LONGEST_COMPOUND; at -= 1) {
    const [head, rest] = [lookUp(word.slice(0, at)), word.slice(at)];
    const tail = head && (lookUp(rest) || (parts > 2 && compound(rest, parts - 1)));
    if (tail) return head + (rest === rest.toLowerCase() ? tail.toLowerCase() : tail);
  }
  return undefined;
}

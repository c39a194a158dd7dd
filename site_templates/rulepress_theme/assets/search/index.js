/** Reads an edition's index (site/search/index.py), fetching only the chunks that are asked for. */

/**
 * @typedef {object} Summary What index.json holds.
 * @property {number} count Of passages.
 * @property {number} most The number of passages that are kept for a very common word.
 * @property {string[]} words The first word of each chunk of words.
 * @property {number[]} passages The number of the first passage of each chunk of passages.
 * @property {[ending: string, replacement: string][]} endings What stemming usually changes.
 * @property {[short: string, long: string][]} abbreviations
 *
 * @typedef {[word: string, holders: number[], stem?: string | number]} Listing
 * @typedef {{address: URL, title: string, trail: string, text: string, kind: string, book: string}} Passage
 */

const USUAL_WEIGHT = 2;
const PATIENCE = 15_000; // milliseconds, after which a request counts as failed

export class SearchIndex {
  /** @type {Summary} It is there once `open` has finished. */
  summary;

  /**
   * @param {URL} edition The edition's folder.
   * @param {string} book Its title, where results of several books are shown together.
   */
  constructor(edition, book) {
    this.edition = edition;
    this.book = book;
    /** @type {Map<string, Promise<any>>} */
    this.files = new Map();
  }

  async open() {
    this.summary = await this.load("index");
    if (!this.summary.passages) throw new Error(`${this.edition} was built by an older Rulepress`);
    return this;
  }

  /**
   * Return the listings of exactly this word. Words that differ only in accents have one each.
   * @param {string} word
   */
  async listingsOf(word) {
    return this.listings(word, (each) => each === word, Infinity);
  }

  /**
   * @param {string} start
   * @param {number} mostChunks
   */
  async startingWith(start, mostChunks) {
    return this.listings(start, (each) => each.startsWith(start), mostChunks);
  }

  /**
   * @param {number} number
   * @returns {Promise<Passage>}
   */
  async passage(number) {
    const starts = this.summary.passages;
    const chunk = starts.findLastIndex((start) => start <= number);
    const upToIt = (await this.load(`passages-${chunk}`)).slice(0, number - starts[chunk] + 1);
    const [title, text, end, trail, start, kind] = Object.assign([], ...upToIt); // each lists only what changes
    return { address: new URL(`./${start}${end}`, this.edition), title, trail, text, kind, book: this.book };
  }

  /**
   * Return the book's words as it spells them, commonest first.
   * @returns {Promise<string[]>}
   */
  async vocabulary() {
    return (await this.load("vocabulary")).split(" ");
  }

  /**
   * Return the listings that fit, which stand together from the word `from` on.
   * @param {string} from
   * @param {(word: string) => boolean} fits
   * @param {number} mostChunks
   * @returns {Promise<Listing[]>}
   */
  async listings(from, fits, mostChunks) {
    const starts = this.summary.words;
    const first = Math.max(0, starts.findLastIndex((start) => start < from));
    const chunks = [...starts.keys()].filter((at) => at === first || (at > first && fits(starts[at])));
    const loaded = await Promise.all(chunks.slice(0, mostChunks).map((at) => this.load(`words-${at}`)));
    return loaded.flatMap((chunk) => chunk.filter(([word]) => fits(word)));
  }

  /** @param {string} name */
  load(name) {
    if (!this.files.has(name)) {
      const answer = fetchJson(new URL(`search/${name}.json`, this.edition));
      answer.catch(() => this.files.delete(name)); // reception may be back for the next key
      this.files.set(name, answer);
    }
    return this.files.get(name);
  }
}

/**
 * Return a word's weight in each passage that holds it, by the passage's number.
 * @param {Listing} listing
 */
export function holdersOf([, packed]) {
  /** @type {Map<number, number>} */
  const weights = new Map();
  let number = 0;
  for (const step of packed) {
    if (step < 0) weights.set(number, -step);
    else weights.set((number += step), USUAL_WEIGHT);
  }
  return weights;
}

/**
 * Return a word's stem, which the index may give as a number of its letters.
 * @param {Listing} listing
 */
export const stemOf = ([word, , stem = word]) => (typeof stem === "number" ? word.slice(0, stem) : stem);

/** @param {URL} address */
async function fetchJson(address) {
  const request = new AbortController();
  const timer = setTimeout(() => request.abort(), PATIENCE);
  try {
    return await (await fetch(address, { signal: request.signal })).json();
  } finally {
    clearTimeout(timer);
  }
}

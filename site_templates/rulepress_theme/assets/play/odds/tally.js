/** Adds up what a rule's runs gave, by no more than a roll of it would show. */

import { rt } from "../rules.js";
import { NONE_SIGN, descriptionOf, isRecord, show } from "../values.js";

/** @import { Catalogue } from "../loading.js" */
/** @typedef {{value: any, shown?: string, weight: number}} Count Rows and lists count by how they are `shown`. */

export class Tally {
  /** @type {Map<string, Map<unknown, Count>>} By each field's name. A plain result's is empty. */
  fields = new Map();
  /** @type {{message: string, weight: number} | undefined} The first fault, with the weight of all. */
  failure;
  weight = 0;
  cutOff = 0;
  isEndless = false; // some dice explode
  #catalogue;

  /** @param {Catalogue} catalogue */
  constructor(catalogue) {
    this.#catalogue = catalogue;
  }

  /** @param {any} result @param {number} weight */
  add(result, weight) {
    this.weight += weight;
    if (!isRecord(result)) return this.#count("", result, weight);
    for (const [name, value] of Object.entries(result)) {
      const isFigure = typeof value === "boolean" || rt.isNumber(value);
      if (isFigure || value === null || name === "outcome") this.#count(name, value, weight);
    }
  }

  /** @param {unknown} error @param {number} weight */
  fail(error, weight) {
    if (!(error instanceof Error)) throw error;
    this.failure ??= { message: error.message, weight: 0 };
    this.failure.weight += weight;
  }

  #count(name, value, weight) {
    const isObject = value instanceof Object;
    const shown = isObject && !rt.isNumber(value) ? this.#words(value) : undefined;
    const key = shown ?? (isObject ? String(value) : value);
    const counts = this.fields.get(name) ?? this.fields.set(name, new Map()).get(name);
    const count = counts.get(key) ?? counts.set(key, { value, shown, weight: 0 }).get(key);
    count.weight += weight;
  }

  /** Return a row or a record as its first cell that is not hidden, and all else as it is shown. */
  #words(value) {
    const [column] = descriptionOf(value, this.#catalogue, rt)?.columns ?? [];
    return (column ? show(value[column.name], this.#catalogue, column) : show(value, this.#catalogue)) || NONE_SIGN;
  }
}

/** Keeps a list's filters, words and order in the page's address, so that it can be shared. */

/**
 * @typedef {Record<string, string[]>} Query What a reader asks of a list: the values by column,
 *   with the words as `_q` and the order as `_sort`.
 */

export class ListAddress {
  #prefix;
  #isFirst;
  #names;
  #formerly;

  /**
   * @param {string} id The table's, which its parameters start with unless it is the page's first.
   * @param {boolean} isFirst
   * @param {string[]} filters The names of the columns that it is filtered by.
   * @param {Record<string, string>} [formerly] The name of a column, by each that it once had.
   */
  constructor(id, isFirst, filters, formerly = {}) {
    this.#prefix = `${id}.`;
    this.#isFirst = isFirst;
    this.#names = [...filters, "_q", "_sort"];
    this.#formerly = new Map(Object.entries(formerly));
  }

  /** @returns {Query} */
  read() {
    const parameters = new URLSearchParams(location.search);
    const valuesOf = (name) => this.#spellings(name).flatMap((each) => parameters.getAll(each));
    const query = Object.fromEntries(this.#names.map((name) => [name, [...new Set(valuesOf(name))].filter(Boolean)]));
    const current = (name) => this.#formerly.get(name) ?? name;
    return { ...query, _sort: query._sort.map((order) => order.replace(/[^-].*/, current)) };
  }

  /**
   * Return the page's address with this query, and with what other lists and the search keep in it.
   * @param {Query} query
   */
  with(query) {
    const parameters = new URLSearchParams(location.search);
    for (const name of this.#names) {
      const spellings = this.#spellings(name);
      for (const each of spellings) parameters.delete(each);
      for (const value of query[name] ?? []) parameters.append(spellings[0], value);
    }
    const search = String(parameters).replaceAll("%2F", "/");
    return location.pathname + (search && `?${search}`);
  }

  /** The first table also answers to its id, so that a link can outlive a change of order. */
  #spellings(name) {
    const names = [name, ...[...this.#formerly.keys()].filter((old) => this.#formerly.get(old) === name)];
    return names.flatMap((each) => (this.#isFirst ? [each, this.#prefix + each] : [this.#prefix + each]));
  }
}

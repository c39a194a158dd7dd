/** What the browser keeps between visits, though it may refuse to, or hold something else. */

/**
 * Return what `read` makes of the stored value, or null if there is none that it can read.
 * @template T @param {string} key @param {(value: any) => T} read @returns {T | null}
 */
export function stored(key, read) {
  try {
    return read(JSON.parse(localStorage.getItem(key)));
  } catch {
    return null;
  }
}

/** Return whether the browser stored the value. @param {string} key @param {unknown} value */
export function store(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** Small helpers for making and reading elements, which all the theme's scripts share. */

/**
 * Return a new element. A child that is a string becomes text, never markup.
 * @param {string} tag
 * @param {Record<string, string>} [attributes]
 * @param {...(Node | string)} children
 * @returns {HTMLElement}
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/**
 * Return a button that does `act`, and submits no form.
 * @param {Record<string, string>} attributes @param {() => void} act @param {...(Node | string)} children
 */
export function button(attributes, act, ...children) {
  const made = element("button", { type: "button", ...attributes }, ...children);
  made.addEventListener("click", act);
  return made;
}

/**
 * Return the id that an address points at, or nothing.
 * @param {{hash: string}} address
 */
export function anchorOf({ hash }) {
  try {
    return decodeURIComponent(hash.slice(1));
  } catch {
    return hash.slice(1);
  }
}

/**
 * Return the cell that heads each column, which may stand under a line of groups.
 * @param {HTMLTableElement} table
 */
export function columnHeadings(table) {
  return [...(table.tHead?.querySelector("tr:not(.rp-column-groups)")?.cells ?? [])];
}

/**
 * Return a heading's words after those of its group, if it has one.
 * @param {HTMLElement | undefined} heading
 * @param {string} words
 */
export function withGroup(heading, words) {
  return heading?.dataset.group ? `${heading.dataset.group}: ${words}` : words;
}

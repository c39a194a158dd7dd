/** Builds a card's elements anew from its HTML, so that nothing in a book can run. */

import { element } from "../../../reader/elements.js";
import { EDITION } from "../../loading.js";

/** @typedef {{tags: string[], attributes: Record<string, string[]>, styles: string[]}} Allowed */

const HOLES = /\ufdd0(\d+)\ufdd1/g;
const TAG = /<(?=\/?([a-z][a-z\d-]*))/gi;
const SAFE_SCHEMES = ["http:", "https:", "mailto:", "tel:"];

/**
 * Return the nodes of the HTML, with only what the build's own sanitiser allows.
 * @param {string} html
 * @param {Allowed} allowed
 * @param {Node[]} values what fills each numbered hole
 */
export function cleaned(html, allowed, values) {
  /** @param {Node} node @returns {(Node | string)[]} */
  function copied(node) {
    if (node instanceof Text)
      return node.data.split(HOLES).map((part, at) => (at % 2 ? (values[part] ?? "") : part));
    if (!(node instanceof HTMLElement) || !allowed.tags.includes(node.localName)) return [];
    const copy = element(node.localName, {}, ...[...node.childNodes].flatMap(copied));
    for (const name of [
      ...allowed.attributes["*"],
      ...(allowed.attributes[node.localName] ?? []),
    ]) {
      const value = node
        .getAttribute(name)
        ?.replace(HOLES, (_, at) => values[at]?.textContent ?? "");
      const safe = value === undefined ? undefined : safeValue(name, value);
      if (safe !== undefined) copy.setAttribute(name, safe);
    }
    for (const name of allowed.styles.filter((name) => node.style.getPropertyValue(name))) {
      copy.style.setProperty(name, node.style.getPropertyValue(name));
    }
    return [copy];
  }

  // A forbidden tag is shown as text, so that `<your name>` loses no words.
  const innerHTML = html.replace(TAG, (_, name) =>
    allowed.tags.includes(name.toLowerCase()) ? "<" : "&lt;",
  );
  const { content } = Object.assign(element("template"), { innerHTML }); // where nothing loads or runs
  return [...content.childNodes].flatMap(copied);
}

/** Return what an attribute may hold, if anything. A card may be shown twice, so it has no ids. */
function safeValue(name, value) {
  if (["id", "name", "style"].includes(name)) return undefined;
  if (name === "class") return value.replace(/\bmermaid\b/g, "");
  if (!["href", "src"].includes(name)) return value;
  try {
    const address = new URL(value, EDITION);
    return [...SAFE_SCHEMES, EDITION.protocol].includes(address.protocol)
      ? address.href
      : undefined;
  } catch {
    return undefined;
  }
}

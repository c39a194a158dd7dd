/** Tells an old edition's page of the versions that came after it was built. */

import { label } from "../labels.js";
import { element } from "../reader/elements.js";

/**
 * @typedef {object} Version As site/errata/history.py writes it.
 * @property {string} name
 * @property {string[]} marks The labels that follow its name.
 * @property {Record<string, {address: string, is_missing: boolean, anchors: object}>} pages Those that moved.
 */

/**
 * Put the newer versions in the menu and the notice. Offline, their links to `latest` stay.
 * @param {HTMLElement} menu
 * @param {string} top The address of this edition.
 */
export async function addNewerVersions(menu, top) {
  const { newer, page } = menu.dataset;
  /** @type {Version[]} */
  const versions = await fetch(`${top}/../${newer}`).then((file) => file.json()).catch(() => []);
  if (!versions.length) return;
  const placeIn = ({ name, pages }) => pages[page] ?? { address: `${name}/${page}`, anchors: {} };
  const linkTo = (version, ...words) => {
    const { address, anchors } = placeIn(version);
    return element("a", { href: `${top}/../${address}`, "data-anchors": JSON.stringify(anchors) }, ...words);
  };
  const itemOf = (version) => {
    const notes = version.marks.map((mark) => label(mark));
    if (placeIn(version).is_missing) notes.push(`(${label("page_missing_short")})`);
    const name = version.name === "draft" ? label("draft") : version.name;
    return element("li", {}, linkTo(version, name, ...notes.flatMap((note) => [" ", element("small", {}, note)])));
  };
  for (const item of menu.querySelectorAll("[data-stand-in]")) item.remove();
  menu.querySelector("ul").prepend(...versions.map(itemOf));
  const latest = versions.find(({ marks }) => marks.includes("latest"));
  const words = label("notice_latest", { version: latest.name });
  document.querySelector(".rp-notice a[data-anchors]")?.replaceWith(linkTo(latest, words));
}

/** A rolled card as a short code, from which any device can roll the same one. */

import { EDITION } from "../loading.js";

/**
 * @typedef {object} Shared
 * @property {string} stamp of the rules that it was rolled by
 * @property {Record<string, unknown>} given
 * @property {import("./rolling.js").Script} script
 * @property {string} printed the checksum of the values that it showed
 */

const OPENING = "#card=";
const LINKED = /^#card(?:=|%3D)(.*?)(?:\.([^.]*\.[^.]*)\.?)?$/i; // perhaps with a sentence's full stop

/** @param {Shared} shared */
export function encode({ stamp, given, script, printed }) {
  const exact = (_, each) => (typeof each === "bigint" ? { "#": String(each) } : each);
  const bytes = new TextEncoder().encode(
    JSON.stringify([stamp, printed, given, script.faces, script.rows], exact),
  );
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const body = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return `${body}.${checksum(body)}`; // a chat would leave any other last sign out of the link
}

/** Return what a code holds, or throw if it was cut short or changed. @param {string} code @returns {Shared} */
export function decode(code) {
  const [body, check] = code.split(".");
  if (check !== checksum(body)) throw new Error("the code is damaged");
  const letters = atob(body.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = Uint8Array.from(letters, (each) => each.charCodeAt(0));
  const exact = (_, each) => (each?.["#"] ? BigInt(each["#"]) : each);
  const [stamp, printed, given, faces, rows] = JSON.parse(new TextDecoder().decode(bytes), exact);
  return { stamp, printed, given, script: { faces, rows } };
}

/** Return this page's address, from its edition's first page. */
export function thisPage() {
  return location.pathname.slice(EDITION.pathname.length);
}

/**
 * Return the link to a card. It names its edition, since `latest` will one day be another.
 * @param {string} id @param {{edition: string, page: string}} place @param {string} code
 */
export function linkTo(id, { edition, page }, code) {
  const folder = new URL(`../${encodeURIComponent(edition)}/`, EDITION);
  return `${new URL(page, folder)}${OPENING}${encodeURIComponent(id)}.${code}`;
}

/**
 * Return the generator that the page's own address names, and the code of its card. The id of
 * another book's has a dot too, and a link that was cut short may have no code.
 */
export function linkedCard() {
  const [, id, code = ""] = LINKED.exec(location.hash) ?? [];
  return id === undefined ? undefined : { id, code };
}

/** Return the 32-bit FNV-1a hash. It notices accidents, and is no signature. @param {string} text */
export function checksum(text) {
  let hash = 0x811c9dc5;
  for (const letter of text) hash = Math.imul(hash ^ letter.codePointAt(0), 0x01000193);
  return (hash >>> 0).toString(36);
}

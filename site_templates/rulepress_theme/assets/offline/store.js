/** Has offline-worker.js keep a copy of the edition in the browser. One worker serves the whole site. */

import { label } from "../labels.js";
import { isTranslation } from "../words.js";

/**
 * @typedef {object} About What the worker needs in order to list a saved edition.
 * @property {string} title
 * @property {boolean} isOnlyBook
 * @property {string} language
 * @property {string} version A label, as are the next two.
 * @property {string} shelf
 * @property {string} why
 */

const EDITION = new URL("../../", import.meta.url).href;
const SITE = new URL(isTranslation ? "../../../" : "../../", EDITION).href;
const LIST = `${EDITION}assets/offline/copy.json`;
const PREFIX = `rulepress ${EDITION} `;

export const isPossible = "serviceWorker" in navigator && "caches" in self;

/** @returns {Promise<"saved" | "begun" | "none">} */
export async function state() {
  if (!(await cachesFrom(PREFIX)).length) return "none";
  const lists = await Promise.all([LIST, `${EDITION}offline.json`].map((list) => caches.match(`${list}?saved`)));
  return lists.some(Boolean) ? "saved" : "begun";
}

/**
 * Save the edition, or bring its copy up to date.
 * @param {{isUpdate?: boolean, progress?: (share: number) => void}} options
 * @returns {Promise<boolean>} Whether an earlier copy was replaced.
 */
export async function save({ isUpdate = false, progress = () => {} }) {
  // By this the next page knows to go on, should the worker be stopped. The lock lets a removal win.
  await navigator.locks.request(EDITION, async () => {
    if (!isUpdate || (await state()) === "saved") await caches.open(`${PREFIX}packs`);
  });
  const registration = await navigator.serviceWorker.register(`${SITE}offline-worker.js`);
  const { port1, port2 } = new MessageChannel();
  const worker = registration.installing ?? registration.waiting ?? registration.active;
  worker.postMessage({ edition: EDITION, about: about() }, [port2]);
  const outcome = await new Promise((resolve) => {
    port1.onmessage = ({ data }) => ("share" in data ? progress(data.share) : resolve(data));
  });
  if (outcome.hasFailed) throw new Error("The edition could not be saved.");
  await navigator.serviceWorker.ready;
  await unregister(EDITION); // each edition once had a worker of its own
  return outcome.hasChanged;
}

export async function remove() {
  const removeAll = async () => Promise.all((await cachesFrom(PREFIX)).map((name) => caches.delete(name)));
  await navigator.locks.request(EDITION, removeAll);
  await unregister(EDITION);
  if (!(await cachesFrom(`rulepress ${SITE}`)).length) await unregister(SITE);
}

/** @returns {About} */
function about() {
  return {
    title: document.querySelector(".md-header__topic")?.textContent.trim() ?? document.title,
    isOnlyBook: Boolean(document.querySelector(".rp-bar--only-book")),
    language: document.documentElement.lang,
    version: label("version"),
    shelf: label("rulebooks"),
    why: label("offline_shelf"),
  };
}

/** @param {string} scope */
async function unregister(scope) {
  const registration = await navigator.serviceWorker.getRegistration(scope);
  if (registration?.scope === scope) await registration.unregister();
}

/** @param {string} prefix */
async function cachesFrom(prefix) {
  return (await caches.keys()).filter((name) => name.startsWith(prefix));
}

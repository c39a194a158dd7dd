/** Keeps a copy of the edition in the browser. offline-worker.js serves it. */

/** @typedef {Record<string, string>} Manifest Each file's digest, by its address. */

const EDITION = new URL("../../", import.meta.url).href;
const MANIFEST = `${EDITION}offline.json`;
const SAVED_MANIFEST = `${MANIFEST}?saved`; // written last, so it marks a copy as whole
const PREFIX = `rulepress ${EDITION} `;
const AT_ONCE = 6;

export const isPossible = "serviceWorker" in navigator && "caches" in self;

export const isSaved = async () => Boolean(await caches.match(SAVED_MANIFEST));

/**
 * Save the edition, or bring its copy up to date. The old copy stays until the new one is whole.
 * @param {(done: number, all: number) => void} [progress]
 * @returns {Promise<boolean>} Whether anything had changed.
 */
export function save(progress = () => {}) {
  return navigator.locks.request(PREFIX, async () => {
    /** @type {Manifest} */
    const before = (await (await caches.match(SAVED_MANIFEST))?.json()) ?? {};
    /** @type {Manifest} */
    const files = await (await download(MANIFEST)).json();
    if (JSON.stringify(files) === JSON.stringify(before)) return false;
    const older = await copies();
    const name = PREFIX + crypto.randomUUID();
    try {
      await fill(await caches.open(name), files, before, progress);
    } catch (error) {
      await caches.delete(name);
      throw error;
    }
    await Promise.all(older.map((each) => caches.delete(each)));
    return true;
  });
}

export async function startServing() {
  await navigator.serviceWorker.register(`${EDITION}offline-worker.js`);
  await navigator.serviceWorker.ready;
  navigator.storage?.persist?.();
}

export function remove() {
  return navigator.locks.request(PREFIX, async () => {
    await Promise.all((await copies()).map((name) => caches.delete(name)));
    await (await navigator.serviceWorker.getRegistration(EDITION))?.unregister();
  });
}

/**
 * @param {Cache} cache
 * @param {Manifest} files
 * @param {Manifest} before
 * @param {(done: number, all: number) => void} progress
 */
async function fill(cache, files, before, progress) {
  const addresses = Object.keys(files);
  const waiting = addresses.values();
  let done = 0;
  async function work() {
    for (const address of waiting) {
      const url = EDITION + address;
      const unchanged = files[address] === before[address] && (await caches.match(url));
      await cache.put(url, unchanged || (await download(url)));
      progress(++done, addresses.length);
    }
  }
  await Promise.all(Array.from({ length: AT_ONCE }, work));
  await cache.put(SAVED_MANIFEST, new Response(JSON.stringify(files)));
}

/** @param {string} url */
async function download(url) {
  const response = await fetch(`${url}?fresh`, { cache: "no-store" }); // the worker lets it through
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  // A browser refuses a redirected response as a page, so only the body and type are kept.
  const headers = { "Content-Type": response.headers.get("Content-Type") ?? "" };
  return new Response(await response.blob(), { headers });
}

async function copies() {
  return (await caches.keys()).filter((name) => name.startsWith(PREFIX));
}

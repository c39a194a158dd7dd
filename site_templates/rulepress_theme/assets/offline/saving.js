/** Part of offline-worker.js: saves an edition. Done here, that goes on when the reader leaves the page. */

const AT_ONCE = 6;

/** @type {Map<string, {done: Promise<boolean>, watchers: Set<(share: number) => void>}>} By edition. */
const savings = new Map();

/**
 * Save an edition or bring its copy up to date, or join in if that is under way.
 * @param {string} edition
 * @param {import("./store.js").About} about
 * @param {(share: number) => void} watcher
 * @returns {Promise<boolean>} Whether an earlier copy was replaced.
 */
function save(edition, about, watcher) {
  if (!savings.has(edition)) {
    const watchers = new Set();
    const done = renew(edition, about, (share) => watchers.forEach((each) => each(share)));
    savings.set(edition, { watchers, done: done.finally(() => savings.delete(edition)) });
  }
  savings.get(edition).watchers.add(watcher);
  return savings.get(edition).done;
}

/**
 * Fetch the parts that the copy lacks. The old copy is served until the new one is whole.
 * @param {string} edition
 * @param {import("./store.js").About} about
 * @param {(share: number) => void} progress
 */
async function renew(edition, about, progress) {
  const before = await copyOf(edition);
  const cache = await navigator.locks.request(edition, async () => {
    await stopIfRemoved(edition);
    return caches.open(cacheName(edition));
  });
  /** @type {Copy} */
  const copy = { ...(await (await download(edition + LIST)).json()), edition, about };
  if (!("DecompressionStream" in self)) {
    Object.assign(copy, { packs: [], loose: await (await download(`${edition}offline.json`)).json() });
  }
  if (JSON.stringify(copy) === JSON.stringify(before)) return false;

  const parts = partsOf(copy);
  const waiting = parts.values();
  let done = 0;
  async function work() {
    for (const part of waiting) {
      await stopIfRemoved(edition);
      if (!(await cache.match(part))) await cache.put(part, await download(part.replace(/\?.*/, "")));
      progress(++done / parts.length);
    }
  }
  await Promise.all(Array.from({ length: AT_ONCE }, work));
  await cache.put(edition + SAVED_LIST, new Response(JSON.stringify(copy)));
  forgetCopies();
  await removeAllBut(new Set([...parts, edition + SAVED_LIST]), cache, edition);
  return Boolean(before) && String(partsOf(before)) !== String(parts);
}

/** @param {string} edition */
async function stopIfRemoved(edition) {
  if (!(await caches.has(cacheName(edition)))) throw new Error("The reader has removed the copy.");
}

/** Return the addresses under which a copy's packs and other files are kept. @param {Copy} copy */
function partsOf({ edition, packs, loose }) {
  const others = Object.entries(loose).map(([name, digest]) => `${name}?${digest}`);
  return [...packs.map(([, pack]) => pack), ...others].map((part) => edition + part);
}

/** @param {Set<string>} kept @param {Cache} cache @param {string} edition */
async function removeAllBut(kept, cache, edition) {
  for (const request of await cache.keys()) if (!kept.has(request.url)) await cache.delete(request);
  const isOlder = (name) => name.startsWith(`rulepress ${edition} `) && name !== cacheName(edition);
  for (const name of (await caches.keys()).filter(isOlder)) await caches.delete(name);
}

/** @param {string} url */
async function download(url) {
  const response = await fetch(`${url}?fresh`, { cache: "no-store" });
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  const content = await response.blob();
  // A hotel's sign-in page, or a host's page for what is missing, must not be kept as the rules.
  const isSpoilt = url.endsWith(".pack") && new Uint8Array(await content.slice(0, 1).arrayBuffer())[0] !== 0x1f;
  if (isSpoilt) throw new Error(`${url} is not a pack`);
  // A browser refuses a redirected response as a page, so only the body and type are kept.
  return new Response(content, { headers: { "Content-Type": response.headers.get("Content-Type") ?? "" } });
}

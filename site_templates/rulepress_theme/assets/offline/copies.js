/** Part of offline-worker.js: reads the saved copies, each of which is a cache named for its edition. */

/**
 * @typedef {object} Copy As site/offline.py writes it, with the last two added on saving.
 * @property {string} version
 * @property {[string, string][]} packs In order, each with the first address that it holds.
 * @property {Record<string, string>} loose The digest of each file that is in no pack.
 * @property {string} edition Its address.
 * @property {import("./store.js").About} about
 */

const LIST = "assets/offline/copy.json";
const SAVED_LIST = `${LIST}?saved`; // written last, so it marks a copy as whole
const TYPES = { js: "text/javascript", css: "text/css", json: "application/json" };
const MOST_UNPACKED = 8;

/** @type {Map<string, Promise<Map<string, Uint8Array>>>} The packs last used, the newest last. */
const unpacked = new Map();
/** @type {ReturnType<typeof savedCopies> | undefined} */
let remembered;

/** @param {string} edition */
function cacheName(edition) {
  return `rulepress ${edition} packs`;
}

/** @param {string} edition @returns {Promise<Copy | undefined>} */
async function copyOf(edition) {
  return (await caches.match(edition + SAVED_LIST))?.json();
}

/**
 * Return each edition of this site that has a cache, with its copy if that is whole.
 * @returns {Promise<[string, Copy | undefined][]>}
 */
function savedCopies() {
  return (remembered ??= caches.keys().then((all) => {
    const names = all.filter((name) => name.startsWith(`rulepress ${self.registration.scope}`));
    const editions = [...new Set(names.map((name) => name.split(" ")[1]))];
    return Promise.all(editions.map(async (edition) => [edition, await copyOf(edition)]));
  }));
}

/** Have the copies read anew. A page's dozens of files share one reading. */
function forgetCopies() {
  remembered = undefined;
}

/** @param {string} address @returns {Promise<Response | undefined>} */
async function savedFile(address) {
  const [edition, copy] = (await savedCopies()).find(([each]) => address.startsWith(each)) ?? [];
  if (!edition) return undefined;
  if (!copy) return caches.match(address); // saved file by file, before there were packs
  const name = quoted(address.slice(edition.length));
  if (Object.hasOwn(copy.loose, name)) return caches.match(`${edition}${name}?${copy.loose[name]}`);
  const [, pack] = copy.packs.findLast(([first]) => first <= name) ?? [];
  const content = pack && (await filesIn(edition + pack)).get(name);
  const type = TYPES[name.match(/\.(\w+)$/)?.[1]] ?? "text/html";
  return content && new Response(content, { headers: { "Content-Type": `${type}; charset=utf-8` } });
}

/** Return a path as Python's `quote` spells it, however the browser did. @param {string} path */
function quoted(path) {
  const escape = (sign) => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`;
  return encodeURIComponent(decodeURIComponent(path)).replace(/[!'()*]/g, escape).replaceAll("%2F", "/");
}

/** @param {string} pack Its address, which changes with its content. */
function filesIn(pack) {
  const files = unpacked.get(pack) ?? caches.match(pack).then(unpack);
  unpacked.delete(pack);
  unpacked.set(pack, files);
  files.catch(() => unpacked.delete(pack));
  if (unpacked.size > MOST_UNPACKED) unpacked.delete(unpacked.keys().next().value);
  return files;
}

/** Return a pack's files by their addresses. @param {Response} pack */
async function unpack(pack) {
  const stream = pack.body.pipeThrough(new DecompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  let end = bytes.indexOf("\n".charCodeAt(0)) + 1;
  const lengths = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  return new Map(lengths.map(([address, length]) => [address, bytes.subarray(end, (end += length))]));
}

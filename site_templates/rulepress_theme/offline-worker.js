/** Serves saved editions before the network, so that poor reception never holds a page up. */

importScripts("assets/offline/copies.js", "assets/offline/saving.js", "assets/offline/detours.js");

self.addEventListener("install", () => self.skipWaiting());

self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

self.addEventListener("message", (event) => {
  const [port] = event.ports;
  const saving = save(event.data.edition, event.data.about, (share) => port.postMessage({ share }));
  const outcome = saving.then((hasChanged) => ({ hasChanged })).catch(() => ({ hasFailed: true }));
  event.waitUntil(outcome.then((message) => port.postMessage(message)));
});

self.addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  const isOurs = method === "GET" && url.startsWith(self.registration.scope) && !url.endsWith("?fresh");
  if (isOurs) event.respondWith(answer(event.request));
});

/** @param {Request} request */
async function answer(request) {
  const address = request.url.replace(/[?#].*/, "").replace(/\/index\.html$/, "/");
  if (request.mode === "navigate") forgetCopies();
  const saved = await savedFile(address).catch(() => undefined);
  return saved ?? (request.mode === "navigate" ? pageOrDetour(request, address) : fetch(request));
}

/** Serves a saved edition before the network, so that poor reception never holds a page up. */

self.addEventListener("install", () => self.skipWaiting());

self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method === "GET" && !request.url.endsWith("?fresh")) {
    const address = request.url.replace(/[?#].*/, "").replace(/\/index\.html$/, "/");
    event.respondWith(caches.match(address).then((saved) => saved ?? fetch(request)));
  }
});

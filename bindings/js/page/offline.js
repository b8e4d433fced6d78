// The service worker, which keeps the page's files. A new release takes over when no tab has the old.

// The build fills these two in.
const FILES = "@FILES@".split(";");
const VERSION = "@VERSION@";

const worker = /** @type {any} */ (globalThis);
/** Copies of the page at other paths of the host have caches of their own. */
const PREFIX = `chuhe ${worker.registration.scope} `;
const cacheName = PREFIX + VERSION;

async function keepFiles() {
  const requests = ["./", ...FILES].map((name) => new Request(name, { cache: "no-cache" }));
  await (await caches.open(cacheName)).addAll(requests);
}

async function takeOver() {
  for (const name of await caches.keys()) {
    if (name.startsWith(PREFIX) && name !== cacheName) await caches.delete(name);
  }
  await worker.clients.claim();
}

/** @param {Request} request */
const answer = async (request) =>
  (await caches.match(request, { cacheName, ignoreSearch: true, ignoreVary: true })) ??
  fetch(request);

worker.oninstall = (/** @type {any} */ event) => event.waitUntil(keepFiles());
worker.onactivate = (/** @type {any} */ event) => event.waitUntil(takeOver());
worker.onfetch = (/** @type {any} */ event) => event.respondWith(answer(event.request));

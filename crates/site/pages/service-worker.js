// Keeps the site for use offline. `cargo site` puts SITE before this text, so it differs in each version.

/* global SITE */
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
/** Caches belong to a whole origin, which may hold other sites. */
const PREFIX = `ponghauki ${scope} `;
const CACHE = PREFIX + SITE.version;

worker.addEventListener("install", (event) => {
  // If a file is missing, the old version stays in force until a later visit.
  const fresh = SITE.files.map((file) => new Request(file, { cache: file.startsWith(SITE.version) ? "default" : "reload" }));
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(fresh)).then(() => worker.skipWaiting()));
});

worker.addEventListener("activate", (event) => {
  /** @param {string[]} names */
  const dropOld = (names) => Promise.all(names.filter((name) => name.startsWith(PREFIX) && name !== CACHE).map((name) => caches.delete(name)));
  event.waitUntil(caches.keys().then(dropOld).then(() => worker.clients.claim()));
});

worker.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const url = origin + pathname;
  if (url === scope || url === `${scope}index.html`) {
    event.respondWith(new Response(SITE.page, { headers: { "content-type": "text/html; charset=utf-8" } }));
  } else if (SITE.files.some((file) => url === scope + file)) {
    event.respondWith(caches.match(url, { cacheName: CACHE, ignoreVary: true }).then((kept) => kept ?? fetch(event.request)));
  }
});

// The service worker. It keeps one whole release of the site, so the page needs no network and never mixes the files
// of two. A new release takes over once every tab of the old one is closed.

/** @type {{digest: string, files: string[]}} build.js fills in the site's files, and a digest of them. */
const RELEASE = { digest: "", files: [] };

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
/** Other sites may share the origin, as on GitHub Pages. */
const CACHE_PREFIX = `damka ${worker.registration.scope} `;
const CACHE = CACHE_PREFIX + RELEASE.digest;

async function store() {
  const requests = ["./", ...RELEASE.files].map((name) => new Request(name, { cache: "no-cache" }));
  await (await caches.open(CACHE)).addAll(requests);
}

async function takeOver() {
  const old = (await caches.keys()).filter((name) => name.startsWith(CACHE_PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  return (await caches.match(request, { cacheName: CACHE, ignoreSearch: true })) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(store()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("fetch", (event) => event.request.url.startsWith(worker.registration.scope) && event.respondWith(answer(event.request)));

// The service worker. It keeps one whole release of the site, so the page needs no network and never mixes the files
// of two. A new release takes over when the user asks for it, or once every tab of the old one is closed.
// updates.js is the page's end.

/** @type {{digest: string, files: Record<string, string>}} seal.js fills in each file's digest, and one of them all. */
const RELEASE = { digest: "", files: {} };

/** A copy of index.html. Hosts redirect that name, or add scripts of their own to what it holds. */
const PAGE = "page.txt";
const PAGE_ADDRESSES = ["", "index", "index.html"];

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
/** Other sites may share the origin, as on GitHub Pages. */
const CACHE_PREFIX = `damka ${scope} `;
const CACHE = CACHE_PREFIX + RELEASE.digest;
const NAMES = Object.keys(RELEASE.files);

/** @type {Promise<void> | undefined} */
let storing;

async function isStored() {
  const stored = await (await caches.open(CACHE)).keys();
  return stored.length === NAMES.length;
}

/** @param {string} name It fails unless the file has its digest. */
async function download(name) {
  const integrity = RELEASE.files[name];
  // The browser's cache may hold half of a file under the date of the whole.
  const response = await fetch(name, { integrity, cache: "no-cache" }).catch(() => fetch(name, { integrity, cache: "reload" }));
  // A new response does not remember a redirect, which would move the file's own imports.
  return new Response(await response.blob(), response);
}

/** Nothing is stored until all has come, so a host that is half way through an upload does no harm. */
async function downloadAndStore() {
  const responses = await Promise.all(NAMES.map(download));
  const cache = await caches.open(CACHE);
  await Promise.all(NAMES.map((name, place) => cache.put(name, responses[place])));
}

async function store() {
  if (await isStored()) return "was stored";
  await (storing ??= downloadAndStore().finally(() => (storing = undefined)));
  return "stored";
}

async function dropOldReleases() {
  const old = (await caches.keys()).filter((name) => name.startsWith(CACHE_PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** Another tab would be left with an old page on new files. */
async function takeOver() {
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  if (tabs.filter((tab) => isPage(tab.url)).length > 1) return "other tabs";
  await worker.skipWaiting();
  return "taken over";
}

/** @param {string} url Gives "" for the site's folder, and nothing for an address outside it. */
const nameOf = (url) => (url.startsWith(scope) ? url.slice(scope.length).replace(/[?#].*/, "") : undefined);

/** @param {string} url */
const isPage = (url) => PAGE_ADDRESSES.some((name) => name === nameOf(url));

/** @type {(name: string) => Promise<Response | undefined>} */
const stored = (name) => caches.match(name, { cacheName: CACHE });

async function openPage() {
  // The host may have another release by now, so with one file gone the page must take them all from there.
  if (!storing && !(await isStored())) await caches.delete(CACHE);
  const copy = (await stored(PAGE)) ?? (await fetch(PAGE, { cache: "no-cache" }));
  if (!copy.ok) return undefined;
  const headers = new Headers(copy.headers);
  headers.set("Content-Type", "text/html; charset=utf-8");
  return new Response(copy.body, { headers });
}

worker.addEventListener("install", (event) => event.waitUntil(store()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOldReleases()));

worker.addEventListener("message", (event) => {
  const outcome = event.data === "take over" ? takeOver() : store();
  event.waitUntil(outcome.catch(() => "failed").then((answer) => event.ports[0].postMessage(answer)));
});

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const name = nameOf(request.url) ?? "";
  const found = isPage(request.url) ? openPage() : NAMES.includes(name) && stored(name);
  // A store that cannot be read must not keep the user from the host.
  if (found) event.respondWith(found.catch(console.warn).then((response) => response ?? fetch(request)));
});

// The page's end of offline.js: it has the site stored, and says when that is done and when there is an update.
// It imports nothing, so that a release which cannot start can still be replaced.

const NOTICE_MS = 8000;

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {"site-stored" | "site-not-stored"} id */
function say(id) {
  byId("site-stored").hidden = byId("site-not-stored").hidden = true;
  byId(id).hidden = false;
  setTimeout(() => (byId(id).hidden = true), NOTICE_MS);
}

/** @type {(worker: ServiceWorker, task: "store" | "take over") => Promise<string>} The worker of an earlier release may never answer. */
function ask(worker, task) {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(task, [port2]);
  return new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
}

/** The page has then had its files, so the worker finds them in the browser's cache. */
function pageHasLoaded() {
  return new Promise((resolve) => {
    const check = () => (document.body.ariaBusy === "false" || !byId("site-broken").hidden) && resolve(observer.disconnect());
    const observer = new MutationObserver(check);
    observer.observe(document.body, { subtree: true, attributeFilter: ["aria-busy", "hidden"] });
    check();
  });
}

/** @param {ServiceWorker} worker */
function offerUpdate(worker) {
  byId("site-update").hidden = false;
  byId("site-update-later").onclick = () => (byId("site-update").hidden = true);
  byId("site-update-now").onclick = async () => {
    // A page that the browser has loaded past the old worker does not hold the new one back.
    if (worker.state !== "installed") return location.reload();
    worker.onstatechange = () => worker.state === "activated" && location.reload();
    if ((await ask(worker, "take over")) !== "other tabs") return;
    worker.onstatechange = null;
    byId("site-other-tabs").hidden = false;
  };
}

/** @param {ServiceWorkerRegistration} registration */
function followInstallation({ installing, active }) {
  installing?.addEventListener("statechange", () => {
    if (active) {
      if (installing.state === "installed") offerUpdate(installing);
    } else if (installing.state === "activated") say("site-stored");
    else if (installing.state === "redundant") say("site-not-stored");
  });
}

/** @param {ServiceWorker} worker Another site of the same origin, or the user, may have emptied its store. */
async function refill(worker) {
  const outcome = await ask(worker, "store");
  if (outcome !== "was stored") say(outcome === "stored" ? "site-stored" : "site-not-stored");
}

/** @param {ServiceWorkerContainer} workers */
async function keepStored(workers) {
  if (!workers.controller) await pageHasLoaded();
  const registration = await workers.register("offline.js");
  followInstallation(registration);
  registration.onupdatefound = () => followInstallation(registration);
  if (registration.waiting && registration.active) offerUpdate(registration.waiting);
  // An installed app may stay open for weeks. With no network the check fails, and nothing is amiss.
  document.addEventListener("visibilitychange", () => document.hidden || registration.update().catch(() => {}));
  if (registration.active) await refill(registration.active);
  // An attempt that the page before this one began may have failed in the meantime.
  else if (!registration.installing && !registration.waiting) say("site-not-stored");
}

// Browsers have service workers only on HTTPS and on localhost.
if (navigator.serviceWorker) {
  keepStored(navigator.serviceWorker).catch((error) => {
    console.warn(error);
    say("site-not-stored");
  });
}

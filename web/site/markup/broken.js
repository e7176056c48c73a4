// Says so if the page cannot start. This is put into the page itself, since any other file may be the one that is lost.

function showBroken() {
  if (document.readyState === "loading") return addEventListener("DOMContentLoaded", showBroken);
  document.getElementById("loading")?.setAttribute("hidden", "");
  document.getElementById("site-broken")?.removeAttribute("hidden");
  document.getElementById("site-reload")?.addEventListener("click", () => location.reload());
}

/** @param {ErrorEvent} event */
function stopsThePage({ target, filename = "" }) {
  if (target instanceof Element) return target.matches("script[src='main.js'], link[href^='style/']");
  // The page does without updates.js, and without the scripts of a host or of a browser's extension.
  const isOfPage = filename.startsWith(new URL(".", location.href).href) && filename.endsWith(".js") && !filename.endsWith("/updates.js");
  return isOfPage && document.body?.getAttribute("aria-busy") !== "false";
}

addEventListener("error", (event) => stopsThePage(event) && showBroken(), { capture: true });
addEventListener("engine-lost", showBroken);

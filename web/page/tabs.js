// Which tab is in use. A game's clock and engine run only there, so no forgotten tab can lose it on time.

import { reloadGame } from "./open-game.js";
import { state, update, watch } from "./state.js";

const otherTabs = new BroadcastChannel("damka.tabs");

otherTabs.onmessage = (/** @type {MessageEvent} */ event) => event.data === state.gameId && update({ isInUse: false });

watch(
  () => [state.isInUse, state.gameId],
  () => state.isInUse && otherTabs.postMessage(state.gameId),
);

for (const sign of ["pointerdown", "keydown"]) addEventListener(sign, () => update({ isInUse: true }), { capture: true });
addEventListener("focus", () => update({ isInUse: true }));

document.addEventListener("visibilitychange", async () => {
  // A browser may freeze a hidden tab, which then hears of no change.
  if (!document.hidden && state.gameId === state.game.id) await reloadGame();
  update({ isInUse: !document.hidden });
});

update({ isInUse: !document.hidden });

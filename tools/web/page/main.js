// Starts the page. docs/architecture.md is a guide to its files.

import { meetEngine, reconnect, watchConnection } from "./api.js";
import { byId, notify } from "./dom.js";
import { Refusal, Unreachable } from "./failure.js";
import "./heartbeat.js";
import { openGame, openLatest } from "./open-game.js";
// Watchers run in the order of these imports: the frame sets the language, and the others draw over the board.
import { showFrame } from "./parts/frame.js";
import "./parts/table.js";
import "./parts/analysis.js";
import "./parts/editing.js";
import "./parts/editor.js";
import "./parts/graph.js";
import { openLink } from "./parts/import.js";
import "./parts/keys.js";
import "./parts/library.js";
import "./parts/moves.js";
import "./parts/new-game.js";
import "./parts/review.js";
import "./parts/share.js";
import { loadSettings, startWatchers, state, update } from "./state.js";
import { migrate } from "./store/migrate.js";
import "./tabs.js";
import { errorText } from "./words/errors.js";
import { t } from "./words/translate.js";

// Whatever fails in answer to the user ends here. A lost server has a notice of its own.
addEventListener("unhandledrejection", (event) => {
  const { reason } = event;
  if (reason instanceof Unreachable || reason?.name === "AbortError") return event.preventDefault();
  notify(errorText(reason));
  // A refusal is expected. Any other kind of error is a fault of the page, and goes to the console too.
  if (reason instanceof Refusal || reason?.constructor === Error) event.preventDefault();
});

watchConnection((connected) => {
  update({ connected });
  byId("offline").hidden = connected;
});

async function openFirstGame() {
  await meetEngine();
  try {
    update(await migrate());
  } catch (error) {
    if (error instanceof Unreachable) throw error;
    notify(t("notMigrated", errorText(error)));
  }
  const shown = state.mode === "play" ? {} : { nodeId: state.nodeId };
  if (!(await openGame(state.gameId, shown))) await openLatest();
}

/** @type {(error: unknown) => Promise<void>} */
const tryAgain = (error) => (error instanceof Unreachable ? reconnect().then(openFirstGame).catch(tryAgain) : Promise.reject(error));

async function start() {
  loadSettings();
  showFrame();
  await openFirstGame().catch(tryAgain);
  startWatchers();
  document.body.ariaBusy = "false";
  addEventListener("hashchange", openLink);
  openLink();
}

start().catch((error) => (byId("loading").textContent = errorText(error)));

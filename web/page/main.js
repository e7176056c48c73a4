// Starts the page. docs/architecture.md is a guide to its files.

import { despiteOutages, meetEngine } from "./api.js";
import { byId, notify } from "./dom.js";
import { Unreachable } from "./failure.js";
import "./focus.js";
import "./heartbeat.js";
import { openGame, openLatest } from "./open-game.js";
// Watchers run in the order of these imports: the frame sets the language, and the others draw over the board.
import { showFrame } from "./parts/frame.js";
import "./parts/table.js";
import "./parts/analysis.js";
import "./parts/comment-boxes.js";
import "./parts/editing.js";
import "./parts/editor.js";
import "./parts/graph.js";
import { openLink } from "./parts/import.js";
import "./parts/keys.js";
import "./parts/known.js";
import "./parts/library.js";
import "./parts/moves.js";
import "./parts/new-game.js";
import "./parts/review.js";
import "./parts/share.js";
import "./parts/status.js";
import { resumeTrial } from "./parts/trial.js";
import { loadSettings, startWatchers, state, update } from "./state.js";
import { migrate } from "./store/migrate.js";
import "./tabs.js";
import { errorText, t } from "./words/translate.js";

// Whatever fails in answer to the user ends here.
addEventListener("unhandledrejection", (event) => {
  const { reason } = event;
  if (reason?.name === "AbortError") return event.preventDefault();
  notify(reason instanceof Unreachable ? t("notDone") : errorText(reason));
  // A refusal is expected. Any other kind of error is a fault of the page, and goes to the console too.
  if (reason instanceof Unreachable || reason?.constructor === Error) event.preventDefault();
});

async function openFirstGame() {
  await meetEngine();
  try {
    update(await migrate());
  } catch (error) {
    if (error instanceof Unreachable) throw error;
    notify(t("notMigrated", { cause: errorText(error) }));
  }
  const { gameId, nodeId, mode, trial } = state;
  if (await openGame(gameId, mode === "play" ? {} : { nodeId })) return resumeTrial(trial);
  await openLatest();
  if (gameId) notify(t("lastWasDeleted"));
}

async function start() {
  loadSettings();
  showFrame();
  await despiteOutages(openFirstGame);
  startWatchers();
  document.body.ariaBusy = "false";
  addEventListener("hashchange", openLink);
  openLink();
}

start().catch((error) => (byId("loading").textContent = errorText(error)));

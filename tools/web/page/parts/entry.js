// Opens one game of an imported text.

import { readGame } from "../api.js";
import { notify } from "../dom.js";
import { newGame } from "../game/game.js";
import { treeOf } from "../game/tree.js";
import { openGame, startGame } from "../open-game.js";
import { errorText } from "../words/errors.js";
import { t } from "../words/translate.js";

/**
 * A faulty game is opened at its last sound move. One that has been opened before is opened as it was left.
 * @type {(entry: import("../api.js").Entry, id: string, fileId?: string) => Promise<void>}
 */
export async function openEntry({ game: listed, fault }, id, fileId = "") {
  if (!listed) throw new Error(fault?.message);
  if (await openGame(id, { mode: "analyse" })) return;
  const game = { ...newGame(await readGame(listed)), id, fault };
  await startGame(game, { mode: "analyse", fileId, ...(fault && { nodeId: treeOf(game).tip.id }) });
  if (fault) notify(t("faulty", errorText(fault.message)));
  else if (listed.guessed) notify(t("guessed", t(listed.variant)));
}

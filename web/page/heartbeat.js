// Notices a server that has stopped or hangs, while a game or the board is waiting and no request would fail.

import { reconnect } from "./api.js";
import { isAlive } from "./backend.js";
import { isAtPlay } from "./parts/turn.js";
import { state, watch } from "./state.js";

const BEAT_MS = 1000;

const isNeeded = () => state.connected && state.isInUse && (isAtPlay() || !state.view);

watch(
  () => [isNeeded()],
  (signal) => {
    if (!isNeeded()) return;
    const timer = setInterval(async () => (await isAlive()) || reconnect(), BEAT_MS);
    signal.onabort = () => clearInterval(timer);
  },
);

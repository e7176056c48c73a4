// Tells a worker to stop, though it is too busy searching to read a message.
//
// Shared memory is the plain way, but a page has it only with special HTTP headers. Without it, the flag is the
// address of a blob: the page revokes it, and the worker sees that it can no longer be read.

const BLOB_POLL_MILLISECONDS = 25;

/** @typedef {Int32Array | string} StopFlag */

/** @returns {StopFlag} */
export function newFlag() {
  return globalThis.SharedArrayBuffer ? new Int32Array(new SharedArrayBuffer(4)) : URL.createObjectURL(new Blob());
}

/**
 * Every flag must be raised in the end, which frees it.
 * @param {StopFlag} flag
 */
export function raise(flag) {
  if (typeof flag === "string") URL.revokeObjectURL(flag);
  else Atomics.store(flag, 0, 1);
}

/**
 * The worker's end of a flag. `shouldStop` is cheap enough to be called thousands of times a second.
 * @param {StopFlag | undefined} flag
 */
export function watcher(flag) {
  const isRaised = flag ? testOf(flag) : () => false;
  let wasSeen = false;
  return { shouldStop: () => (wasSeen ||= isRaised()), hasStopped: () => wasSeen };
}

/**
 * @param {StopFlag} flag
 * @returns {() => boolean}
 */
function testOf(flag) {
  if (typeof flag !== "string") return () => Atomics.load(flag, 0) !== 0;
  let nextLook = 0;
  return () => {
    if (performance.now() < nextLook) return false;
    if (!isReadable(flag)) return true;
    nextLook = performance.now() + BLOB_POLL_MILLISECONDS;
    return false;
  };
}

/** @param {string} url */
function isReadable(url) {
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  try {
    request.send();
  } catch {
    return false;
  }
  return request.status === 200;
}

/** Checks the saved copy, and downloads whatever it lacks. */

import { lull } from "../python/starting.js";
import { isExtra, isWhole, NEVER_CHANGES, SAVING_HEADER } from "./store.js";

/** @typedef {import("./store.js").SavedCopy} SavedCopy */
/** @typedef {import("./store.js").Entry} Entry */
/** @typedef {[path: string, entry: Entry]} Wanted */
/** @typedef {"cut" | "missing" | "altered" | "full"} Cause */
/** @typedef {{path: string, entry: Entry, cause: Cause}} Unsaved */

const AT_ONCE = 3;
const STALL_MS = 30_000;

/** @param {unknown} error */
export const isOutOfRoom = (error) => error instanceof DOMException && error.name === "QuotaExceededError";

/**
 * @param {SavedCopy} copy
 * @param {import("./store.js").Listing} listing
 * @param {Set<string>} verified hashes already found whole, which this adds to
 * @returns {Promise<Wanted[]>} the files that are absent or damaged
 */
export async function lacking(copy, listing, verified) {
  const wanted = [];
  for (const [path, entry] of Object.entries(listing.files)) {
    if (verified.has(entry.hash)) continue;
    await lull();
    const saved = await copy.file(entry);
    const bytes = isExtra(entry) ? undefined : await saved?.arrayBuffer().catch(() => undefined);
    if (isExtra(entry) ? saved : bytes && (await isWhole(entry, bytes))) verified.add(entry.hash);
    else {
      if (saved) await (await copy.open()).delete(copy.keyOf(entry));
      wanted.push(/** @type {Wanted} */ ([path, entry]));
    }
  }
  return wanted;
}

/**
 * Tries every file. Whatever arrives is kept, so a download that is cut short goes on from there next time.
 * @param {SavedCopy} copy
 * @param {Wanted[]} wanted
 * @param {(share: number) => void} onProgress
 * @returns {Promise<Unsaved[]>}
 */
export async function saveAll(copy, wanted, onProgress) {
  const total = wanted.reduce((sum, [, entry]) => sum + entry.size, 0);
  let arrived = 0;
  /** @param {number} bytes */
  const count = (bytes) => {
    arrived += bytes;
    onProgress(Math.min(1, arrived / total));
  };
  /** @type {Unsaved[]} */
  const unsaved = [];
  let signal = true;
  /** @param {Wanted[]} queue */
  const work = async (queue) => {
    for (let next = queue.shift(); next; next = queue.shift()) {
      const cause = signal ? await saveOne(copy, next, count) : "cut";
      if (cause) unsaved.push({ path: next[0], entry: next[1], cause });
      // With the signal gone, each of the rest might take its full time to fail.
      if (cause === "cut" && signal) signal = Boolean(await copy.newestListing());
    }
  };
  // Extras come last, so that a film cannot take the room that the rules need.
  for (const extras of [false, true]) {
    const queue = wanted.filter(([, entry]) => isExtra(entry) === extras);
    await Promise.all(Array.from({ length: AT_ONCE }, () => work(queue)));
  }
  return unsaved;
}

/**
 * @param {SavedCopy} copy
 * @param {Wanted} wanted
 * @param {(bytes: number) => void} count
 * @returns {Promise<Cause | undefined>} why it was not saved
 */
async function saveOne(copy, [path, entry], count) {
  const stalled = new AbortController();
  let timer = 0;
  const expectBytes = () => {
    clearTimeout(timer);
    timer = setTimeout(() => stalled.abort(), STALL_MS);
  };
  /** @param {boolean} again */
  const attempt = async (again) => {
    const url = copy.addressOf(path);
    // A cache on the way may still hold the last build's file, but cannot hold this address.
    if (again) url.search = `v=${entry.hash.slice(0, 12)}`;
    const cache = again ? "reload" : NEVER_CHANGES.test(path) ? "force-cache" : "no-cache";
    expectBytes();
    const headers = { [SAVING_HEADER]: "1" };
    const response = await fetch(url, { cache, signal: stalled.signal, headers, priority: "low" });
    const watcher = new TransformStream({
      transform(chunk, stream) {
        expectBytes();
        if (!again) count(chunk.length);
        stream.enqueue(chunk);
      },
    });
    if (await copy.keep(path, entry, response, { watcher, altered: again && isExtra(entry) })) return undefined;
    return response.ok ? "altered" : response.status < 500 ? "missing" : "cut";
  };
  try {
    return (await attempt(false)) && (await attempt(true));
  } catch (error) {
    return isOutOfRoom(error) ? "full" : "cut";
  } finally {
    clearTimeout(timer);
  }
}

/** Keeps the site saved for use with no signal: at each launch it checks, repairs and updates the copy. */

import { afterFirstAnswer } from "../python/starting.js";
import { isPortable, isSavingData, remember, whenIdle } from "../site.js";
import { showBanner, showPassedOver, showState, showUnsaved } from "./notices.js";
import { askToPersist, serveFromCopy } from "./permissions.js";
import { isOutOfRoom, lacking, saveAll } from "./saving.js";
import { isExtra } from "./store.js";
import { askServer, canSave, savedCopy, tabShows, updateIsReady } from "./versions.js";

/** @typedef {import("./store.js").Listing} Listing */
/** @typedef {import("./saving.js").Unsaved} Unsaved */

const RECHECK_AFTER_MS = 10 * 60_000;
const LOOK_FOR_UPDATE_EVERY_MS = 5 * 60_000;

/** @type {Promise<void> | undefined} */
let checking;
let lastChecked = 0;
let buildChecked = "";
let updateOffered = false;

export function keepOffline() {
  if (isPortable) {
    document.documentElement.dataset.offline = "ready";
    return;
  }
  new BroadcastChannel(savedCopy.cacheName).onmessage = offerUpdate;
  const begin = () => {
    whenIdle(check);
    addEventListener("online", checkAgain);
    setInterval(lookForUpdate, LOOK_FOR_UPDATE_EVERY_MS);
    // An installed site is resumed far more often than it is launched.
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden && Date.now() - lastChecked > RECHECK_AFTER_MS) check();
      else lookForUpdate();
    });
  };
  if (canSave) afterFirstAnswer(begin);
  else begin();
}

async function lookForUpdate() {
  if (document.hidden || checking) return;
  // A tab that was asleep has heard nothing from the others.
  await offerUpdate();
  const newest = await askServer();
  if (newest && newest.build !== buildChecked) await check();
}

async function offerUpdate() {
  const ready = await updateIsReady();
  if (ready === updateOffered) return;
  updateOffered = ready;
  showBanner("update", ready ? "An update is ready." : "", ["Reload", () => location.reload()]);
}

function check() {
  checking ??= runCheck().finally(() => {
    checking = undefined;
  });
  return checking;
}

/** A tap, or the signal, may come while a check that began without it is still ending. */
const checkAgain = () => Promise.resolve(checking).then(check);

async function runCheck() {
  try {
    if (!canSave) {
      showState("unavailable", "Online only");
      buildChecked = (await askServer())?.build ?? "";
    } else {
      // Two tabs take turns, or one might tidy away what the other is saving.
      await navigator.locks.request(savedCopy.cacheName, bringUpToDate);
    }
  } catch {
    showState("unavailable", "Online only");
  }
  await offerUpdate();
  lastChecked = Date.now();
}

async function bringUpToDate() {
  const verified = new Set();
  const asked = askServer();
  const current = await savedCopy.listing("current");
  // A tab that a forced reload took straight to a newer build must not be put back on the saved one.
  if (
    current &&
    !(await tabShows(current)) &&
    (await asked)?.build !== current.build &&
    (await tabShows(await asked))
  ) {
    await savedCopy.setListing("ahead", await asked);
  }
  const gaps = current ? await lacking(savedCopy, current, verified) : [];
  const works = current !== undefined && gaps.every(([, entry]) => entry.optional);
  if (works) await sayReady();

  const onServer = await asked;
  buildChecked = onServer?.build ?? buildChecked;
  const newest = onServer ?? (await savedCopy.listing("next")) ?? current;
  if (!newest) return showUnsaved({ cause: "cut" }, false, checkAgain);
  if (!current && isSavingData()) return askFirst(newest);
  if (works && newest.build === current.build) {
    await savedCopy.setListing("next", undefined);
    await savedCopy.setListing("ahead", undefined);
    // A file that was passed over or evicted may be there by now. Only the loss of a page is worth a word.
    const unsaved = await saveAll(savedCopy, gaps, () => {});
    const pages = unsaved.filter(({ entry, cause }) => entry.stamped && cause !== "missing");
    return showPassedOver(pages);
  }

  try {
    const unsaved = await save(newest, verified, works);
    const obstacle = await obstacleAmong(unsaved, works ? current : undefined);
    if (obstacle?.cause === "full") await savedCopy.prune();
    if (obstacle) return showUnsaved(obstacle, works, checkAgain);
    await savedCopy.setListing("next", newest);
    // A copy that works stays in use until the next page load, so that the open page keeps its own build.
    if (!works || newest.live || (await tabShows(newest))) await savedCopy.promote();
    await savedCopy.prune();
    showPassedOver(unsaved.filter(({ path, entry }) => current?.files[path]?.hash !== entry.hash));
  } catch (error) {
    if (!isOutOfRoom(error)) throw error;
    return showUnsaved({ cause: "full" }, works, checkAgain);
  }
  await sayReady();
}

/**
 * @param {Listing} listing
 * @param {Set<string>} verified
 * @param {boolean} inBackground whether a copy that works is in use meanwhile
 * @returns {Promise<Unsaved[]>}
 */
async function save(listing, verified, inBackground) {
  /** @param {number} share */
  const progress = (share) => inBackground || showState("saving", `Saving ${Math.floor(share * 100)}%`);
  progress(0);
  const failures = await saveAll(savedCopy, await lacking(savedCopy, listing, verified), progress);
  // Read it all back: a browser short of room may drop a file as soon as it is written.
  const gaps = new Map(await lacking(savedCopy, listing, verified));
  const unsaved = failures.filter(({ path }) => gaps.delete(path));
  return [...unsaved, ...Array.from(gaps, ([path, entry]) => /** @type {Unsaved} */ ({ path, entry, cause: "full" }))];
}

/**
 * The first file, if any, that a build cannot be put to use without.
 * @param {Unsaved[]} unsaved
 * @param {Listing | undefined} current the copy that it would replace
 */
async function obstacleAmong(unsaved, current) {
  // With no signal, the rest have not really been tried.
  const signal = !unsaved.some(({ cause }) => cause === "cut") || (await askServer());
  for (const file of unsaved) {
    const { path, entry, cause } = file;
    if (!entry.optional || (cause === "cut" && !signal)) return file;
    if (isExtra(entry)) continue;
    // A page is done without only if the host will not serve it, and never at the cost of one that the reader has.
    const before = current?.files[path];
    if (cause === "cut" || cause === "full" || (before && (await savedCopy.file(before)))) return file;
  }
  return undefined;
}

async function sayReady() {
  await serveFromCopy();
  askToPersist();
  showState("ready", "Ready offline");
}

/** @param {Listing} listing */
function askFirst(listing) {
  const megabytes = Math.ceil(Object.values(listing.files).reduce((sum, { size }) => sum + size, 0) / 1e6);
  const agree = () => {
    remember("localStorage", "download-agreed", "yes");
    checkAgain();
  };
  showState("asking", "Not saved");
  const question = `Data saver is on. Save this site for use with no signal? It is up to ${megabytes} MB.`;
  showBanner("saving", question, ["Save", agree]);
}

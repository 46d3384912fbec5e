/** Which build of the site this tab shows. A tab keeps to that build until it next loads a whole page. */

import { isPortable, siteRoot } from "../site.js";
import { SavedCopy } from "./store.js";

/** @typedef {import("./store.js").Listing} Listing */

export const savedCopy = new SavedCopy(siteRoot.href);
export const canSave = !isPortable && "serviceWorker" in navigator && "caches" in window;

/** A site in a folder of another may be under that other's service worker. */
export const isServedFromCopy = () =>
  canSave && navigator.serviceWorker.controller?.scriptURL === new URL("service-worker.js", siteRoot).href;

const listingInUse = async () => (isServedFromCopy() ? savedCopy.inUse().catch(() => undefined) : undefined);

/** @type {Promise<Listing | undefined>} */
let tabsListing = listingInUse();
/** @type {Listing | undefined} */
let lastOnServer;

/** The build on the server. A tab that came from the server takes the first that it hears of for its own. */
export async function askServer() {
  const newest = await savedCopy.newestListing();
  if (!newest) return undefined;
  lastOnServer = newest;
  const stamp = document.querySelector('meta[name="roundshot-hash"]')?.getAttribute("content");
  const hasThisPage = !stamp || Object.values(newest.files).some(({ hash }) => hash === stamp);
  tabsListing = tabsListing.then((known) => known ?? (hasThisPage ? newest : { build: "", live: false, files: {} }));
  return newest;
}

/** @param {Listing | undefined} listing */
export const tabShows = async (listing) => listing !== undefined && (await tabsListing)?.build === listing.build;

/** @param {Listing | undefined} listing */
async function differsFromTab(listing) {
  const own = await tabsListing;
  return own !== undefined && listing !== undefined && !listing.live && own.build !== listing.build;
}

/** Whether a page fetched now might be of another build than this tab's, so that it must be loaded whole. */
export async function needsWholeLoad() {
  // A build that is not yet saved can be given up only at a whole load, if the signal goes.
  if (isServedFromCopy() && (await savedCopy.listing("ahead").catch(() => undefined))) return true;
  return differsFromTab((await listingInUse()) ?? lastOnServer);
}

/** Whether a reload would bring another build. */
export async function updateIsReady() {
  const waiting = isServedFromCopy() ? await savedCopy.listing("next").catch(() => undefined) : undefined;
  return differsFromTab(waiting ?? (await listingInUse()) ?? lastOnServer);
}

/**
 * A file as it is in this tab's build, though another tab may have moved the site on.
 * @param {string} path from the site's root
 */
export async function fetchOwn(path) {
  const own = canSave ? await tabsListing : undefined;
  const entry = own?.live ? undefined : own?.files[path];
  return (entry && (await savedCopy.file(entry).catch(() => undefined))) ?? fetch(new URL(path, siteRoot));
}

/** Serves a site from its saved copy. It is the same for every build: the page does the saving. */

import { missingPage } from "./missing-page.js";
import { NEVER_CHANGES, SAVING_HEADER, SavedCopy } from "./store.js";

/** @typedef {import("./store.js").Listing} Listing */

const service = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const copy = new SavedCopy(service.registration.scope);
const rootPath = new URL(copy.root).pathname;
/** @type {Listing | undefined} */
let lastRead;

service.addEventListener("install", () => service.skipWaiting());
service.addEventListener("activate", (event) => event.waitUntil(service.clients.claim()));
// A forced reload leaves a page outside this worker's control until it asks.
service.addEventListener("message", (event) => event.waitUntil(service.clients.claim()));
service.addEventListener("fetch", (event) => {
  const { method, url, headers } = event.request;
  if (method === "GET" && url.startsWith(copy.root) && !headers.has(SAVING_HEADER)) event.respondWith(serve(event));
});

/** @param {FetchEvent} event */
async function serve(event) {
  const { request } = event;
  const url = new URL(request.url);
  const asked = decodedPath(url.pathname.slice(rootPath.length));
  const wholePage = request.mode === "navigate";
  // A whole new page is the one moment when builds can change without mixing.
  if (wholePage) await changeBuild().catch(() => {});
  // A file with a hash in its name is the same in any list, so a page's burst of them need not each read the list.
  const known = lastRead && !lastRead.live && NEVER_CHANGES.test(asked) && lastRead.files[asked];
  if (!known) lastRead = await copy.inUse().catch(() => undefined);
  const listing = lastRead;
  if (!listing) return fetch(request);
  if (listing.live) {
    const fresh = await fetch(request).catch(() => undefined);
    if (fresh) return fresh;
  }

  const path = listedPath(listing, asked);
  if (wholePage && !path) return unlistedPage(request, listing, asked);
  const entry = path ? listing.files[path] : await otherBuildsFile(asked);
  const saved = entry && (await copy.file(entry));
  // A page's links count on the slash at the end of its address.
  if (saved && path === `${asked}/index.html`) return Response.redirect(`${url.origin}${url.pathname}/${url.search}`);
  if (saved) return inRange(saved, request.headers.get("Range"));
  const response = await fetch(request).catch((error) => {
    if (!wholePage) throw error;
  });
  if (!response || (wholePage && response.status === 404)) {
    return missingPage(copy, listing, asked, { signal: Boolean(response) });
  }
  if (entry) event.waitUntil(copy.keep(path ?? asked, entry, response.clone()).catch(() => {}));
  return response;
}

/** Take up a finished update. One that is still arriving is followed only while the server can supply the rest. */
async function changeBuild() {
  await copy.promote();
  if (await copy.listing("ahead")) await runAhead(await copy.newestListing());
}

/** @param {Listing | undefined} newest */
async function runAhead(newest) {
  await copy.setListing("ahead", newest?.build === (await copy.listing("current"))?.build ? undefined : newest);
}

/**
 * Some hosts send `rule.html` on to `rule`, and that is then the address that a reader bookmarks or passes on.
 * @param {Listing | undefined} listing
 * @param {string} asked
 */
function listedPath(listing, asked) {
  const paths = /(^|\/)$/.test(asked) ? [`${asked}index.html`] : [asked, `${asked}.html`, `${asked}/index.html`];
  return paths.find((path) => listing && Object.hasOwn(listing.files, path));
}

/**
 * Scripts and calculators have their hash in their name, so an older or newer page gets only its own.
 * @param {string} path
 */
async function otherBuildsFile(path) {
  if (path.endsWith(".html")) return undefined;
  const others = await Promise.all([copy.listing("previous"), copy.listing("next"), copy.listing("current")]);
  return others.map((listing) => listing?.files[path]).find((entry) => entry?.hash);
}

/**
 * A page that the build in use does not have: it is newer than that build, or removed, or none of the site's.
 * @param {Request} request
 * @param {Listing} listing
 * @param {string} asked
 */
async function unlistedPage(request, listing, asked) {
  const response = await fetch(request).catch(() => undefined);
  const found = response && response.status !== 404;
  const newest = found ? await copy.newestListing() : undefined;
  if (found && listedPath(newest, asked)) {
    // Its links and its search must not lead back to the older rules.
    await runAhead(newest).catch(() => {});
    return response;
  }
  const earlier = await Promise.all([copy.listing("current"), copy.listing("previous")]);
  const removed = earlier.map((each) => each?.files[listedPath(each, asked) ?? ""]).find(Boolean);
  // An upload may leave a removed page on the host, with its old rules. But the host may redirect it where it likes.
  if (found && !(removed && response.ok)) return response;
  return missingPage(copy, listing, asked, { removed, signal: Boolean(response) });
}

/**
 * A sound or a film is asked for in parts, and Safari will not play one that comes whole.
 * @param {Response} saved
 * @param {string | null} range
 */
async function inRange(saved, range) {
  const [, from, to] = range?.match(/^bytes=(\d*)-(\d*)$/) ?? [];
  if (!from && !to) return saved;
  const whole = await saved.blob();
  const first = from ? Number(from) : Math.max(0, whole.size - Number(to));
  const last = Math.min(from && to ? Number(to) : Infinity, whole.size - 1);
  if (first > last) return new Response(null, { status: 416, headers: { "Content-Range": `bytes */${whole.size}` } });
  const headers = {
    "Accept-Ranges": "bytes",
    "Content-Length": String(last - first + 1),
    "Content-Range": `bytes ${first}-${last}/${whole.size}`,
    "Content-Type": saved.headers.get("Content-Type") ?? "",
  };
  return new Response(whole.slice(first, last + 1), { status: 206, headers });
}

/** @param {string} path */
function decodedPath(path) {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

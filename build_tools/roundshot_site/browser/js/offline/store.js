/**
 * The saved copy of one site, shared by the page that fills it and the service worker that serves it.
 * Files are kept by hash, so builds share whatever has not changed. A build is in use only once its list is stored.
 */

/** @typedef {{hash: string, size: number, optional?: boolean, stamped?: boolean, title?: string}} Entry */
/** @typedef {{build: string, live: boolean, files: Record<string, Entry>}} Listing */
/**
 * `current` is saved and in use, `next` is saved and waits for a page load, and `previous` is for tabs still open on it.
 * `ahead` is not yet saved, but the reader has seen a page of it, so it stands in for `current` while there is a signal.
 * @typedef {"current" | "next" | "previous" | "ahead"} Slot
 */

/** Marks the page's own downloads, which must reach the server. */
export const SAVING_HEADER = "X-Roundshot-Saving";

/** A name with a hash or a version in it always holds the same bytes. */
export const NEVER_CHANGES = /\.[0-9a-f]{8,}\.|\/pyodide-[\d.]+\//;

const LISTING_WAIT_MS = 8000;

export class SavedCopy {
  /** @param {string} root */
  constructor(root) {
    this.root = root;
    this.cacheName = `roundshot:${root}`;
  }

  /** @param {string} path */
  addressOf(path) {
    const parts = path.replace(/(^|\/)index\.html$/, "$1").split("/");
    return new URL(parts.map(encodeURIComponent).join("/"), this.root);
  }

  /** @param {Entry} entry */
  keyOf(entry) {
    return `${this.root}saved/${entry.hash}`;
  }

  /** @param {Slot} slot */
  #listingKey(slot) {
    return `${this.root}listing/${slot}`;
  }

  open() {
    return caches.open(this.cacheName);
  }

  /** @returns {Promise<Listing | undefined>} the server's list of files, if it can be reached */
  async newestListing() {
    const signal = AbortSignal.timeout(LISTING_WAIT_MS);
    const asked = fetch(this.addressOf("offline.json"), {
      cache: "no-cache",
      signal,
      headers: { [SAVING_HEADER]: "1" },
    });
    return listingIn(await asked.catch(() => undefined));
  }

  /** @param {Slot} slot */
  async listing(slot) {
    return listingIn(await caches.match(this.#listingKey(slot), { cacheName: this.cacheName }));
  }

  /** The build that a page loaded now would come from. */
  async inUse() {
    const [ahead, current] = await Promise.all([this.listing("ahead"), this.listing("current")]);
    return ahead ?? current;
  }

  /**
   * Every tab hears of the change, on a channel named after the cache.
   * @param {Slot} slot
   * @param {Listing | undefined} listing
   */
  async setListing(slot, listing) {
    const cache = await this.open();
    if (listing) await cache.put(this.#listingKey(slot), new Response(JSON.stringify(listing)));
    else if (!(await cache.delete(this.#listingKey(slot)))) return;
    const tabs = new BroadcastChannel(this.cacheName);
    tabs.postMessage(slot);
    tabs.close();
  }

  /** Start using a finished update. */
  async promote() {
    const next = await this.listing("next");
    if (!next) return;
    const current = await this.listing("current");
    // Two tabs may load at once, and the second must not take the new build for the old.
    if (current?.build !== next.build) await this.setListing("previous", current);
    await this.setListing("current", next);
    await this.setListing("next", undefined);
    if ((await this.listing("ahead"))?.build === next.build) await this.setListing("ahead", undefined);
  }

  /** @param {Entry} entry */
  file(entry) {
    return caches.match(this.keyOf(entry), { cacheName: this.cacheName, ignoreVary: true });
  }

  /**
   * Keep a file if it is the one that the entry describes.
   * @param {string} path
   * @param {Entry} entry
   * @param {Response} response
   * @param {{watcher?: TransformStream, altered?: boolean}} how what sees it arrive; whether other bytes will do
   */
  async keep(path, entry, response, { watcher = new TransformStream(), altered = false } = {}) {
    if (response.status !== 200) return false;
    const bytes = await new Response(response.clone().body?.pipeThrough(watcher)).arrayBuffer();
    const served = response.headers.get("Content-Type") ?? "";
    // A page in place of a picture is a host's way of saying "not found", or a hall's Wi-Fi asking for a password.
    const willDo = altered && (path.endsWith(".html") || !served.startsWith("text/html"));
    if (!willDo && !(await isWhole(entry, bytes))) return false;
    const type = path.endsWith(".wasm") ? "application/wasm" : served;
    // A browser keeps compiled code only beside a response as it came. But no page may be answered with a redirect.
    const asItCame = type === served && !response.redirected && !response.headers.get("Vary")?.includes("*");
    const kept = asItCame ? response : new Response(bytes, { headers: { "Content-Type": type } });
    await (await this.open()).put(this.keyOf(entry), kept);
    return true;
  }

  /** Delete the files that no stored build lists. */
  async prune() {
    const slots = /** @type {Slot[]} */ (["current", "next", "previous", "ahead"]);
    const listings = await Promise.all(slots.map((slot) => this.listing(slot)));
    const wanted = new Set(
      listings.flatMap((each) => Object.values(each?.files ?? {})).map((each) => this.keyOf(each)),
    );
    const cache = await this.open();
    for (const { url } of await cache.keys()) {
      if (url.startsWith(`${this.root}saved/`) && !wanted.has(url)) await cache.delete(url);
    }
  }
}

/**
 * @param {Response | undefined} response
 * @returns {Promise<Listing | undefined>}
 */
async function listingIn(response) {
  const listing = await response?.json().catch(() => undefined);
  return listing?.files ? listing : undefined;
}

/**
 * A picture, a download or the like: neither a page nor needed to run. Hosts recompress these, so any copy will do.
 * @param {Entry} entry
 */
export const isExtra = (entry) => Boolean(entry.optional && !entry.stamped);

/**
 * @param {Entry} entry
 * @param {ArrayBuffer} bytes
 */
export async function isWhole(entry, bytes) {
  if (!entry.stamped) return (await sha256(bytes)) === entry.hash;
  const page = new TextDecoder().decode(bytes);
  return page.includes(entry.hash) && page.includes("</html>");
}

/** @param {BufferSource} bytes */
async function sha256(bytes) {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** The page's side of search: it loads the index, and asks a worker so that typing never waits. */

import { fetchOwn } from "../offline/versions.js";
import { isPortable, loadScript } from "../site.js";

/** @typedef {{text: string, pages: string[], keptTo: string[]}} Asked The pages are this one, then those used last. */
/** @typedef {{location: string, name: string, page: string, snippet: string, tags: string[], calculator: string}} Shown */
/** @typedef {{results: Shown[], game: string, elsewhere: boolean}} Found */

/** As text if it can be, for the worker to parse: a large site's would hold the page up. */
async function loadIndex() {
  if (!isPortable) return (await fetchOwn("search/search_index.json")).text();
  await loadScript("search/search_index.js");
  return Reflect.get(window, "__index");
}

export class Searcher {
  /** @type {Promise<Worker> | undefined} */
  #started;
  /** @type {Promise<unknown>} */
  #answering = Promise.resolve();
  /** @type {Asked | undefined} */
  #newest;

  /** @param {URL} script the worker's */
  constructor(script) {
    this.script = script;
  }

  /** A start that fails is tried again by the next search. */
  start() {
    this.#started ??= this.#launch().catch((error) => {
      this.#started = undefined;
      throw error;
    });
    return this.#started;
  }

  async #launch() {
    const index = await loadIndex();
    // A page opened from a file may start a worker only from a blob.
    const inPage = isPortable && URL.createObjectURL(new Blob([Reflect.get(window, "roundshotSearchWorker")]));
    const worker = new Worker(inPage || this.script);
    await replyFrom(worker, { index }).catch((error) => {
      worker.terminate();
      throw error;
    });
    return worker;
  }

  /**
   * @param {Asked} asked
   * @returns {Promise<Found | undefined>} nothing if a newer search has overtaken this one
   */
  find(asked) {
    this.#newest = asked;
    const answer = this.#answering.then(async () => {
      const found = asked === this.#newest && (await replyFrom(await this.start(), { asked }));
      return asked === this.#newest ? found : undefined;
    });
    this.#answering = answer.catch(() => {});
    return answer;
  }
}

/**
 * @param {Worker} worker
 * @param {object} message
 * @returns {Promise<any>}
 */
function replyFrom(worker, message) {
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = reject;
    worker.postMessage(message);
  });
}

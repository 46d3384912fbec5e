/** Slow work in a widget's fold. Python is asked only while the fold is open, and again whenever the answer changes. */

import { make, messageOf } from "../dom.js";
import { askInSlices } from "../python/slices.js";
import { steadily } from "./steady.js";

// Long enough for a run of taps to end before the slower work starts.
const PAUSE_MS = 150;

export class Aside {
  #timer = 0;
  #version = 0;

  /**
   * @param {HTMLElement} box
   * @param {() => object | false | undefined} request nothing, if there is nothing to show
   * @param {(reply: any) => void} [onReply]
   */
  constructor(box, request, onReply = undefined) {
    this.box = box;
    this.request = request;
    this.onReply = onReply;
  }

  outdate() {
    clearTimeout(this.#timer);
    this.#version++;
    this.box.ariaBusy = "true";
    delete this.box.dataset.filling;
  }

  refresh() {
    this.outdate();
    if (this.box.closest("details")?.open) this.#timer = setTimeout(() => this.#ask(), PAUSE_MS);
  }

  async #ask() {
    const { box } = this;
    const request = this.request();
    const version = this.#version;
    const isWanted = () => version === this.#version && box.isConnected && Boolean(box.closest("details")?.open);
    const progress = make("progress", { ariaLabel: "Working it out" });
    /** @type {HTMLElement[]} */
    const tables = [];
    /** @param {{refusal?: string, html?: string, tables?: Record<number, string>, progress?: number}} reply */
    const show = (reply) => {
      const isLast = reply.progress === undefined;
      const hasNews = isLast || reply.html || Object.keys(reply.tables ?? {}).length;
      // What is out of date stays, looking so, until there is something to take its place.
      if (!hasNews) return;
      if (reply.refusal) box.textContent = reply.refusal;
      else if (!reply.tables) box.innerHTML = reply.html ?? "";
      else if (!tables.length) box.replaceChildren();
      for (const [at, html] of Object.entries(reply.tables ?? {})) {
        tables[Number(at)] ??= box.appendChild(make("div", { className: "rs-some-rows" }));
        tables[Number(at)].innerHTML = html;
      }
      box.toggleAttribute("data-filling", !isLast);
      progress.value = reply.progress ?? 1;
      if (isLast) progress.remove();
      else box.prepend(progress);
      if (isLast) box.ariaBusy = null;
      this.onReply?.(reply);
    };
    const onSlice = (/** @type {object} */ reply) => steadily(() => show(reply));
    const failed = (/** @type {unknown} */ error) => ({ refusal: messageOf(error) });
    const last = request ? await askInSlices(() => request, onSlice, isWanted).catch(failed) : {};
    if (last && version === this.#version) onSlice(last);
  }
}

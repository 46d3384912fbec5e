/** Slow work in a widget's fold. Python is asked only while the fold is open, and again whenever the answer changes. */

import { messageOf } from "../dom.js";
import { askPython } from "../python/client.js";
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
  }

  refresh() {
    this.outdate();
    if (this.box.closest("details")?.open) this.#timer = setTimeout(() => this.#ask(), PAUSE_MS);
  }

  async #ask() {
    const request = this.request();
    const version = this.#version;
    const reply = request ? await askPython(() => request).catch((error) => ({ refusal: messageOf(error) })) : {};
    if (version !== this.#version) return;
    steadily(() => {
      if (reply.refusal) this.box.textContent = reply.refusal;
      else this.box.innerHTML = reply.html ?? "";
      this.box.ariaBusy = null;
      this.onReply?.(reply);
    });
  }
}

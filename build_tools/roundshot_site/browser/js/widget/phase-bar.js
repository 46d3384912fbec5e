/** Keeps the running total of a phase on every page that has a calculator of its edition. Python does the adding up. */

import { hit, messageOf } from "../dom.js";
import { ARRIVED, closePanel, panelOpened } from "../navigation/moving.js";
import { askPython } from "../python/client.js";
import { CHOICES_CHANGED } from "../rulings/choices.js";
import { siteContext } from "./context.js";
import { copyLink } from "./copy.js";
import { RETRY } from "./failure.js";
import { isDoubleTap } from "./gestures.js";
import { linkedPhase, linkToPhase, Phase } from "./phase.js";
import { PhaseView } from "./phase-view.js";
import { Readings } from "./readings.js";

/** @typedef {import("./phase.js").Attack} Attack */

class PhaseBar {
  view = new PhaseView();
  readings = new Readings({});
  /** @type {Phase | undefined} */
  phase;
  /** @type {import("./phase-view.js").Total | undefined} */
  total;
  /** An attack at the target on show, by its place in the list. With none, it is the newest target. */
  showing = -1;
  /** @type {number[]} The attacks at the target on show. */
  #shown = [];
  #asked = 0;
  #address = "";
  #closesOnBack = false;

  constructor() {
    const { root, models } = this.view;
    root.addEventListener("click", (event) => this.#press(event));
    root.addEventListener("keydown", (event) => {
      if (event.key === "Escape") this.#shut();
    });
    models.addEventListener("input", () => this.#resize(models.value));
    addEventListener("pointerdown", (event) => hit(event, ".rs-phase") || this.#shut());
    addEventListener(ARRIVED, () => this.followPage());
    addEventListener("roundshot-targets", () => this.#ask());
    addEventListener(RETRY, () => this.#ask());
    addEventListener("storage", ({ key }) => key?.includes(":phase:") && this.followEditions());
    addEventListener(CHOICES_CHANGED, () => {
      this.readings.followChoices();
      this.#ask();
    });
  }

  followPage() {
    const address = location.pathname + (location.search.includes("attack=") ? location.search : "");
    if (address === this.#address) return;
    this.#address = address;
    const linked = linkedPhase();
    if (!linked) return this.followEditions(true);
    this.#show(linked.phase, linked.rules);
    this.view.open(true);
  }

  followEditions(leaveLink = false) {
    if (this.phase && !this.phase.edition && !leaveLink) return;
    const here = Array.from(document.querySelectorAll("roundshot-odds, roundshot-battle"), (each) =>
      each.getAttribute("data-edition"),
    );
    const own = this.phase && here.includes(this.phase.edition) ? [this.phase] : [];
    const phases = [...own, ...here.map((edition) => new Phase(edition ?? ""))];
    this.#show(phases.find(({ attacks }) => attacks.length));
  }

  /**
   * @param {Phase | undefined} phase
   * @param {import("./entries.js").Texts} [rules] a link's
   */
  #show(phase, rules = undefined) {
    if (phase !== this.phase) {
      this.view.remove();
      this.showing = -1;
    }
    this.phase = phase;
    this.readings.linked = rules;
    this.#ask();
  }

  /**
   * @param {string} edition
   * @param {Attack[]} added
   * @param {string} news anything that the player should know of them
   */
  async add(edition, added, news = "") {
    const phase = this.phase?.edition === edition ? this.phase : new Phase(edition);
    if (phase !== this.phase) this.#show(phase);
    const before = phase.attacks;
    this.showing = before.length;
    const total = await this.#change([...before, ...added]);
    const isNew = total && before.length && total.targets.find(({ shown }) => shown)?.attacks[0] === before.length;
    const said = [
      isNew && "That is another target, so it has a total of its own.",
      !phase.isKept && "This browser's storage is full or turned off, so a reload will lose this.",
      news,
    ].filter(Boolean);
    if (!said.length) return;
    this.view.tell(said.join(" "), () => this.#change(before));
    this.#open();
  }

  /** @param {Attack[]} attacks */
  #change(attacks) {
    if (this.phase) this.phase.attacks = attacks;
    this.view.tell("");
    return this.#ask();
  }

  async #ask() {
    const { phase, view } = this;
    const asked = ++this.#asked;
    this.total = undefined;
    if (!phase) return;
    const whose = phase.edition ? "This phase" : "From a link";
    const { attacks } = phase;
    if (!attacks.length) {
      view.show(whose, { headline: "No attacks." });
      return;
    }
    view.working(!phase.edition);
    const request = { job: "phase", attacks, showing: this.showing, ...siteContext(), ...this.readings.request };
    const reply = await askPython(() => request, true).catch((error) => ({ refusal: messageOf(error) }));
    if (asked !== this.#asked) return;
    this.total = reply.refusal ? undefined : reply;
    this.#shown = this.total?.targets.find(({ shown }) => shown)?.attacks ?? [];
    view.show(whose, this.total ?? { error: reply.refusal });
    return this.total;
  }

  /** @param {string} models */
  #resize(models) {
    this.#change(
      (this.phase?.attacks ?? []).map((each, at) => (this.#shown.includes(at) ? { ...each, models } : each)),
    );
  }

  /**
   * @param {string} news
   * @param {(at: number) => boolean} goes
   */
  #takeOut(news, goes) {
    const before = this.phase?.attacks ?? [];
    const stays = this.#shown.find((at) => !goes(at));
    this.showing = stays === undefined ? -1 : before.slice(0, stays).filter((_, at) => !goes(at)).length;
    this.#change(before.filter((_, at) => !goes(at)));
    this.view.tell(news, () => this.#change(before));
    this.view.bar.focus();
  }

  /** On a phone the sheet covers the page, so Back closes it. A link's total is the page, and Back leaves that. */
  #open() {
    this.view.open(true);
    if (this.#closesOnBack || !this.phase?.edition || !matchMedia("(pointer: coarse)").matches) return;
    this.#closesOnBack = true;
    panelOpened(() => {
      this.#closesOnBack = false;
      this.#shut();
    });
  }

  #shut() {
    if (this.#closesOnBack) closePanel();
    else if (this.phase?.attacks.length) this.view.open(false);
    else this.#show(undefined);
  }

  #leaveLink() {
    history.replaceState(history.state, "", location.pathname + location.hash);
    this.followPage();
  }

  /** @param {MouseEvent} event */
  #press(event) {
    const pressed = hit(event, "[data-do]");
    const { view, phase, total } = this;
    if (!pressed || !phase) return;
    const value = pressed.getAttribute("value") ?? "";
    const action = pressed.dataset.do;
    if (isDoubleTap(event, action === "remove" || action === "end")) return;
    if (action === "toggle" && !view.sheet.hidden) this.#shut();
    else if (action === "toggle") {
      this.#open();
      // Python may have failed to start.
      if (!total) this.#ask();
    } else if (action === "step") {
      const { low, high } = view.limits;
      view.models.value = String(Math.min(high, Math.max(low, (Number(view.models.value) || 0) + Number(value))));
      this.#resize(view.models.value);
    } else if (action === "target") {
      this.showing = Number(value);
      this.#ask();
    } else if (action === "remove" && total) this.#takeOut("Removed.", (at) => at === Number(value));
    else if (action === "end" && !phase.edition) this.#leaveLink();
    else if (action === "end" && !phase.attacks.length) this.#shut();
    else if (action === "end") this.#takeOut("The phase is over.", () => true);
    else if (action === "copy" && total?.link) copyLink(linkToPhase(total.link, total.size.text ?? ""), pressed);
    else if (action === "keep" && total?.edition) {
      this.#leaveLink();
      this.add(total.edition, phase.attacks);
    } else if (action === "adopt" || action === "use-mine") {
      this.readings.leaveLink(value, (problem) => view.tell(problem));
      this.#ask();
    }
  }
}

/** @type {PhaseBar | undefined} */
let bar;

export function phaseBar() {
  bar ??= new PhaseBar();
  return bar;
}

/** Whose readings of the rules an answer is played by: the player's own, or those of a link that they opened. */

import { messageOf } from "../dom.js";
import { choices, choose } from "../rulings/choices.js";

/** @typedef {import("./entries.js").Texts} Texts */

export class Readings {
  /** @type {Texts | undefined} A link's. The site's defaults fill what it omits, and never the player's choices. */
  linked;
  #lastChoices = choices();

  /** @param {Texts} restsOn the settings behind the answer on show, as they were played */
  constructor(restsOn) {
    this.restsOn = restsOn;
  }

  /** With a link's readings go the player's own as `mine`, so that Python can say where they differ. */
  get request() {
    return this.linked ? { rules: this.linked, mine: choices() } : { choices: choices() };
  }

  /**
   * @param {boolean} answered whether `restsOn` is up to date
   * @returns {Texts}
   */
  forLink(answered) {
    if (answered) return { ...this.linked, ...this.restsOn };
    return { ...this.restsOn, ...(this.linked ?? choices()) };
  }

  /** A reading that the player picks while a link is open changes that link's answer too. */
  followChoices() {
    const [before, now] = [this.#lastChoices, choices()];
    this.#lastChoices = now;
    if (!this.linked) return;
    for (const id of Object.keys({ ...before, ...now }).filter((each) => before[each] !== now[each])) {
      if (id in now) this.linked[id] = now[id];
      else delete this.linked[id];
    }
  }

  /**
   * Go back to the player's own choices.
   * @param {string} adopted JSON for the changes that make them agree with the link, or nothing to leave them be
   * @param {(problem: string) => void} onProblem
   */
  leaveLink(adopted, onProblem) {
    try {
      if (adopted) choose(JSON.parse(adopted));
      this.linked = undefined;
    } catch (error) {
      onProblem(messageOf(error));
    }
    return !this.linked;
  }
}

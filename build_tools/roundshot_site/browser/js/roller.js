/** A button that has Python roll some dice. */

import { messageOf, one } from "./dom.js";
import { askPython, pythonIsReady, startPython } from "./python/client.js";
import { startingNotice } from "./python/starting.js";
import { choices } from "./rulings/choices.js";
import { isSavingData, whenIdle } from "./site.js";

export class DiceRoller extends HTMLElement {
  connectedCallback() {
    one(this, "button").onclick = () => this.#roll();
    if (!isSavingData()) whenIdle(startPython);
  }

  async #roll() {
    const output = one(this, "output");
    if (!pythonIsReady()) output.replaceChildren(startingNotice("Fetching the dice…"));
    try {
      const request = () => ({ job: "roll", roller: this.dataset.roller, choices: choices() });
      const { html, refusal } = await askPython(request, true);
      if (refusal) throw new Error(refusal);
      // New elements each time replay the tumble, so that the same result twice still looks like a roll.
      output.innerHTML = html;
    } catch (error) {
      output.textContent = `${messageOf(error)} Press the button to try again.`;
    }
  }
}

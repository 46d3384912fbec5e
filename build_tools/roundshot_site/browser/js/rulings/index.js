/** The parts of a page that follow a player's choice of readings. */

import { ARRIVED } from "../navigation/moving.js";
import { CHOICES_CHANGED } from "./choices.js";
import { WorkedFigure } from "./figure.js";
import { HowWePlay } from "./how-we-play.js";
import { SettingSwitch } from "./switch.js";

export function followChoices() {
  const kinds = {
    "roundshot-setting": SettingSwitch,
    "roundshot-figure": WorkedFigure,
    "roundshot-choices": HowWePlay,
  };
  for (const [tag, kind] of Object.entries(kinds)) customElements.define(tag, kind);
  const follow = () => {
    for (const each of document.querySelectorAll(Object.keys(kinds).join())) {
      /** @type {SettingSwitch | WorkedFigure | HowWePlay} */ (each).follow();
    }
  };
  for (const news of [CHOICES_CHANGED, ARRIVED, "online"]) addEventListener(news, follow);
  // A page that Back brings out of the browser's memory heard nothing while it was away.
  addEventListener("pageshow", ({ persisted }) => persisted && dispatchEvent(new Event(CHOICES_CHANGED)));
}

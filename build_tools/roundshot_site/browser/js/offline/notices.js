/** What the player sees of the offline copy: a label in the header, and a banner when there is something to do. */

import { button, make } from "../dom.js";
import { showInHeader } from "../theme/layout.js";

/** @typedef {import("./saving.js").Unsaved} Unsaved */

const FILES_NAMED = 3;
const CAUSES = {
  cut: (/** @type {string} */ file) => `The download was interrupted${file && ` at ${file}`}.`,
  missing: (/** @type {string} */ file) => `The site's host does not have ${file}.`,
  altered: (/** @type {string} */ file) => `The site's host sent a changed copy of ${file}.`,
  full: () => "This browser's storage is full.",
};

const label = make("span", { className: "rs-offline" });
const banner = make("div", { className: "rs-banner", role: "status" });
/** One line for each subject, so that news of one never hides the other. */
const bannerLines = { saving: make("div"), update: make("div") };

/**
 * @param {"ready" | "saving" | "asking" | "failed" | "unavailable"} state "ready" once all that the site needs to run
 *   is verified, and every other file has been tried
 * @param {string} text
 */
export function showState(state, text) {
  document.documentElement.dataset.offline = state;
  if (label.textContent !== text) label.textContent = text;
  if (!label.isConnected) showInHeader(label);
}

/**
 * @param {keyof typeof bannerLines} subject
 * @param {string} text empty to take the line away
 * @param {[label: string, action: () => void]} [offer]
 */
export function showBanner(subject, text, offer) {
  const line = bannerLines[subject];
  if (!banner.isConnected) document.body.append(banner);
  line.remove();
  if (!text) return;
  /** @param {[string, () => void]} offered */
  const accept = ([words, action]) =>
    button(words, () => {
      line.remove();
      action();
    });
  const close = button(offer ? "Not now" : "Close", () => line.remove());
  line.replaceChildren(make("p", {}, text), ...(offer ? [accept(offer)] : []), close);
  banner.append(line);
}

/**
 * @param {{cause: Unsaved["cause"], path?: string}} obstacle
 * @param {boolean} works whether the last good copy is still there
 * @param {() => void} retry
 */
export function showUnsaved({ cause, path = "" }, works, retry) {
  const effect = works
    ? "The update is not saved, but your last copy still works offline."
    : "The site is not fully saved for offline use.";
  if (!works) showState("failed", "Not saved");
  showBanner("saving", `${CAUSES[cause](path)} ${effect}`, ["Try again", retry]);
}

/** @param {Unsaved[]} files those that the copy works without */
export function showPassedOver(files) {
  const names = files.slice(0, FILES_NAMED).map(({ path }) => path);
  if (files.length > FILES_NAMED) names.push(`${files.length - FILES_NAMED} more`);
  const list = new Intl.ListFormat("en-GB").format(names);
  const room = files.some(({ cause }) => cause === "full") ? ` ${CAUSES.full()}` : "";
  showBanner("saving", list && `The site works offline, apart from ${list}, which could not be saved.${room}`);
}

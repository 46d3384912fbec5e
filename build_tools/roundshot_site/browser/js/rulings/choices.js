/** The readings that this player has chosen, kept in the browser. Only Python judges them. */

import { recall, remember } from "../site.js";

/** Sent on the window when the player's choices change, in this tab or another. */
export const CHOICES_CHANGED = "roundshot-choices";

const CHOICES_FORMAT = "roundshot-choices";
const CHOICES_VERSION = 1;

/** @returns {{version?: number, choices?: object}} */
function storedChoices() {
  try {
    return JSON.parse(recall("localStorage", "choices")) ?? {};
  } catch {
    return {};
  }
}

/**
 * Some may be for settings that the site no longer has. Send them to Python as `choices`, and it passes those over.
 * @returns {Record<string, string>} each reading as text, by its setting's id
 */
export function choices() {
  const { version, choices: kept } = storedChoices();
  if (version !== CHOICES_VERSION) return {};
  return Object.fromEntries(Object.entries(kept ?? {}).filter(([, reading]) => typeof reading === "string"));
}

/**
 * Change some choices, and keep the rest.
 * @param {Record<string, string | null>} changes null goes back to the site's own reading
 * @throws {Error} if they cannot be kept, in words for the player
 */
export function choose(changes) {
  if ((storedChoices().version ?? 0) > CHOICES_VERSION) {
    throw new Error("Nothing was changed: a newer version of this site saved your choices. Reload the page.");
  }
  const kept = Object.entries({ ...choices(), ...changes }).filter(([, reading]) => reading !== null);
  const file = { format: CHOICES_FORMAT, version: CHOICES_VERSION, choices: Object.fromEntries(kept) };
  if (!remember("localStorage", "choices", kept.length ? JSON.stringify(file) : "")) {
    throw new Error("Nothing was changed: this browser's storage is full or turned off.");
  }
  dispatchEvent(new Event(CHOICES_CHANGED));
}

addEventListener("storage", ({ key }) => {
  if (key === null || key.endsWith(":choices")) dispatchEvent(new Event(CHOICES_CHANGED));
});

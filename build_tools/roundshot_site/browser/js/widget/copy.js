/** Copies a link or other text, also where the clipboard is off limits, as on a club's plain-HTTP network. */

import { make } from "../dom.js";

const SAID_FOR_MS = 2000;

/**
 * @param {string} link
 * @param {HTMLElement} pressed
 */
export const copyLink = (link, pressed) => copyText(link, pressed, "Link to copy");

/**
 * @param {string} text
 * @param {HTMLElement} pressed
 * @param {string} name for the box that holds it, if the player must copy it by hand
 */
export async function copyText(text, pressed, name) {
  pressed.parentElement?.querySelector(".rs-link")?.remove();
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    const shown = { className: "rs-link", readOnly: true, value: text, ariaLabel: name };
    const box = text.includes("\n") ? make("textarea", shown) : make("input", { ...shown, type: "text" });
    pressed.parentElement?.append(box);
    box.select();
    if (!document.execCommand("copy")) return;
    box.remove();
    pressed.focus();
  }
  pressed.ariaLive = "polite";
  pressed.dataset.says ??= pressed.textContent ?? "";
  pressed.textContent = "Copied";
  setTimeout(() => {
    pressed.textContent = pressed.dataset.says ?? "";
  }, SAID_FOR_MS);
}
